"""The routes that go by determinants: Cramer's rule and the inverse matrix."""

import re
from collections.abc import Callable, Iterable
from functools import reduce

from psgen.expressions.evaluate import evaluate
from psgen.expressions.matrices import Rows, adjugate, determinant, dot, minor
from psgen.expressions.numerals import chain
from psgen.expressions.tex import matrix_tex, matrix_tree
from psgen.expressions.tree import Constant, Tree, call
from psgen.solver.system import Move, System, Worked


def cramer(system: System) -> Worked:
    """Each unknown is Δₖ/Δ, where Δₖ has the right-hand sides in column k."""
    scale = determinant(system.coefficients)
    names = [rf"\Delta_{{{_subscript(unknown)}}}" for unknown in system.unknowns]
    replaced = [
        [(*row[:k], row[-1], *row[k + 1 : -1]) for row in system.rows] for k in range(len(names))
    ]
    values, results = [], []
    for k, (name, rows) in enumerate(zip(names, replaced, strict=True)):
        written, value = system.quotient(determinant(rows), scale)
        values.append(value)
        results.append(system.result(k, [rf"\frac{{{name}}}{{\Delta}}", *written], value))
    moves = [
        Move(
            "Find the determinant of the coefficients.",
            (_expanded(system, r"\Delta", system.coefficients),),
        ),
        Move(
            "Put the right-hand sides in place of each unknown's column in turn.",
            tuple(_expanded(system, n, rows) for n, rows in zip(names, replaced, strict=True)),
        ),
        Move(r"Divide each by $\Delta$.", tuple(results)),
    ]
    return Worked(tuple(values), moves)


def inverse(system: System) -> Worked:
    """The solution of Ax = b is A⁻¹b, where A⁻¹ is the adjugate over the determinant."""

    def matrix(rows: Rows) -> str:
        return matrix_tex(map(system.number, row) for row in rows)

    scale, swapped = determinant(system.coefficients), adjugate(system.coefficients).rows
    tops = [dot(row, system.constants) for row in swapped]
    quotients = [system.quotient(top, scale) for top in tops]
    unknowns = matrix_tex([unknown] for unknown in system.unknowns)
    constants = matrix([[constant] for constant in system.constants])
    over = rf"\frac{{1}}{{{system.number(scale)}}}"
    multiplied = matrix([[top] for top in tops])
    how = (
        "Swap the diagonal entries, change the sign of the other two,"
        if len(tops) == 2
        else "Transpose the matrix of cofactors"
    )
    moves = [
        Move(
            "Write the equations with a matrix $A$ of coefficients.",
            (f"{matrix(system.coefficients)}{unknowns} = {constants}",),
        ),
        Move(
            f"{how} and divide by the determinant.",
            (
                _expanded(system, r"\det A", system.coefficients),
                f"A^{{-1}} = {over}{matrix(swapped)}",
            ),
        ),
        Move(
            "Multiply the right-hand side by the inverse.",
            (
                f"{unknowns} = {over}{matrix(swapped)}{constants} = {over}{multiplied}",
                *(system.result(k, *quotient) for k, quotient in enumerate(quotients)),
            ),
        ),
    ]
    return Worked(tuple(value for _, value in quotients), moves)


def expansions(rows: Rows, worked: Callable[[Tree], Tree]) -> list[Tree]:
    """A determinant of trees as written by hand: with bars, expanded along its first row, and
    then with each minor `worked` out."""

    def bars(rows: Rows) -> Tree:
        return rows[0][0] if len(rows) == 1 else call("det", matrix_tree(rows))

    def along_first_row(minors: Iterable[Tree]) -> Tree:
        terms = [call("*", a, m) for a, m in zip(rows[0], minors, strict=True)]
        return reduce(
            lambda total, j: call("+-"[j % 2], total, terms[j]), range(1, len(terms)), terms[0]
        )

    minors = [bars(minor(rows, 0, j)) for j in range(len(rows))]
    forms = [bars(rows), along_first_row(minors)]
    return [*forms, along_first_row(map(worked, minors))] if len(rows) > 2 else forms


def _expanded(system: System, name: str, rows: Rows) -> str:
    def worked(tree: Tree) -> Tree:
        return Constant(evaluate(tree, {}))

    forms = expansions([list(map(Constant, row)) for row in rows], worked)
    return chain(name, [("=", system.tex(form)) for form in (*forms, worked(forms[0]))])


def _subscript(unknown: str) -> str:
    """0 for β₀, and x for x."""
    return match[1] if (match := re.search(r"_\{?(\w+)\}?$", unknown)) else unknown

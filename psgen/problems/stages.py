"""A formula with its numbers in, stage by stage: 180 − 2²/10, and then 180 − 0.4.

The stages are planned once, with a hole `.(code)` for each number, and filled for each variant.
"""

import re
from collections import UserString
from collections.abc import Hashable
from functools import lru_cache, partial, reduce
from typing import Any, TypeGuard

from psgen.expressions.evaluate import Scope, evaluator
from psgen.expressions.functions import ARITHMETIC
from psgen.expressions.tex import PLUS_MINUS, Typesetter, half_width, matrix_tree
from psgen.expressions.tree import Call, Constant, Name, Tree, call, names_in, rewrite, walk
from psgen.expressions.values import Matrix, Value, elements, is_number
from psgen.problems.as_written import DISTRIBUTION, value_of
from psgen.problems.library import LIBRARY
from psgen.solver.determinants import expansions

MAX_TERMS = 12  # of a sum that is written out
_GAP = re.compile(r"(?:\\frac|0)\x00(\d+)\x00")


class Stage:
    def __init__(self, tree: Tree) -> None:
        holes = [node for node in walk(tree) if _is_call(node, ".")]
        self._tree, self._holes = tree, [evaluator(hole.arguments[0], LIBRARY) for hole in holes]
        self._layout = lru_cache(maxsize=256)(self._laid_out)
        self.is_quotient = _is_call(tree, "/") and all(map(_is_plain, tree.arguments))
        # The numbers that stand over or under a bar. A lone quotient can be set with ÷ instead.
        divided = {id(each) for node in walk(tree) if _is_call(node, "/") for each in walk(node)}
        self.stacked = [i for i, h in enumerate(holes) if id(h) in divided and not self.is_quotient]

    def numbers(self, scope: Scope) -> list[Value]:
        return [run(scope) for run in self._holes]

    def tex(self, numerals: list[str]) -> str:
        pieces, order = self._layout(tuple(map(_kind, numerals)))
        pieces = pieces.copy()
        pieces[1::2] = [numerals[index].lstrip("-") for index in order]
        return "".join(pieces)

    def _laid_out(self, kinds: tuple[str, ...]) -> tuple[list[str], list[int]]:
        """The TeX between the gaps, and which number goes in each."""
        stand_ins: Any = (UserString(kind.format(i)) for i, kind in enumerate(kinds))
        tree = rewrite(
            self._tree, lambda n: Constant(next(stand_ins)) if _is_call(n, ".") else None
        )
        pieces = _GAP.split(Typesetter(str, str)(tree))
        return pieces, list(map(int, pieces[1::2]))


def stages_of(formula: Tree, scope: Scope) -> list[Stage]:
    """They serve for any values of the same `shape_of`. There are none if a sum is too long."""
    try:
        tree = rewrite(formula, partial(_put_in, scope))
    except OverflowError:
        return []
    tree = rewrite(tree, partial(_with_arguments_worked, scope))
    if _is_call(tree, "det") and _is_call(matrix := _worked(scope, tree.arguments[0]), "rbind"):
        rows = [row.arguments for row in matrix.arguments if isinstance(row, Call)]
        trees = expansions(rows, partial(_worked, scope))
    else:
        trees = [tree, _one_step_on(scope, tree)]
    return [Stage(each) for each in dict.fromkeys(trees) if not _is_plain(each)]


def shape_of(value: Value) -> Hashable:
    if type(value) is tuple:
        return (len(value),)
    if type(value) is Matrix:
        return len(value.rows), len(value.rows[0])
    return value if type(value) is str or type(value) is bool else None


def _kind(numeral: str) -> str:
    """All that its brackets and signs depend on: whether it is negative, a fraction or 1."""
    if numeral == "1" or numeral == "-1":
        return numeral
    if numeral[0] == "-":
        return "-\\frac\0{}\0" if numeral[1] == "\\" else "-0\0{}\0"
    return "\\frac\0{}\0" if numeral[0] == "\\" else "0\0{}\0"


def _put_in(scope: Scope, node: Tree, element: int | None = None) -> Tree | None:
    """Holes in place of names, with sums written out."""
    if isinstance(node, Constant):
        return node if type(node.value) is int else _holes(node, node.value)
    if isinstance(node, Name):
        is_whole = element is None or type(scope[node.name]) is not tuple
        return _worked(scope, node if is_whole else _element(node, element or 0))
    if node.function in ("sum", "mean") and len(node.arguments) == 1:
        (summand,) = node.arguments
        lengths = (len(elements(scope[name])) for name in names_in(summand))
        if (count := max(lengths, default=1)) > MAX_TERMS:
            raise OverflowError
        terms = [rewrite(summand, partial(_put_in, scope, element=i)) for i in range(count)]
        total = reduce(partial(call, "+"), terms)
        return total if node.function == "sum" else call("/", total, Constant(count))
    return None


def _with_arguments_worked(scope: Scope, node: Tree) -> Tree | None:
    """A table is read at 1.04, not at |−1.04|."""
    if not (isinstance(node, Call) and DISTRIBUTION.fullmatch(node.function)):
        return None
    worked = (each if _is_plain(each) else _worked(scope, each) for each in node.arguments)
    return Call(node.function, tuple(worked), node.labels)


def _one_step_on(scope: Scope, tree: Tree) -> Tree:
    """The last operation, with each of its sides worked out."""
    if not _is_call(tree, *ARITHMETIC, "sqrt"):
        return tree
    first, last = tree.arguments[0], tree.arguments[-1]
    if tree.function == "+" and (half := half_width(last)) is not None:
        return call("+", _worked(scope, first), call("*", PLUS_MINUS, _worked(scope, half)))
    if tree.function in "+-" and _is_call(first, "+", "-"):
        return call(tree.function, _one_step_on(scope, first), _worked(scope, last))
    return Call(tree.function, tuple(_worked(scope, side) for side in tree.arguments))


def _worked(scope: Scope, tree: Tree) -> Tree:
    if _is_call(tree, "rbind") and all(map(_is_plain_row, tree.arguments)):
        return tree
    code = rewrite(tree, lambda node: node.arguments[0] if _is_call(node, ".") else None)
    return _holes(code, value_of(code, scope))


def _holes(code: Tree, value: Value) -> Tree:
    """One for each number in the code's value."""
    if type(value) is tuple:
        return call("c", *(call(".", _element(code, i)) for i in range(len(value))))
    if type(value) is Matrix:
        rows, columns = range(len(value.rows)), range(len(value.rows[0]))
        return matrix_tree((call(".", _element(code, i, j)) for j in columns) for i in rows)
    if type(value) is bool:
        return Constant(int(value))
    return call(".", code) if is_number(value) else Constant(value)


def _element(code: Tree, *position: int) -> Tree:
    return call("[", code, *(Constant(each + 1) for each in position))


def _is_call(tree: Tree, *functions: str) -> TypeGuard[Call]:
    return isinstance(tree, Call) and tree.function in functions


def _is_plain_row(tree: Tree) -> bool:
    return _is_call(tree, "c") and all(map(_is_plain, tree.arguments))


def _is_plain(tree: Tree) -> bool:
    return isinstance(tree, Constant) or _is_call(tree, ".")

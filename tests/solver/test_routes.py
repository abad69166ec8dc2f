import re
from fractions import Fraction
from random import Random

import pytest
import sympy

from psgen.expressions.evaluate import evaluate
from psgen.expressions.typed import read_formula
from psgen.solver import ROUTES
from psgen.solver.system import System

MATRIX = r"\\begin\{%smatrix\}(.*?)\\end\{.matrix\}"


def systems():
    """Many zeros, so that pivots are missing; a third are written in decimals."""
    random = Random(1)
    for number in range(70):
        size, unit = 2 + number % 2, 1 if number % 3 else Fraction(1, 10)
        entries = [0, 0, 0, 0, *range(-6, 7)]
        rows = [tuple(unit * e for e in random.choices(entries, k=size + 1)) for _ in range(size)]
        if sympy.Matrix(rows)[:, :-1].det():
            yield System(tuple(rows), tuple("xyz"[:size]))
    yield System(((0, 2, 6), (3, 0, 5)), ("x", "y"))
    yield System(((0, 0, 2, 1), (0, 3, 0, 1), (4, 0, 0, 1)), ("x", "y", "z"))
    yield System(((1, 1, 1, 6), (2, 2, 3, 15), (1, 2, 1, 8)), ("x", "y", "z"))


def solved(system):
    matrix = sympy.Matrix(system.rows)
    return [Fraction(value) for value in matrix[:, :-1].LUsolve(matrix[:, -1])]


def value_of(tex, known):
    """A printed number, or a product of printed matrices."""

    def matrix(cells):
        rows = (row.split("&") for row in cells.split(r"\\"))
        return sympy.Matrix([[value_of(cell, known) for cell in row] for row in rows])

    tex = re.sub(MATRIX % "v", lambda match: f"({matrix(match[1]).det()})", tex)
    for name in sorted(known, key=len, reverse=True):
        tex = tex.replace(name, f"({known[name]})") if name[0] == "\\" else tex
    scale, *matrices = re.split(MATRIX % "p", tex)
    value = evaluate(read_formula(scale.strip() or "1", ["x", "y", "z"]), known)
    for cells in matrices[::2]:
        value = value * matrix(cells)
    return value


@pytest.mark.parametrize("method", ROUTES)
def test_each_route_agrees_with_sympy(method):
    for system in systems():
        assert list(ROUTES[method](system).values) == solved(system), system


@pytest.mark.parametrize("method", ROUTES)
def test_each_printed_line_is_true(method):
    for system in systems():
        known = dict(zip(system.unknowns, solved(system), strict=True))
        a = sympy.Matrix(system.coefficients)
        known |= {rf"\Delta_{{{u}}}": Fraction(a.det()) * known[u] for u in system.unknowns}
        known |= dict.fromkeys([r"\Delta", r"\det A"], Fraction(a.det()))
        lines = [line for move in ROUTES[method](system).moves for line in move.maths]
        assert lines
        for line in lines:
            exact, _, rounded = line.partition(r"\qquad")[0].partition(r"\approx")
            sides = [side.strip() for side in exact.split("=")]
            values = [a.inv() if side == "A^{-1}" else value_of(side, known) for side in sides]
            assert len(values) > 1, line
            assert all(value == values[0] for value in values), line
            assert not rounded or abs(Fraction(rounded) - values[0]) <= Fraction(1, 2000), line


def test_elimination_of_the_lecture_example():
    system = System(((10, 2, 15), (2, 180, 98)), (r"\beta_0", r"\beta_1"))
    worked = ROUTES["elimination"](system)
    assert worked.values == (Fraction(626, 449), Fraction(475, 898))
    assert "take 5 times equation (2) from equation (1)" in worked.moves[0].sentence
    assert worked.moves[0].maths[0].startswith(r"-898\beta_1 = -475")

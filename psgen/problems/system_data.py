"""Draws the answer first: a solution, then whole-number equations that have it."""

from fractions import Fraction
from math import gcd
from operator import mul
from random import Random

from psgen.errors import Undefined
from psgen.expressions.budget import spend
from psgen.expressions.matrices import determinant
from psgen.expressions.values import Matrix, Value
from psgen.expressions.vectors import whole
from psgen.problems.random_values import Draw, Rejected, difficulty

TRIES = 200
DENOMINATORS = {"integer": (1,), "decimal": (2, 4, 5, 10), "fraction": (3, 6, 7, 9, 11)}
COEFFICIENTS = {2: (*range(-7, 0), *range(1, 10)), 3: tuple(range(-4, 6))}  # by size
LARGEST = {2: 9, 3: 5}  # of an unknown


def system_data(draw: Draw, size: Value) -> Value:
    """A list of `A` and `b`, for 2 or 3 equations Ax = b with one solution."""
    if (count := whole(size)) not in COEFFICIENTS:
        raise Undefined("`system_data` makes 2 or 3 equations")
    rng, denominators = draw.random, DENOMINATORS[difficulty(draw)]
    for _ in range(TRIES):
        spend(100)
        q = rng.choice(denominators)
        tops = rng.sample(range(-LARGEST[count] * q, LARGEST[count] * q + 1), count)
        if gcd(q, *tops) > 1 or any(abs(Fraction(top, q)) in (0, 1) for top in tops):
            continue
        rows = [_equation(rng, tops, q) for _ in tops]
        if all(rows) and determinant(coefficients := tuple(row[:-1] for row in rows)):
            return {"A": Matrix(coefficients), "b": tuple(row[-1] for row in rows)}
    raise Rejected("`system_data` finds no system")


def _equation(rng: Random, tops: list[int], q: int) -> tuple[int, ...]:
    """In lowest terms, with two unknowns or more, and true of tops/q; empty if none is found."""
    for _ in range(TRIES):
        row = rng.choices(COEFFICIENTS[len(tops)], k=len(tops))
        constant, left_over = divmod(sum(map(mul, row, tops)), q)
        if not left_over and len(row) - row.count(0) >= 2 and gcd(*row, constant) == 1:
            return (*row, constant)
    return ()

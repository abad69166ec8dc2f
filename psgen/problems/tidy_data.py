"""Draws numbers whose answers suit the difficulty: coefficients, solutions and groups of data."""

from fractions import Fraction
from math import ceil, floor
from string import ascii_uppercase

from psgen.errors import Undefined
from psgen.expressions.budget import spend
from psgen.expressions.matrices import adjugate, determinant
from psgen.expressions.numbers import rational, round_to, simplest
from psgen.expressions.values import Matrix, Value, elements
from psgen.expressions.vectors import whole
from psgen.problems.line_data import MAX_POINTS
from psgen.problems.random_values import Draw, Rejected, difficulty

_STEPS = {"integer": 1, "decimal": 10, "fraction": 20}  # to a unit
_DENOMINATORS = range(2, 21)


def tidy_number(draw: Draw, within: Value) -> Value:
    """In a range: whole, in tenths or in twentieths, by the difficulty. Never 0 or ±1."""
    steps, ends = _STEPS[difficulty(draw)], sorted(map(rational, elements(within)))
    pool = range(ceil(ends[0] * steps), floor(ends[-1] * steps) + 1)
    for count in draw.random.sample(pool, min(len(pool), 4)):
        if abs(count) not in (0, steps):
            return simplest(Fraction(count, steps))
    raise Rejected(f"`tidy_number` finds no {draw.difficulty} value in its range; widen it")


def tidy_solution(draw: Draw, a: Matrix, near: Value) -> Value:
    """An x near the one wanted: whole, in tenths, or in small fractions for which ax is whole."""
    level = difficulty(draw)
    if level != "fraction":
        return tuple(round_to(value, int(level == "decimal")) for value in elements(near))
    # a · adj(a) = det(a) · I, so a column of the adjugate over a factor of det(a) will do.
    scale, columns = whole(determinant(a.rows)), adjugate(a.rows).columns
    choices = [
        [Fraction(entry, q) % 1 for entry in column]
        for q in _DENOMINATORS
        for column in columns
        if scale % q == 0 and any(entry % q for entry in column)
    ]
    if not scale or not choices:
        raise Rejected("`tidy_solution` finds no small factor of the determinant")
    pairs = zip(map(rational, elements(near)), draw.random.choice(choices), strict=True)
    return tuple(simplest(round(value - part) + part) for value, part in pairs)


def group_data(draw: Draw, n: Value, means: Value, sd: Value) -> Value:
    """A list `A`, `B`, … of whole numbers, `n` in each, scattered about the means.

    The groups' means and the grand mean are whole at `integer`, and end at `decimal`.
    """
    rng, level, centres = draw.random, difficulty(draw), elements(means)
    sizes = [size for size in map(whole, elements(n)) if level != "decimal" or 100 % size == 0]
    if not sizes or min(sizes) < 2 or max(sizes) > MAX_POINTS or len(centres) > 26:
        raise Undefined(
            f"`group_data` makes up to 26 groups of 2 to {MAX_POINTS} values, "
            "and at `decimal` needs a size that divides 100"
        )
    size, spread = rng.choice(sizes), float(rational(sd))
    spend(3 * size * len(centres))
    groups = [[round(rng.gauss(float(rational(c)), spread)) for _ in range(size)] for c in centres]
    if level != "fraction":
        step = size if level == "integer" else 1
        totals = [round(sum(group) / step) for group in groups]
        for k in rng.sample(range(len(groups)), sum(totals) % len(groups)):
            totals[k] -= 1
        for group, total in zip(groups, totals, strict=True):
            each, extra = divmod(total * step - sum(group), size)
            group[:] = [value + each + (i < extra) for i, value in enumerate(group)]
    return {letter: tuple(group) for letter, group in zip(ascii_uppercase, groups, strict=False)}

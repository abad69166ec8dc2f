"""The normal equations, solved in whole numbers, so that ill conditioning costs no accuracy."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from operator import mul

from psgen.errors import InputError
from psgen.expressions.budget import spend
from psgen.regression.columns import Column
from psgen.regression.design import INTERCEPT, Regressor

MAX_WORK = 5 * 10**13  # coefficients³ × (bits of the determinant)², which the time follows

# Of columns good to 40 digits, a sum of squares this many times smaller than another is zero.
_NOISE = 10**66


@dataclass(frozen=True, slots=True)
class Solution:
    estimates: list[Fraction]
    unscaled_variances: list[Fraction]  # the diagonal of (X'X)⁻¹
    rss: list[Fraction]  # with the first 0, 1, 2, … columns fitted
    residuals: Column


def least_squares(matrix: Sequence[Regressor], y: Column) -> Solution:
    """Sweep the cross-products of [X y] on each column of X in turn.

    That leaves −(X'X)⁻¹, the estimates beside it and RSS in the corner. Every entry is held times
    the determinant of the columns swept so far, which keeps it whole (Bareiss's method).
    """
    columns = [*(regressor.column for regressor in matrix), y]
    p, exact = len(matrix), all(column.exact for column in columns)
    spend(len(y.units) * p**2 // 10)
    a = _cross_products(columns)
    squares = [a[k][k] for k in range(p + 1)]
    if (work := (p + 1) ** 3 * sum(square.bit_length() for square in squares) ** 2) > MAX_WORK:
        raise InputError(
            "The model is too large to fit exactly. Drop some terms, or round the data."
        )
    spend(p**3 + 300 * p + work // 10**6)
    determinant = 1

    def explained(k: int) -> bool:
        return not a[k][k] or (not exact and a[k][k] * _NOISE < squares[k] * determinant)

    def contributes(j: int, k: int) -> bool:
        size = a[j][k] ** 2 * squares[j]
        return bool(size) and (exact or size * _NOISE > squares[k] * determinant**2)

    rss = [Fraction(squares[p], y.denominator**2)]
    for k in range(p):
        if explained(k):
            others = [matrix[j].name for j in range(k) if contributes(j, k)]
            raise InputError(_collinear(matrix[k], others))
        determinant = _sweep(a, k, determinant)
        rss.append(Fraction(0 if explained(p) else a[p][p], determinant * y.denominator**2))

    weights = [a[j][p] if contributes(j, p) else 0 for j in range(p)]
    rows = zip(y.units, zip(*(column.units for column in columns[:p]), strict=True), strict=True)
    units = [determinant * own - sum(map(mul, weights, x)) if rss[-1] else 0 for own, x in rows]
    scales = [column.denominator for column in columns]
    return Solution(
        [Fraction(weights[j] * scales[j], determinant * y.denominator) for j in range(p)],
        [Fraction(-a[j][j] * scales[j] ** 2, determinant) for j in range(p)],
        rss,
        Column(units, determinant * y.denominator, exact),
    )


def _cross_products(columns: Sequence[Column]) -> list[list[int]]:
    a = [[0] * len(columns) for _ in columns]
    for i, column in enumerate(columns):
        rows = list(compress(range(len(column.units)), column.units))
        sparse = len(rows) < len(column.units) // 2  # as a factor's columns are
        own = [column.units[row] for row in rows] if sparse else column.units
        for j in range(i, len(columns)):
            other = columns[j].units
            paired = map(other.__getitem__, rows) if sparse else other
            a[i][j] = a[j][i] = sum(map(mul, own, paired))
    return a


def _sweep(a: list[list[int]], k: int, determinant: int) -> int:
    """Sweep the symmetric matrix in place on row k, and return the new determinant."""
    pivot = a[k][k]
    others = [i for i in range(len(a)) if i != k]
    for start, i in enumerate(others):
        for j in others[start:]:
            a[i][j] = a[j][i] = (pivot * a[i][j] - a[i][k] * a[k][j]) // determinant
    a[k][k] = -determinant
    return pivot


def _collinear(regressor: Regressor, others: list[str]) -> str:
    if not others:
        cause = "is 0 in every row used"
    elif others == [INTERCEPT]:
        cause = "is the same in every row used, and so collinear with the intercept"
    else:
        cause = f"is collinear with {', '.join(others).replace(INTERCEPT, 'the intercept')}"
    fix = f"Remove {regressor.term} from the formula"
    if ":" in regressor.term and others:
        fix += ", or write it with `*` if its main effects are left out"
    return f"{regressor.name} {cause}: its coefficient cannot be estimated. {fix}."

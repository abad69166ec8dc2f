"""The tails of the F and chi-squared distributions, and their inverses, in working precision.

mpmath's own `betainc` and `gammainc` fail to converge at large degrees of freedom, so the tails
come from the continued fractions of DLMF 8.17.22 and 8.9.2. Call these under `WORKING`.
"""

from collections.abc import Callable, Iterable, Iterator
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from mpmath import libmp

from psgen.errors import Undefined
from psgen.expressions.budget import spend

WORKING = Context(prec=60, Emax=MAX_EMAX, Emin=MIN_EMIN)
_BITS = 220
_NEGLIGIBLE = Decimal("1e-50")
_LAST_STEP = Decimal("1e-24")  # Newton's method then leaves an error of about its square
_MAX_STEPS = 200


class Tails(NamedTuple):
    lower: Decimal
    upper: Decimal
    slope: Decimal  # of the lower tail against log x, which is x times the density


def f_tails(x: Decimal, df1: Decimal, df2: Decimal) -> Tails:
    a, b, total = df1 / 2, df2 / 2, df1 * x + df2
    share, rest = df1 * x / total, df2 / total
    slope = (
        a * share.ln() + b * rest.ln() + _log_gamma(a + b) - _log_gamma(a) - _log_gamma(b)
    ).exp()
    if share < (a + 1) / (a + b + 2):
        lower = slope / a / _continued_fraction(Decimal(1), _beta_terms(a, b, share))
        return Tails(lower, 1 - lower, slope)
    upper = slope / b / _continued_fraction(Decimal(1), _beta_terms(b, a, rest))
    return Tails(1 - upper, upper, slope)


def chisq_tails(x: Decimal, df: Decimal) -> Tails:
    a, z = df / 2, x / 2
    slope = (a * z.ln() - z - _log_gamma(a)).exp()
    if z > a + 10:
        terms = ((k * (a - k), z + 2 * k + 1 - a) for k in count(1))
        upper = slope / _continued_fraction(z + 1 - a, terms)
        return Tails(1 - upper, upper, slope)
    total = term = 1 / a
    while term > total * _NEGLIGIBLE:
        spend(10)
        a += 1
        term *= z / a
        total += term
    return Tails(slope * total, 1 - slope * total, slope)


def invert(
    tails: Callable[[Decimal], Tails], lower: Decimal, upper: Decimal, x: Decimal
) -> Decimal:
    """The point that has these two tails, by Newton's method from `x`.

    The log of either tail is concave in log x, so the method converges from any start.
    """
    if not lower:
        return Decimal(0)
    reach = Decimal(1)
    for _ in range(_MAX_STEPS):
        here = tails(x)
        if lower < upper:
            step = (lower / here.lower).ln() * here.lower / here.slope
        else:
            step = (here.upper / upper).ln() * here.upper / here.slope
        x *= max(-reach, min(step, reach)).exp()  # a long first step would overshoot and underflow
        if abs(step) < _LAST_STEP:
            return x
        reach *= 2
    raise Undefined("the quantile is too far out to compute")


def _beta_terms(a: Decimal, b: Decimal, x: Decimal) -> Iterator[tuple[Decimal, int]]:
    for m in count():
        middle = a + 2 * m
        yield -(a + m) * (a + b + m) * x / (middle * (middle + 1)), 1
        yield (m + 1) * (b - m - 1) * x / ((middle + 1) * (middle + 2)), 1


def _continued_fraction(start: Decimal, terms: Iterable[tuple[Decimal, Decimal | int]]) -> Decimal:
    """start + a₁/(b₁ + a₂/(b₂ + …)), by Lentz's method."""
    value, c, d = start, start, Decimal(0)
    for a, b in terms:
        spend(10)
        c, d = b + a / c, 1 / (b + a * d)
        value *= (change := c * d)
        if abs(change - 1) < _NEGLIGIBLE:
            break
    return value


@lru_cache(maxsize=1024)
def _log_gamma(x: Decimal) -> Decimal:
    result = libmp.mpf_loggamma(libmp.from_str(str(x), _BITS), _BITS)
    return Decimal(libmp.to_str(result, WORKING.prec))

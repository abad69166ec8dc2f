"""R's t, normal, F and chi-squared distribution functions, good to 30 digits.

T² is F on 1 and df degrees, and Z² is chi-squared on 1, which serves where no quicker way does.
"""

from collections.abc import Callable
from decimal import Decimal, Overflow, localcontext
from fractions import Fraction
from functools import lru_cache, partial
from math import isqrt

from mpmath import libmp

from psgen.errors import Undefined
from psgen.expressions.numbers import (
    REALS,
    Number,
    Rational,
    add,
    divide,
    multiply,
    rational,
    real,
    sign,
    subtract,
)
from psgen.expressions.tails import WORKING, Tails, chisq_tails, f_tails, invert

MIN_DF = Decimal("0.01")
MAX_DF = 10_000_000

type Family = Callable[[Decimal], Tails]

_SERIES_DF = 200  # up to here the finite series for t is the quicker way
_SERIES_TAIL = Fraction(1, 10**6)  # and this far from 0, 1/2 and 1, for a quantile
_FURTHEST_Z = 214  # beyond which a normal tail is under the least of the REALS
_ROOT_HALF = WORKING.sqrt(Decimal("0.5"))
_BITS = 192
_ONE = 1 << _BITS
_HALF_PI = libmp.pi_fixed(_BITS - 1)
_cached = lru_cache(maxsize=4096)


def pt(q: Number, df: Number, lower_tail: bool = True) -> Decimal:
    if terms := _series_df(df):
        beyond = _t_series(*real(q).as_integer_ratio(), terms)
        if beyond >> (_BITS - 64):  # further out, too few of its bits are right
            return _one_tail(REALS.divide(beyond, _ONE), q, lower_tail)
    beyond_square = _probability(_f(1, df), WORKING.multiply(real(q), real(q)), lower_tail=False)
    return _one_tail(beyond_square, q, lower_tail)


@_cached
def qt(p: Number, df: Number, lower_tail: bool = True) -> Decimal:
    within = Fraction(2 * _lower(p, lower_tail) - 1)
    if (terms := _series_df(df)) and _SERIES_TAIL < abs(within) < 1 - _SERIES_TAIL:
        root = _t_series_root(int((1 - abs(within)) * _ONE), terms)
        return REALS.divide(root if within > 0 else -root, _ONE)
    return _root_quantile(_f(1, df), p, lower_tail)


def pnorm(q: Number, mean: Number = 0, sd: Number = 1, lower_tail: bool = True) -> Decimal:
    z = divide(subtract(q, mean), _spread(sd))
    if (size := real(z).copy_abs()) > _FURTHEST_Z:
        return _one_tail(Decimal(0), z, lower_tail)
    x = libmp.from_rational(*WORKING.multiply(size, _ROOT_HALF).as_integer_ratio(), _BITS)
    return _one_tail(REALS.divide(*libmp.to_rational(libmp.mpf_erfc(x, _BITS))), z, lower_tail)


@_cached
def qnorm(p: Number, mean: Number = 0, sd: Number = 1, lower_tail: bool = True) -> Decimal:
    return real(add(mean, multiply(_spread(sd), _root_quantile(_chisq(1), p, lower_tail))))


def pf(q: Number, df1: Number, df2: Number, lower_tail: bool = True) -> Decimal:
    return _probability(_f(df1, df2), real(q), lower_tail)


@_cached
def qf(p: Number, df1: Number, df2: Number, lower_tail: bool = True) -> Decimal:
    return _quantile(_f(df1, df2), _lower(p, lower_tail), start=1)


def pchisq(q: Number, df: Number, lower_tail: bool = True) -> Decimal:
    return _probability(_chisq(df), real(q), lower_tail)


@_cached
def qchisq(p: Number, df: Number, lower_tail: bool = True) -> Decimal:
    return _quantile(_chisq(df), _lower(p, lower_tail), start=df)


def _f(df1: Number, df2: Number) -> Family:
    return partial(f_tails, df1=_degrees(df1), df2=_degrees(df2))


def _chisq(df: Number) -> Family:
    return partial(chisq_tails, df=_degrees(df))


def _degrees(df: Number) -> Decimal:
    if not MIN_DF <= real(df) <= MAX_DF:
        raise Undefined(f"degrees of freedom lie between {MIN_DF} and {MAX_DF:,}")
    return real(df)


def _spread(sd: Number) -> Number:
    if sign(sd) <= 0:
        raise Undefined("a standard deviation is positive")
    return sd


def _lower(p: Number, lower_tail: bool) -> Rational:
    if not 0 <= (exact := rational(p)) <= 1:
        raise Undefined("a probability lies between 0 and 1")
    return exact if lower_tail else 1 - exact


def _probability(family: Family, x: Decimal, lower_tail: bool) -> Decimal:
    if x <= 0:
        return Decimal(0 if lower_tail else 1)
    with localcontext(WORKING):
        tails = family(x)
    return REALS.plus(tails.lower if lower_tail else tails.upper) or Decimal(0)


def _one_tail(both_tails: Decimal, q: Number, lower_tail: bool) -> Decimal:
    is_larger = (sign(q) > 0) == bool(lower_tail)
    return REALS.divide(REALS.subtract(2, both_tails) if is_larger else both_tails, 2)


def _quantile(family: Family, lower: Rational, start: Number) -> Decimal:
    if lower == 1:
        raise Undefined("the quantile is infinite")
    with localcontext(WORKING):
        x = invert(family, real(lower), real(1 - lower), real(start))
    try:
        return REALS.plus(x)
    except Overflow:
        raise Undefined("it is too large to compute") from None


def _root_quantile(square: Family, p: Number, lower_tail: bool) -> Decimal:
    within = 2 * _lower(p, lower_tail) - 1
    root = REALS.sqrt(_quantile(square, max(within, -within), start=4))
    return root.copy_negate() if within < 0 else root


def _series_df(df: Number) -> int:
    """The degrees of freedom if they are whole and few, or else 0."""
    return int(degrees) if 1 <= (degrees := real(df)) <= _SERIES_DF and not degrees % 1 else 0


def _t_series_root(beyond: int, df: int) -> int:
    """The q that leaves so much in the two tails, both in units of 2^−_BITS.

    The tails are convex in q, so secants from the left close in on it without passing it.
    """
    last, last_gap, q = 0, _ONE - beyond, _ONE >> 32
    while abs(q - last) > q >> (_BITS // 2):
        gap = _t_series(q, _ONE, df) - beyond
        last, last_gap, q = q, gap, q + (q - last) * gap // (last_gap - gap)
    return q


def _t_series(top: int, bottom: int, df: int) -> int:
    """P(|T| > |q|), for q = top/bottom, in units of 2^−_BITS.

    Abramowitz and Stegun 26.7.3–4, where tan θ = |q|/√df.
    """
    opposite, adjacent = top * top, df * bottom * bottom
    cos_squared = (adjacent << _BITS) // (opposite + adjacent)
    total, term = 0, _ONE
    for k in range(1 + df % 2, df, 2):
        total += term
        term = (term * cos_squared >> _BITS) * k // (k + 1)
    if df % 2 == 0:
        sin = isqrt((opposite << 2 * _BITS) // (opposite + adjacent))
        return max(_ONE - (sin * total >> _BITS), 0)
    tan = isqrt((opposite << 2 * _BITS) // adjacent)
    theta = libmp.to_fixed(libmp.mpf_atan(libmp.from_man_exp(tan, -_BITS), _BITS), _BITS)
    angle: int = theta + (tan * cos_squared * total >> 2 * _BITS)
    return max(_ONE - (angle << _BITS) // int(_HALF_PI), 0)

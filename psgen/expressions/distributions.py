"""R's t, normal, F and chi-squared distribution functions, good to 30 digits.

The symmetric two are roots of the others: T² is F on 1 and df degrees, and Z² is chi-squared on 1.
"""

from collections.abc import Callable
from decimal import Decimal, Overflow, localcontext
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

Family = Callable[[Decimal], Tails]

_SERIES_DF = 200  # up to here the finite series for t is the quicker way
_BITS = 192
_ONE = 1 << _BITS
_HALF_PI = libmp.pi_fixed(_BITS - 1)
_cached = lru_cache(maxsize=4096)


def pt(q: Number, df: Number, lower_tail: bool = True) -> Decimal:
    if 1 <= (degrees := real(df)) <= _SERIES_DF and degrees == int(degrees):
        beyond = _t_series(q, int(degrees))
        if beyond >> (_BITS - 64):  # further out, too few of its bits are right
            near_side = (sign(q) > 0) == bool(lower_tail)
            return REALS.divide(2 * _ONE - beyond if near_side else beyond, 2 * _ONE)
    return _root_probability(_f(1, df), q, lower_tail)


@_cached
def qt(p: Number, df: Number, lower_tail: bool = True) -> Decimal:
    return _root_quantile(_f(1, df), p, lower_tail)


def pnorm(q: Number, mean: Number = 0, sd: Number = 1, lower_tail: bool = True) -> Decimal:
    return _root_probability(_chisq(1), divide(subtract(q, mean), _spread(sd)), lower_tail)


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


def _root_probability(square: Family, q: Number, lower_tail: bool) -> Decimal:
    beyond = _probability(square, WORKING.multiply(real(q), real(q)), lower_tail=False)
    return REALS.divide(REALS.subtract(2, beyond) if (sign(q) > 0) == lower_tail else beyond, 2)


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


def _t_series(q: Number, df: int) -> int:
    """P(|T| > |q|) in units of 2^−_BITS: Abramowitz and Stegun 26.7.3–4, where tan θ = |q|/√df."""
    top, bottom = real(q).as_integer_ratio()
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

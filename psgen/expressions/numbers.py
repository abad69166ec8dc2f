"""Arithmetic that stays exact as long as it can: rationals, then surds, then 40-digit decimals.

No binary float is ever made. Every failure is an `ArithmeticError`.
"""

from dataclasses import dataclass
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import isqrt
from typing import Any, TypeGuard

from psgen.errors import Undefined
from psgen.expressions.budget import spend

MAX_BITS = 4000  # of a numerator or a denominator: about 1,200 digits
_SMALL_BITS = 200
REALS = Context(prec=40, rounding=ROUND_HALF_UP, Emax=9999, Emin=-9999)
_EVERY_DIGIT = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)
PI = Decimal("3.141592653589793238462643383279502884197")
E = REALS.exp(1)


@dataclass(frozen=True, slots=True)
class Surd:
    """An irrational square root, held as its square with its sign: −√2 is `Surd(-2)`."""

    signed_square: Rational


Rational = int | Fraction
type Number = int | Fraction | Surd | Decimal

NUMBER_TYPES = frozenset({bool, int, Fraction, Surd, Decimal})
_WHOLE = frozenset({bool, int})
_RATIONAL = frozenset({bool, int, Fraction})
_DECIMAL = frozenset({int, Decimal})


def is_rational(x: object) -> TypeGuard[Rational]:
    """Much quicker than `isinstance`, as `Fraction` has an abstract base."""
    return type(x) in _RATIONAL


def real(x: Number) -> Decimal:
    """The value to 40 digits."""
    if type(x) is Decimal:
        return x
    if type(x) is int:
        return REALS.create_decimal(x)
    if type(x) is Surd:
        return _real_root(*x.signed_square.as_integer_ratio())
    return REALS.divide(*x.as_integer_ratio())  # type: ignore[union-attr]


@lru_cache(maxsize=64)  # a key is rounded, compared and printed many times
def _real_root(top: int, bottom: int) -> Decimal:
    square = REALS.divide(top, bottom)
    return REALS.sqrt(square.copy_abs()).copy_sign(square)


def rational(x: Number) -> Rational:
    """The value itself if it is rational, or else its 40 digits as a fraction."""
    return x if is_rational(x) else Fraction(real(x))


def simplest(x: Fraction) -> Rational:
    """A whole fraction as an int, which is quicker to work with."""
    return x.numerator if x.denominator == 1 else x


def ratio(top: int, bottom: int) -> Rational:
    return Fraction(top, bottom) if top % bottom else top // bottom


def add(a: Any, b: Any) -> Any:
    if type(a) in _WHOLE and type(b) in _WHOLE:
        return a + b
    if type(a) in _RATIONAL and type(b) in _RATIONAL:
        (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
        return Fraction(*_bounded(p * s + r * q, q * s))
    if type(a) in _DECIMAL and type(b) in _DECIMAL:
        return REALS.add(a, b)
    if not a or not b:
        return a or b
    if type(a) is type(b) is Surd and type(times := divide(a, b)) in _RATIONAL:
        return multiply(times + 1, b)  # like surds: √8 + √2 = (2 + 1)√2
    return REALS.add(real(a), real(b))


def negate(a: Any) -> Any:
    if type(a) is Surd:
        return Surd(-a.signed_square)
    return a.copy_negate() if type(a) is Decimal else -a


def subtract(a: Any, b: Any) -> Any:
    if type(a) in _WHOLE and type(b) in _WHOLE:
        return a - b
    if type(a) in _RATIONAL and type(b) in _RATIONAL:
        (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
        return Fraction(*_bounded(p * s - r * q, q * s))
    if type(a) in _DECIMAL and type(b) in _DECIMAL:
        return REALS.subtract(a, b)
    return add(a, negate(b))


def multiply(a: Any, b: Any) -> Any:
    if type(a) in _WHOLE and type(b) in _WHOLE:
        return whole if (whole := a * b).bit_length() < _SMALL_BITS else _bounded(whole, 1)[0]
    if type(a) in _RATIONAL and type(b) in _RATIONAL:
        (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
        return Fraction(*_bounded(p * r, q * s))
    if type(a) in _DECIMAL and type(b) in _DECIMAL:
        return REALS.multiply(a, b)
    if Decimal in (type(a), type(b)):
        return REALS.multiply(real(a), real(b))
    return _signed_root(multiply(_signed_square(a), _signed_square(b)))


def divide(a: Any, b: Any) -> Any:
    if not b:
        raise Undefined("it divides by zero")
    if type(a) is Decimal or type(b) is Decimal:
        return REALS.divide(
            a if type(a) in _DECIMAL else real(a), b if type(b) in _DECIMAL else real(b)
        )
    if type(a) in _RATIONAL and type(b) in _RATIONAL:
        (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
        return ratio(*_bounded(p * s, q * r))
    return _signed_root(divide(_signed_square(a), _signed_square(b)))


def power(base: Any, exponent: Any) -> Any:
    if type(base) is Decimal and exponent == 2:
        return REALS.multiply(base, base)
    if type(exponent) is int and exponent == 2 and type(base) in _RATIONAL:
        return multiply(base, base)
    if not base:
        return 1 if not exponent else divide(1, 0) if sign(exponent) < 0 else 0
    if type(base) is not Decimal and type(exponent) in _RATIONAL and exponent.denominator <= 2:
        if exponent.denominator == 2:
            return power(sqrt(base), exponent.numerator)
        exact = base.signed_square if type(base) is Surd else base
        whole = int(exponent)
        if (bits(exact) - 1) * abs(whole) > MAX_BITS:
            raise Undefined("it is too large to compute")
        if type(base) is Surd:
            even = power(abs(exact), whole // 2)
            return multiply(even, base) if whole % 2 else even
        return exact**whole if whole >= 0 else divide(1, exact**-whole)
    if sign(base) < 0 and rational(exponent).denominator != 1:
        raise Undefined("it takes a root of a negative number")
    spend(100)
    if abs(REALS.multiply(REALS.log10(real(base).copy_abs()), real(exponent))) > MAX_BITS // 4:
        raise Undefined("it is too large to compute")
    return REALS.power(real(base), real(exponent))


def sqrt(x: Number) -> Number:
    if type(x) is Decimal and x >= 0:
        return REALS.sqrt(x)
    if sign(x) < 0:
        raise Undefined("it takes the square root of a negative number")
    return _signed_root(x) if is_rational(x) else REALS.sqrt(real(x))


def log(x: Number, base: Number | None = None) -> Any:
    if sign(x) <= 0:
        raise Undefined("it takes the log of a number that is not positive")
    natural = 0 if x == 1 else REALS.ln(real(x))
    return natural if base is None else divide(natural, log(base))


def exp(x: Number) -> Number:
    if real(x) > MAX_BITS // 2:
        raise Undefined("it is too large to compute")
    return 1 if x == 0 else REALS.exp(real(x))


def sign(x: Number) -> int:
    exact = x.signed_square if isinstance(x, Surd) else x
    plain = exact.numerator if type(exact) is Fraction else exact
    return (plain > 0) - (plain < 0)


def absolute(x: Number) -> Any:
    return negate(x) if sign(x) < 0 else x


def bits(x: Rational) -> int:
    top, bottom = x.as_integer_ratio()
    return (abs(top) | bottom).bit_length()


def round_to(x: Number, places: int = 0) -> Rational:
    """Round half away from zero: 1/16 to three places is 0.063."""
    units = in_units(x, places)
    return ratio(units, 10**places) if places >= 0 else units * int(10**-places)


def in_units(x: Number, places: int) -> int:
    """`round_to`, counted in its last place: 63 for 1/16 at three places."""
    if type(x) is Decimal or type(x) is Surd:
        return int(_EVERY_DIGIT.to_integral_value(real(x).scaleb(places, _EVERY_DIGIT)))
    top, bottom = x.as_integer_ratio()  # type: ignore[union-attr]
    if places >= 0:
        top *= 10**places
    else:
        bottom *= 10**-places
    units = (2 * abs(top) + bottom) // (2 * bottom)
    return units if top > 0 else -units


def magnitude(x: Number) -> int:
    """The power of ten of the leading digit: 2 for 345, −3 for 0.004."""
    return real(x).adjusted() if x else 0


def _bounded(top: int, bottom: int) -> tuple[int, int]:
    """An exact result, worked on pairs of ints as they are quicker than `Fraction`'s operators."""
    if (size := top.bit_length() + bottom.bit_length()) > _SMALL_BITS:
        spend(size // 30)
        if size > 16 * MAX_BITS:
            raise Undefined("it is too large to compute")
    return top, bottom


def _signed_square(x: Rational | Surd) -> Rational:
    if isinstance(x, Surd):
        return x.signed_square
    top, bottom = x.as_integer_ratio()
    return ratio(top * abs(top), bottom * bottom)


def _signed_root(square: Rational) -> Rational | Surd:
    above, below = square.as_integer_ratio()
    top, bottom = isqrt(abs(above)), isqrt(below)
    if top * top == abs(above) and bottom * bottom == below:
        return ratio(top if above > 0 else -top, bottom)
    return Surd(square)

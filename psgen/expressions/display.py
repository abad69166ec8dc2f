"""Numbers as text and as TeX."""

from fractions import Fraction

from psgen.expressions.numbers import Number, Rational, magnitude, round_to

STORED_DIGITS = 20


def fixed(x: Number, places: int) -> str:
    """Rounded, with its trailing zeros: `fixed(3/5, 3)` is "0.600"."""
    places = max(places, 0)
    units = int(round_to(x, places) * 10**places)
    digits = str(abs(units)).rjust(places + 1, "0")
    return "-" * (units < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def decimal_places(x: Number, most: int) -> int | None:
    """How many places the decimal has, if it ends within `most`: 3 for 7/8, None for 1/3."""
    if not isinstance(x, int | Fraction) or 10**most % x.denominator:
        return None
    return next(places for places in range(most + 1) if 10**places % x.denominator == 0)


def stored(x: Number) -> str:
    """As the key file holds it: exact where rational ("475/898"), otherwise to 20 digits."""
    if isinstance(x, int | Fraction):
        return str(+x)
    return fixed(x, STORED_DIGITS - 1 - magnitude(x))


def fraction_tex(x: Rational) -> str:
    if x.denominator == 1:
        return str(x.numerator)
    return "-" * (x < 0) + rf"\frac{{{abs(x.numerator)}}}{{{x.denominator}}}"

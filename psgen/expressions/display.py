"""Numbers as text and as TeX."""

from fractions import Fraction
from functools import lru_cache

from psgen.expressions.numbers import Number, Rational, in_units, is_rational, magnitude

STORED_DIGITS = 20


def fixed(x: Number, places: int) -> str:
    """Rounded, with its trailing zeros: `fixed(3/5, 3)` is "0.600"."""
    if places <= 0:
        return str(in_units(x, 0))
    units = in_units(x, places)
    digits = str(abs(units)).rjust(places + 1, "0")
    return f"{'-' if units < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def decimal_places(x: Number, most: int) -> int | None:
    """How many places the decimal has, if it ends within `most`: 3 for 7/8, None for 1/3."""
    if type(x) is Fraction:
        return _places_of(x.denominator, most)
    return 0 if isinstance(x, int) else None


@lru_cache(maxsize=4096)
def _places_of(denominator: int, most: int) -> int | None:
    if 10**most % denominator:
        return None
    return next(places for places in range(most + 1) if 10**places % denominator == 0)


def stored(x: Number) -> str:
    """As the key file holds it: exact where rational ("475/898"), otherwise to 20 digits."""
    if is_rational(x):
        return str(+x if type(x) is bool else x)
    return fixed(x, STORED_DIGITS - 1 - magnitude(x))


def fraction_tex(x: Rational) -> str:
    top, bottom = x.as_integer_ratio()
    return str(top) if bottom == 1 else rf"{'-' if top < 0 else ''}\frac{{{abs(top)}}}{{{bottom}}}"

"""How precisely a number is asked for. The sheet's sentence and the marking both come from here."""

from fractions import Fraction
from typing import NamedTuple

from psgen.expressions.display import fixed
from psgen.expressions.numbers import Number, in_units, magnitude

# Two-sided levels that every t table has.
TABLE_LEVELS = tuple(Fraction(1, n) for n in (1000, 100, 50, 20, 10, 5))
DEFAULT_PLACES = 3
FIGURES = 3  # asked of a key too small for the places


class Precision(NamedTuple):
    places: int
    significant: bool = False  # whether the places stand for FIGURES significant figures

    @staticmethod
    def of(value: Number, places: int) -> Precision:
        """Those places, unless they would leave the value fewer than two significant figures."""
        if value and magnitude(value) < 1 - places and figures(value, places) < 2:
            return Precision(FIGURES - 1 - magnitude(value), significant=True)
        return Precision(places)

    @property
    def unit(self) -> Fraction:
        return Fraction(1, 10**self.places)

    def __str__(self) -> str:
        if self.significant:
            return f"{FIGURES} significant figures"
        return f"{self.places} decimal place{'s' * (self.places != 1)}"


def figures(value: Number, places: int) -> int:
    """The significant figures left after rounding: 2 for 0.529 at two places."""
    units = in_units(value, places)
    return magnitude(units) + 1 if units else 0


def rounded(value: Number, places: int) -> str:
    return fixed(value, Precision.of(value, places).places)

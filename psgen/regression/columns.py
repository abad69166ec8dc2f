"""A column of numbers held as whole numbers over one denominator, on which sums are quick."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from operator import mul

from psgen.expressions.numbers import REALS, Number, real, simplest

MAX_DENOMINATOR_BITS = 512  # a column such as 1/x can need millions, and is then rounded


@dataclass(frozen=True, slots=True)
class Column:
    """0.5, 1.25 is held as the units 2, 5 over the denominator 4."""

    units: Sequence[int]
    denominator: int = 1
    exact: bool = True  # or else good to 40 digits, as after `log`

    @staticmethod
    def of(values: Sequence[Number]) -> Column:
        fractions = [x for x in values if type(x) in (int, bool, Fraction)]
        if len(fractions) == len(values):
            ratios = [x.as_integer_ratio() for x in fractions]  # type: ignore[union-attr]
            denominator = 1
            for bottom in {bottom for _, bottom in ratios}:
                if (denominator := lcm(denominator, bottom)).bit_length() > MAX_DENOMINATOR_BITS:
                    break
            else:
                return Column([a * (denominator // b) for a, b in ratios], denominator)
        reals = list(map(real, values))
        places = max(REALS.prec - max((x.adjusted() for x in reals if x), default=0), 0)
        return Column([round(x.scaleb(places, REALS)) for x in reals], 10**places, exact=False)

    def __mul__(self, other: Column) -> Column:
        units = list(map(mul, self.units, other.units))
        return Column(units, self.denominator * other.denominator, self.exact and other.exact)

    def numbers(self) -> tuple[Number, ...]:
        if self.exact:
            return tuple(simplest(Fraction(unit, self.denominator)) for unit in self.units)
        return tuple(REALS.divide(unit, self.denominator) for unit in self.units)

    def quartiles(self) -> tuple[Number, ...]:
        """The least value, the three quartiles and the greatest, as R's `quantile()` gives them."""
        ordered = sorted(self.units)
        places = [divmod((len(ordered) - 1) * quarter, 4) for quarter in range(5)]
        units = [ordered[i] * (4 - past) + ordered[i + bool(past)] * past for i, past in places]
        return Column(units, 4 * self.denominator, self.exact).numbers()

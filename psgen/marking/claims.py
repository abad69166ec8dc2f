"""What a typed number claims about a value: the windows in which that value would make it right."""

from dataclasses import dataclass
from decimal import Decimal

from psgen.expressions.display import decimal_places
from psgen.expressions.numbers import Number, Rational, rational, real
from psgen.expressions.precision import TABLE_LEVELS
from psgen.expressions.typed import Side
from psgen.expressions.values import Value, vector
from psgen.problems.spreads import HAIR, HALF, Spread, Window, around, rounded_too_far, unit


@dataclass(frozen=True, slots=True)
class Claim:
    """A number, or an interval's two ends, for a part asked to `places`."""

    ends: tuple[Side, ...]
    places: int

    @property
    def value(self) -> Value:
        return vector(tuple(real(end.value) for end in self.ends))

    def is_within_a_unit(self, key: tuple[Number, ...]) -> bool:
        scale = 10**self.places
        for end, right in zip(self.ends, key, strict=True):
            (a, b), (c, d) = _ratio(end.value), _ratio(right)
            if abs(a * d - c * b) * scale >= b * d:
                return False
        return True

    def within_a_unit(self) -> Window:
        return around(self.value, unit(self.places) * (1 - HAIR))

    def as_rounded(self) -> Window:
        """The values that give this when rounded, or cut off, at the places asked."""
        step = unit(self.places)
        half, whole = step * (HALF + HAIR), step * (1 - HAIR)
        windows = []
        for end in self.ends:
            value, is_cut = real(end.value), decimal_places(end.value, self.places) is not None
            down, up = (whole if is_cut and side else half for side in (value < 0, value > 0))
            windows.append((value - down, value + up))
        return tuple(windows)

    def as_rounded_too_far(self, fewest: int = 0) -> Window | None:
        """The values that give this at fewer places than asked, keeping two significant figures."""
        coarse = [
            None if end.places is None else rounded_too_far(end.value, self.places, fewest)
            for end in self.ends
        ]
        if not any(coarse):
            return None
        return tuple(a or b for a, b in zip(coarse, self.within_a_unit(), strict=True))

    def carried(self) -> Spread:
        """What the student went on with: a rounded figure stands for any that rounds to it."""
        (end, *other) = self.ends
        if other or end.places is None or end.places < self.places:
            return (self.value,)
        half = unit(min(end.places, 20)) * HALF
        return self.value - half, self.value + half


def is_tightest(low: Rational, high: Rational, tails: int) -> bool:
    """Whether a t table could do no better than these bounds on a p-value."""
    return not any(low < level * tails / 2 < high for level in TABLE_LEVELS)


def _ratio(value: Number) -> tuple[int, int]:
    return (value if isinstance(value, Decimal) else rational(value)).as_integer_ratio()

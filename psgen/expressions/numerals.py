"""Numbers in TeX as a textbook writes them: exact while that is readable, then rounded after ≈."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from psgen.expressions.display import decimal_places, fixed, fraction_tex
from psgen.expressions.numbers import Number, magnitude

MAX_DENOMINATOR = 99_999  # of a fraction worth printing
SMALL_DENOMINATOR = 20
GUARD_DIGITS = 2  # kept beyond the places asked while a value is still to be used


@dataclass(frozen=True, slots=True)
class Numerals:
    """One style for the numbers of a formula."""

    places: int
    fractions: bool = False  # 3/2 rather than 1.5

    @staticmethod
    def for_values(values: Iterable[Number], places: int) -> "Numerals":
        """Fractions throughout if one of the values needs to be a fraction and none is rounded."""
        plain = Numerals(places + GUARD_DIGITS)
        rest = [value for value in values if decimal_places(value, plain.places) is None]
        return Numerals(plain.places, bool(rest) and all(map(is_neat, rest)))

    def is_exact(self, value: Number) -> bool:
        return decimal_places(value, self.places) is not None or (self.fractions and is_neat(value))

    def __call__(self, value: Number) -> str:
        if type(value) is int:
            return str(value)
        ends = decimal_places(value, self.places)
        as_fraction = self.fractions and isinstance(value, Fraction) and is_neat(value)
        if as_fraction and (ends is None or value.denominator <= SMALL_DENOMINATOR):  # type: ignore[union-attr]
            return fraction_tex(value)  # type: ignore[arg-type]
        return fixed(value, working_places(value, self.places) if ends is None else ends)


def is_neat(value: Number) -> bool:
    return isinstance(value, int | Fraction) and value.denominator <= MAX_DENOMINATOR


def working_places(value: Number, places: int) -> int:
    """Enough places to keep nearly as many significant figures in a small value."""
    return max(places, places - 2 - magnitude(value))


def result_links(value: Number, places: int) -> list[tuple[str, str]]:
    """The end of a calculation, as (relation, TeX): the reduced fraction, then its decimal."""
    ends = decimal_places(value, places)
    links = [("=", fixed(value, ends)) if ends is not None else (r"\approx", fixed(value, places))]
    if isinstance(value, Fraction) and is_neat(value):
        plain_decimal = ends is not None and value.denominator in (1, 10, 100)
        if not plain_decimal and (ends is None or value.denominator <= SMALL_DENOMINATOR):
            links.insert(0, ("=", fraction_tex(value)))
    return links


def chain(first: str, links: Iterable[tuple[str, str]]) -> str:
    """Join `a = b ≈ c`, leaving out any link that repeats an earlier one."""
    pieces, seen = [first], {first}
    for relation, tex in links:
        if tex not in seen:
            seen.add(tex)
            pieces += [relation, tex] if pieces[0] else [tex]
            pieces = pieces if pieces[0] else pieces[1:]
    return " ".join(pieces)

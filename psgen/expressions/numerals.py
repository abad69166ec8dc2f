"""Numbers in TeX as a textbook writes them: exact while that is readable, then rounded after ≈."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction

from psgen.expressions.display import decimal_places, fixed, fraction_tex
from psgen.expressions.numbers import Number, is_rational, magnitude

MAX_DENOMINATOR = 99_999  # of a fraction worth printing
SMALL_DENOMINATOR = 20
SHORT = 999  # a fraction with no larger number in it is easy to work with
GUARD_DIGITS = 2  # kept beyond the places asked while a value is still to be used

type Link = tuple[str, str]  # a relation, and the TeX after it


def is_neat(value: Number) -> bool:
    """Worth printing as a fraction."""
    return is_rational(value) and value.denominator <= MAX_DENOMINATOR


def is_handy(value: Number) -> bool:
    """Worth carrying through a calculation as a fraction: 1520/9 or 475/898, but not 70713/170."""
    return is_rational(value) and (
        value.denominator <= SMALL_DENOMINATOR
        or max(abs(value.numerator), value.denominator) <= SHORT
    )


@dataclass(slots=True)
class Numerals:
    """One style for the numbers of a formula."""

    places: int
    fractions: bool = False  # 3/2 rather than 1.5
    as_decimals: Collection[Number] = ()  # even so

    @staticmethod
    def for_values(
        values: Iterable[Number], places: int, will_do: Callable[[Number], bool] = is_neat
    ) -> Numerals:
        """Fractions throughout if one of the values needs to be a fraction and none is rounded."""
        places += GUARD_DIGITS
        rest = [v for v in values if type(v) is not int and decimal_places(v, places) is None]
        return Numerals(places, bool(rest) and all(map(will_do, rest)))

    def is_exact(self, value: Number) -> bool:
        if type(value) is int:
            return True
        return decimal_places(value, self.places) is not None or (self.fractions and is_neat(value))

    def __call__(self, value: Number) -> str:
        if type(value) is int:
            return str(value)
        ends = decimal_places(value, self.places)
        if self.fractions and type(value) is Fraction and is_neat(value):
            is_simple = value.denominator <= SMALL_DENOMINATOR and abs(value.numerator) <= SHORT
            if ends is None or (is_simple and value not in self.as_decimals):
                return fraction_tex(value)
        return fixed(value, working_places(value, self.places) if ends is None else ends)


def working_places(value: Number, places: int) -> int:
    """Enough places to keep nearly as many significant figures in a small value."""
    return max(places, places - 2 - magnitude(value))


def in_lowest_terms(top: Number, bottom: Number) -> list[str]:
    """The step after a division of whole numbers that cancels: 1/2 for 898/1796.

    There is none after 78/10, which is as good as a decimal already.
    """
    if not (
        is_rational(top) and is_rational(bottom) and top.denominator == bottom.denominator == 1
    ):
        return []
    value = Fraction(top, bottom)
    cancels = 1 < value.denominator < abs(bottom.numerator) and str(bottom).rstrip("0") != "1"
    return [fraction_tex(value)] if cancels and is_neat(value) else []


def final(value: Number, places: int) -> str:
    """The last of `result_links`."""
    ends = decimal_places(value, places)
    return fixed(value, places if ends is None else ends)


def result_links(value: Number, places: int) -> list[Link]:
    """The end of a calculation: a decimal that ends; or the exact value, then that rounded."""
    if (ends := decimal_places(value, places)) is not None:
        return [("=", fixed(value, ends))]
    rounded = (r"\approx", fixed(value, places))
    if (ends := decimal_places(value, places + GUARD_DIGITS)) is not None:
        return [("=", fixed(value, ends)), rounded]
    if type(value) is Fraction and is_neat(value):
        return [("=", fraction_tex(value)), rounded]
    return [rounded]


def chain(first: str, links: Iterable[Link]) -> str:
    """Join `a = b ≈ c`, leaving out any link that repeats an earlier one."""
    pieces, seen = [first], {first}
    for relation, tex in links:
        if tex not in seen:
            seen.add(tex)
            pieces += [relation, tex] if pieces[0] else [tex]
            pieces = pieces if pieces[0] else pieces[1:]
    return " ".join(pieces)

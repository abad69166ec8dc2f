"""A typed number, in each of the ways that it can be read."""

import re
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from psgen.errors import Unreadable
from psgen.expressions.numbers import Number, simplest
from psgen.expressions.typed.formulas import tree_of, value_of
from psgen.expressions.typed.names import vocabulary
from psgen.expressions.typed.notation import plain
from psgen.expressions.typed.numerals import MIXED, decimal_value, with_points
from psgen.expressions.typed.printing import formula_text
from psgen.expressions.typed.splitting import EQUALS, TIMES_AS_X, split, without_labels
from psgen.expressions.typed.tokens import SIDE_BY_SIDE
from psgen.expressions.typed.units import without_unit

MAX_SIDES = 6


class Side(NamedTuple):
    """One value in an answer: `475/898 ≈ 0.529` has two."""

    value: Number
    places: int | None  # that a decimal shows; None for a fraction or for arithmetic
    finished: bool  # a number, a fraction, a mixed number or a simple surd
    text: str  # how it was read


type Reading = tuple[Side, ...]

_COMMON = re.compile(r"(-?[0-9]{1,40})(?:\.([0-9]{1,40})|/([1-9][0-9]{0,40}))?")
_DECIMAL = re.compile(
    r"(?P<sign>[-+]?) ?(?P<digits>\d+\.?\d*|\.\d+)"
    r"(?: ?[eE] ?(?P<e>[-+]?\d+)| ?[*·] ?10 ?\^ ?(?P<power>[-+]? ?\d+|\([-+]?\d+\)|\{[-+]?\d+\}))?"
    r" ?(?P<percent>%?)"
)
_ROOT = r"(?:\d+\*)?sqrt\(\d+(?:\.\d+|/\d+)?\)"
_FINISHED = re.compile(
    rf"-?(?:\d+(?:\.\d+)?|\d+/(?:\d+|\(-\d+\)|{_ROOT}|\({_ROOT}\))|(?:\(-?\d+/\d+\)\*)?{_ROOT}(?:/\d+)?)"
)
_MIXED = re.compile(rf"[-+]? ?{MIXED}")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_DATE = re.compile(
    rf"(?:\d{{1,4}}[-/. ]*{_MONTH}(?:[-/, ]+\d+)?|{_MONTH}[-/. ]+\d+(?:[-/, ]+\d+)?"
    rf"|(?:19|20)\d\d([-/.]){_DAY}\1{_DAY}|{_DAY}([-/.]){_DAY}\2(?:19|20)?\d\d)(?:[ T]\d+:\d\d.*)?",
    re.IGNORECASE,
)
_VALUE_AND_ASIDE = re.compile(r"-?[\d.,/]+ \(-?[\d.,]+%?\)")
_RAISED_POINT = re.compile(r"-?\d+·\d+")
_LONE_E = re.compile(r"(?<![A-Za-z])e(?![A-Za-z]|[-+]?\d| ?\^)")


def read_number(text: str) -> tuple[Reading, ...]:
    """The readings of a number, likeliest first: `1,394` is 1.394 or 1394."""
    if common := _COMMON.fullmatch(text):
        return ((_common(common),),)
    text = plain(text)
    if _VALUE_AND_ASIDE.fullmatch(text):
        raise Unreadable(SIDE_BY_SIDE)
    return readings(text)


def readings(text: str) -> tuple[Reading, ...]:
    """`read_number`, for text that is already in plain notation."""
    parts = without_labels(split(EQUALS, text))
    if len(parts) == 1:
        return tuple((side,) for side in _sides(parts[0]))
    check_sides(parts)
    return tuple(product(*map(_sides, parts)))


def check_sides(parts: list[str]) -> None:
    if len(parts) > MAX_SIDES:
        raise Unreadable("There are too many equals signs. Type only the final answer.")


def _readable(versions: list[str]) -> list[Side]:
    """What can be read of the versions. If nothing can, the first one's error."""
    sides, errors = [], []
    for version in versions:
        try:
            sides.append(_side(version))
        except Unreadable as error:
            errors.append(error)
    if not sides:
        raise errors[0]
    return sides


def _sides(text: str) -> list[Side]:
    """The distinct readings of text that holds no equals sign."""
    if _DATE.fullmatch(text):
        raise Unreadable(
            "This looks like a date, which a spreadsheet may have made from a fraction. "
            "Type the number again, as a decimal."
        )
    text = without_unit(text)
    if "x" in text or "X" in text:
        text = TIMES_AS_X.sub("*", text)
    versions = with_points(text)
    if _RAISED_POINT.fullmatch(text):
        versions = [text.replace("·", "."), text]
    if len(versions) == 1:
        return [_side(versions[0])]
    distinct: dict[Number, Side] = {}
    for side in _readable(versions):
        if side.value not in distinct or side.finished > distinct[side.value].finished:
            distinct[side.value] = side
    return list(distinct.values())


def _side(text: str) -> Side:
    if common := _COMMON.fullmatch(text):
        return _common(common)
    if decimal := _DECIMAL.fullmatch(text) or _DECIMAL.fullmatch(_unwrapped(text)):
        return _decimal(decimal)
    tree = tree_of(text, vocabulary(()))
    if "e" in text and _LONE_E.search(text):
        raise Unreadable("`e` needs a power here. Type a value, such as 2e-3 or e^2.")
    echo = formula_text(tree)
    finished = bool(_FINISHED.fullmatch(echo) or _MIXED.fullmatch(_unwrapped(text)))
    return Side(value_of(tree), None, finished, echo.replace("-", "−").replace("*", " × "))


def _unwrapped(text: str) -> str:
    return text[1:-1].strip() if text[:1] + text[-1:] in ("()", "[]", "{}") else text


def _common(match: re.Match[str]) -> Side:
    """The usual answers, `-0.529` and `475/898`, by the shortest way."""
    whole, decimals, bottom = match.groups("")
    text = match[0].replace("-", "−")
    value = simplest(Fraction(int(whole + decimals), int(bottom or 10 ** len(decimals))))
    return Side(value, None if bottom else len(decimals), True, text)


def _decimal(match: re.Match[str]) -> Side:
    digits = match["sign"].strip("+") + re.sub(r"^\.", "0.", match["digits"]).rstrip(".")
    exponent = int(re.sub(r"[ (){}]", "", match["e"] or match["power"] or "0"))
    shift = exponent - 2 * len(match["percent"])
    places = max(len(digits.partition(".")[2]) - shift, 0)
    text = digits + (f" × 10^{exponent}" if exponent else "") + match["percent"]
    return Side(decimal_value(digits, shift), places, True, text.replace("-", "−"))

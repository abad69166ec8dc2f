"""Digits with the world's decimal and thousands separators."""

import re
from fractions import Fraction

from psgen.errors import Unreadable
from psgen.expressions.numbers import Rational, simplest

MAX_EXPONENT = 400

MIXED = r"(\d+) (?:and )?(\d+) ?/ ?(\d+)(?![\d.]| ?\^)"

_HAS_SEPARATORS = re.compile(r"\d[,' ]\d|\.\d+\.\d|(?:^|-),\d")
_NUMERAL = re.compile(r"(?:^|(?<=^-)),\d+|\.?\d+(?:[.,']\d+)*")
_SPACED = re.compile(r"(?<![\w.,^])[1-9]\d{0,2}(?: \d{3})+(?!\d)")


def with_points(text: str) -> list[str]:
    """Each way to write the text with decimal points and no thousands separators.

    `1,394` gives `1.394` and then `1394`. One convention holds for the whole text.
    """
    if not _HAS_SEPARATORS.search(text):
        return [text]
    joined = _SPACED.sub(lambda match: match[0].replace(" ", ""), text)
    # 2 504/1796 may also be a mixed number
    spacings = [joined, text] if joined != text and re.search(MIXED, text) else [joined]
    versions = [_convert(each, *marks) for each in spacings for marks in (",.", ".,")]
    if "," not in text and any(versions[1::2]):
        versions = versions[1::2]  # where it can be, a lone point is a decimal point
    if not any(versions):
        raise Unreadable("The points and commas do not make one number. Type it like 1234.5.")
    return [version for version in dict.fromkeys(versions) if version]


def decimal_value(digits: str, exponent: int = 0) -> Rational:
    """The exact value of digits such as `-5.29`, times a power of ten."""
    if abs(exponent) > MAX_EXPONENT:
        raise Unreadable(f"The power of ten is too large. The limit is {MAX_EXPONENT}.")
    whole, _, decimals = digits.partition(".")
    units, shift = int(whole + decimals), exponent - len(decimals)
    return int(units * 10**shift) if shift >= 0 else simplest(Fraction(units, 10**-shift))


def _convert(text: str, point: str, thousands: str) -> str | None:
    valid = re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:[{thousands}']\d{{3}})+)(?:[{point}]\d+)?")
    if not all(map(valid.fullmatch, _NUMERAL.findall(text))):
        return None
    marks = str.maketrans(point, ".", thousands + "'")
    return _NUMERAL.sub(lambda match: match[0].translate(marks), text)

"""R's ways to lay out numbers, from exact values. `None` is R's NaN."""

from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from math import floor
from unicodedata import combining, east_asian_width

from psgen.expressions.numbers import REALS, Number, magnitude, rational, real, round_to

LINE_WIDTH = 80
EPSILON = Fraction(1, 2**52)  # R prints any smaller p-value as a bound

type Numbers = Sequence[Number | None]


def common(values: Numbers, digits: int) -> list[str]:
    """`format()`: one layout that gives each value its digits; scientific if that is narrower."""
    known = [x for x in values if x is not None]
    shapes = [_significant(x, digits) for x in known]
    places = max((count - 1 - power for count, power in shapes), default=0)
    mantissa = max((count for count, _ in shapes), default=1)
    layouts: list[Callable[[Number], str]] = [
        lambda x: _fixed(x, places),
        lambda x: _scientific(x, mantissa),
    ]
    layout = min(layouts, key=lambda write: max((len(write(x)) for x in known), default=0))
    texts = ["NaN" if x is None else layout(x) for x in values]
    return [text.rjust(max(map(len, texts))) for text in texts]


def general(x: Number | None, digits: int) -> str:
    """`formatC()`, which is C's %g."""
    if x is None:
        return "NaN".rjust(digits + 1)
    count, power = _significant(x, digits)
    text = _fixed(x, count - 1 - power) if -4 <= power < digits else _scientific(x, count)
    return text.rjust(digits + 1)


def p_values(values: Numbers, digits: int) -> list[str]:
    """`format.pval()`: ordinary values, small ones and those under EPSILON each have a layout."""
    texts = ["NA" if p is None else "" for p in values]
    known = {i: p for i, p in enumerate(values) if p is not None and rational(p) >= EPSILON}
    for small in (False, True):
        group = {i: p for i, p in known.items() if (magnitude(p) < -4) == small}
        for i, text in zip(group, common(list(group.values()), digits), strict=True):
            texts[i] = text
    widest = max((len(texts[i]) for i in known), default=0)
    digits = max(1, widest - 7 if known and digits + 4 > widest else digits - 2)
    space = "" if digits == 1 and widest <= 6 else " "
    return [text or f"<{space}{common([EPSILON], digits)[0]}" for text in texts]


def rounded(values: Numbers, places: int) -> Numbers:
    return [None if x is None else round_to(x, places) for x in values]


def zap_small(values: Numbers, digits: int) -> Numbers:
    """`zapsmall()`: round to about `digits` figures of the largest value."""
    largest = max((real(x).copy_abs() for x in values if x), default=Decimal(1))
    return rounded(values, max(0, floor(digits - REALS.log10(largest) + Decimal("0.5"))))


def named_vector(names: Sequence[str], texts: Sequence[str]) -> list[str]:
    """Lines of names over lines of values."""
    size = max(map(_width, [*names, *texts]))
    per_line = max(LINE_WIDTH // (size + 1), 1)
    return [
        "".join(_right(text, size) + " " for text in row[start : start + per_line])
        for start in range(0, len(names), per_line)
        for row in (names, texts)
    ]


def table(row_names: Sequence[str], columns: Sequence[Sequence[str]]) -> list[str]:
    """A matrix, each column under its heading. Columns that do not fit go in a further block."""
    margin = max(map(_width, row_names))
    stubs = [name + " " * (margin - _width(name)) for name in ("", *row_names)]
    blocks: list[list[str]] = []
    for column in columns:
        size = max(map(_width, column)) + 1
        if not blocks or _width(blocks[-1][0]) + size >= LINE_WIDTH:
            blocks.append(stubs)
        blocks[-1] = [a + _right(b, size) for a, b in zip(blocks[-1], column, strict=True)]
    return [line for block in blocks for line in block]


def _double(x: Number) -> Decimal:
    """The nearest binary float, whose last bits settle a tie for R: 82.785 prints as 82.78."""
    return Decimal(float(real(x))) if abs(magnitude(x)) < 300 else real(x)


def _significant(x: Number, digits: int) -> tuple[int, int]:
    """To so many digits: how many are needed, and the power of ten. 0.0250 gives (2, -2)."""
    near = Context(digits, ROUND_HALF_EVEN).normalize(_double(x))
    return len(near.as_tuple().digits), near.adjusted()


def _fixed(x: Number, places: int) -> str:
    return f"{_double(x):.{max(places, 0)}f}"


def _scientific(x: Number, digits: int) -> str:
    mantissa, power = f"{_double(x):.{digits - 1}e}".split("e")
    return f"{mantissa}e{int(power) if x else 0:+03d}"


def _width(text: str) -> int:
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def _right(text: str, size: int) -> str:
    return " " * (size - _width(text)) + text

"""A formula as PDF drawing operators, laid out once for each shape.

Digits are equally wide, so 475/898 and 626/449 share a layout: only their glyphs differ.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count

from psgen.errors import InputError
from psgen.render.mathml import to_mathml
from psgen.render.pdf.maths.embedding import FONT_NAME, Glyphs
from psgen.render.pdf.maths.layout import Layout, lay_out
from psgen.render.pdf.maths.nodes import FONT

DIGITS = "0123456789"
DIGIT = re.compile("[0-9]")
MASK = str.maketrans(DIGITS, "0" * 10)
DIGIT_GLYPHS = {FONT.glyphindex(digit): digit for digit in DIGITS}
DIGIT_CODES = {digit: f"{index:04x}" for index, digit in DIGIT_GLYPHS.items()}


@dataclass(frozen=True)
class Formula:
    """Lengths are in ems. The drawing starts at the left end of the baseline, with y upwards."""

    width: float
    height: float
    depth: float
    drawing: str
    glyphs: Glyphs


@lru_cache(maxsize=4096)
def typeset(tex: str, display: bool) -> Formula:
    try:
        if shape := _shared_shape(tex.translate(MASK), display):
            return _fill(shape, DIGIT.findall(tex))
        layout = lay_out(to_mathml(tex, display))
        return _fill(_shape(layout), _digits(layout))
    except ValueError as error:
        raise InputError(f"The formula `{tex}` cannot be printed: {error}") from error


@lru_cache(maxsize=4096)
def _shared_shape(masked: str, display: bool) -> Formula | None:
    """The shape, if a trial draws each of its digits once and in order.

    That fails for `\\hspace{2em}`, and for `x^2_1`, whose subscript is drawn first. The trial's
    digits are a ruler's marks, 0 1 0 2 0 1 0 3 …: no run repeats the last, so any swap shows.
    """
    marks = (DIGITS[((n & -n).bit_length() - 1) % 10] for n in count(1))
    trial = DIGIT.sub(lambda _: next(marks), masked)
    try:
        layout = lay_out(to_mathml(trial, display))
    except InputError, ValueError:
        return None  # the error must quote the formula as it was written
    return _shape(layout) if _digits(layout) == DIGIT.findall(trial) else None


def _digits(layout: Layout) -> list[str]:
    return [DIGIT_GLYPHS[glyph.index] for glyph in layout.glyphs if glyph.index in DIGIT_GLYPHS]


def _shape(layout: Layout) -> Formula:
    """The formula with a `{}` in its drawing for each digit."""
    operators = [f"{x:.3f} {y:.3f} {w:.3f} {h:.3f} re f" for x, y, w, h in layout.rules]
    operators.append(f"BT /{FONT_NAME} 1 Tf")
    for glyph in layout.glyphs:
        code = "{}" if glyph.index in DIGIT_GLYPHS else f"{glyph.index:04x}"
        size = f"{glyph.size:.3g}"
        operators.append(f"{size} 0 0 {size} {glyph.x:.3f} {glyph.y:.3f} Tm <{code}> Tj")
    operators.append("ET")
    glyphs = frozenset((glyph.index, glyph.text) for glyph in layout.glyphs)
    drawing = "\n".join(operators)
    return Formula(
        layout.width, layout.height, layout.depth, drawing, glyphs.union(DIGIT_GLYPHS.items())
    )


def _fill(shape: Formula, digits: list[str]) -> Formula:
    return replace(shape, drawing=shape.drawing.format(*(DIGIT_CODES[digit] for digit in digits)))

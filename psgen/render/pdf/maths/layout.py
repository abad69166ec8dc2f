"""Where each glyph and rule of a formula goes: ziamath's tree of nodes, made flat."""

import unicodedata
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ziamath.drawable import Glyph, HLine
from ziamath.mathtable import AssembledGlyph
from ziamath.nodes.nodetools import subglyph

from psgen.render.pdf.maths import scripts, tables  # noqa: F401 (they register their nodes)
from psgen.render.pdf.maths.nodes import EM, root_node
from psgen.render.pdf.maths.tree import parse
from psgen.render.pdf.quiet import logging_untouched

TEXT_HEIGHT, TEXT_DEPTH = 1.0, 0.35  # what a line of text holds: β̂₁, but not a fraction
LEADING = 0.1
MIN_WIDTH = 0.001  # an image of no width has no aspect ratio


@dataclass(frozen=True)
class Placed:
    """A glyph of the maths font. A digit also has the indices of 0 to 9 in its design."""

    index: int
    text: str
    x: float
    y: float
    size: float
    digits: tuple[int, ...] = ()


@dataclass
class Layout:
    """Lengths are in ems, from the left end of the baseline. A rule is x, y, width, height."""

    width: float
    height: float
    depth: float
    glyphs: list[Placed] = field(default_factory=list)
    rules: list[tuple[float, float, float, float]] = field(default_factory=list)


@logging_untouched()
def lay_out(mathml: str) -> Layout:
    root = root_node(parse(mathml))
    width, height, depth = root.xadvance() / EM, root.bbox.ymax / EM, -root.bbox.ymin / EM
    layout = Layout(
        max(width, MIN_WIDTH), _with_leading(height, TEXT_HEIGHT), _with_leading(depth, TEXT_DEPTH)
    )
    _collect(root, 0, 0, layout)
    return layout


def _with_leading(extent: float, usual: float) -> float:
    """Extra room where a formula stands out of its line, so that it does not touch the next."""
    return extent + LEADING if extent > usual else max(extent, LEADING)


def _collect(node: Any, x: float, y: float, layout: Layout) -> None:
    if isinstance(node, Glyph):
        layout.glyphs += _place(node, x, y)
    elif isinstance(node, HLine):
        layout.rules.append((x, y - node.lw / EM, node.length / EM, node.lw / EM))
    else:
        for (right, down), child in zip(node.nodexy, node.nodes, strict=True):
            _collect(child, x + right / EM, y - down / EM, layout)


def _place(node: Any, x: float, y: float) -> list[Placed]:
    glyph, size = node.glyph, node.size / EM
    if isinstance(glyph, AssembledGlyph):  # a tall bracket is built from overlapping parts
        steps = [offset * size / glyph.font.info.layout.unitsperem for offset in glyph.offsets]
        points = [(x, y + step) if glyph.vert else (x + step, y) for step in steps]
        return [
            Placed(part.index, " ", left, bottom, size)
            for part, (left, bottom) in zip(glyph.glyphs, points, strict=True)
        ]
    if not glyph.index:
        raise ValueError(f"the maths font has no `{node.char}`. Write it outside the formula.")
    searchable = node.char.isalnum() or node.char.isspace()  # 𝐗 is searched for as X
    text = unicodedata.normalize("NFKC", node.char) if searchable else node.char
    digits = next((row for row in _digit_designs(glyph.font) if glyph.index in row), ())
    return [Placed(glyph.index, text, x, y, size, digits)]


@cache
def _digit_designs(font: Any) -> list[tuple[int, ...]]:
    plain = [font.glyph(digit) for digit in "0123456789"]
    return [tuple(g.index for g in plain), tuple(subglyph(g, font).index for g in plain)]

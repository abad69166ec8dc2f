"""Where each glyph and rule of a formula goes: ziamath's tree of nodes, made flat."""

import unicodedata
from dataclasses import dataclass, field
from typing import Any

from ziamath.drawable import Glyph, HLine
from ziamath.mathtable import AssembledGlyph

from psgen.render.pdf.maths import scripts, tables  # noqa: F401 (they register their nodes)
from psgen.render.pdf.maths.nodes import EM, root_node
from psgen.render.pdf.maths.tree import parse
from psgen.render.pdf.quiet import logging_untouched

# In ems. A formula no taller than β̂₁ keeps its line's usual spacing. One that stands out of
# its line, as a fraction does, gets extra room so that it does not touch the next.
ACCENT_HEIGHT, LINE_HEIGHT, LINE_DEPTH, LEADING = 1.05, 0.85, 0.35, 0.1
MIN_WIDTH = 0.001  # an image of no width has no aspect ratio


@dataclass(frozen=True)
class Placed:
    """A glyph of the maths font, and the text that it stands for."""

    index: int
    text: str
    x: float
    y: float
    size: float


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
    height = height + LEADING if height > ACCENT_HEIGHT else LINE_HEIGHT
    depth = depth + LEADING if depth > LINE_DEPTH else LINE_DEPTH
    layout = Layout(max(width, MIN_WIDTH), height, depth)
    _collect(root, 0, 0, layout)
    return layout


def _collect(node: Any, x: float, y: float, layout: Layout) -> None:
    if isinstance(node, Glyph) and node.char == "|" and isinstance(node.glyph, AssembledGlyph):
        left, right, bottom, top = (edge / EM for edge in node.bbox)
        layout.rules.append((x + left, y + bottom, right - left, top - bottom))  # without seams
    elif isinstance(node, Glyph):
        layout.glyphs += _place(node, x, y)
    elif isinstance(node, HLine):
        if node.lw:  # PDF would draw a binomial coefficient's absent bar as a hairline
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
    return [Placed(glyph.index, text, x, y, size)]

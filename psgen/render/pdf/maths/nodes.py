"""The nodes in which ziamath is brought closer to TeX. Naming a `tag` replaces ziamath's own.

As in ziamath, a node's `bbox` has y upwards, and its children's `nodexy` have y downwards.
"""

from functools import cached_property
from types import SimpleNamespace
from typing import Any
from xml.etree.ElementTree import Element

from ziafont.fonttypes import BBox
from ziamath import styles
from ziamath.drawable import HLine
from ziamath.nodes.mfrac import Mfrac
from ziamath.nodes.mnode import Mnode
from ziamath.nodes.mnumber import Mnumber
from ziamath.styles import MathStyle, auto_italic
from ziamath.zmath import loadedfonts

from psgen.render.pdf.maths.spacing import gaps

EM = 24  # the size at which ziamath loads its font
FONT = loadedfonts["default"]
RULE = 0.05  # ems
MAX_LENGTH = 100  # ems, of a space or a bracket whose size is given
KEPT_NODES = 3000

_made: dict[object, Any] = {}

# ziamath only reads each parent's style, but copies it deeply first, in a third of all its time.
vars(styles)["asdict"] = vars


def root_node(math: Element) -> Any:
    page: Any = SimpleNamespace(font=FONT, size=EM, style=MathStyle(), mtag="math")
    return Mnode.fromelement(math, page)


class Group(Mnode, tag="group"):
    """A node that puts its children in place one by one, and grows to hold them."""

    bbox: Any

    def __init__(self, element: Element, parent: Any, **options: Any) -> None:
        super().__init__(element, parent)
        self.arrange({name: True for name in ("sub", "sup") if options.get(name)})

    def arrange(self, options: dict[str, Any]) -> None:
        raise NotImplementedError

    def put(self, node: Any, x: float, rise: float = 0) -> None:
        self.nodes.append(node)
        self.nodexy.append((x, -rise))
        self.grow(x + node.xadvance(), rise + node.bbox.ymin, rise + node.bbox.ymax)

    def grow(self, right: float, bottom: float = 0, top: float = 0) -> None:
        box = self.bbox
        self.bbox = BBox(0, max(box.xmax, right), min(box.ymin, bottom), max(box.ymax, top))

    def rule(self, x: float, bottom: float, width: float, height: float) -> None:
        self.nodes.append(HLine(width, height))
        self.nodexy.append((x, -bottom - height))
        self.grow(x + width, bottom, bottom + height)

    def constant(self, name: str) -> float:
        """One of the font's measures for mathematics, at this node's size."""
        return float(self.units_to_points(getattr(self.font.math.consts, name)))

    def length(self, text: str) -> float:
        """A MathML length. ziamath's em is a third too long; a point is a tenth of an em."""
        absolute = text.endswith(("pt", "mm", "cm", "in"))
        length = float(self.size_px(text)) * 0.75 * (EM / 10 if absolute else 1)
        if not abs(length) <= MAX_LENGTH * EM:
            raise ValueError(f"`{text}` is larger than a page.")
        return length

    def slant(self, node: Any) -> float:
        """How far an italic letter, accented or not, leans out of its box."""
        if node.mtag not in ("mi", "mover") or not (glyph := node.lastglyph()):
            return 0
        lean = self.font.math.italicsCorrection.getvalue(glyph.index)
        return float(self.units_to_points(lean or 0))


class Row(Group, tag="mrow"):
    """TeX's spacing and brackets. ziamath's row also lays out every level of nesting twice."""

    def arrange(self, options: dict[str, Any]) -> None:
        children = list(self.element)
        spaces = gaps(children, bool(options))  # first, as ziamath changes the elements it reads
        nodes = {child: self._node(child, options) for child in children if not _stretches(child)}
        axis = self.constant("axisHeight")
        boxes = [node.bbox for node in nodes.values()]
        reach = max((max(box.ymax - axis, axis - box.ymin) for box in boxes), default=0)
        height = max(1.8 * reach, 2 * reach - 0.3 * self.glyphsize)  # TeX lets it fall short
        x = 0.0
        for child, gap in zip(children, spaces, strict=True):
            node = nodes.get(child) or self._bracket(child, height)
            x += gap * self.glyphsize
            self.put(node, x)
            x += node.xadvance() + self.slant(node)
        self.grow(x)

    def _node(self, element: Element, options: dict[str, Any]) -> Any:
        """Formulas have most of their parts in common, and a finished node never changes."""
        parts = ((each.tag, each.text, len(each), *each.items()) for each in element.iter())
        key = (self.mtag, self._style_key, *options, *parts)
        if (node := _made.get(key)) is None:
            if len(_made) >= KEPT_NODES:
                _made.clear()
            node = _made[key] = Mnode.fromelement(element, self, **options)
            del node.parent  # or it would keep its whole formula
        return node

    @cached_property
    def _style_key(self) -> str:
        return repr(self.style)

    def _bracket(self, element: Element, height: float) -> Any:
        if size := element.attrib.pop("minsize", None):
            height = 0.9 * self.length(size)
        element.attrib.pop("maxsize", None)
        element.set("stretchy", "true")
        return Mnode.fromelement(element, self, height=height)


def _stretches(element: Element) -> bool:
    asked = element.get("stretchy") == "true" or "minsize" in element.attrib
    return element.tag == "mo" and asked


class Space(Group, tag="mspace"):
    def arrange(self, options: dict[str, Any]) -> None:
        sizes = (self.element.get(name, "0") for name in ("width", "depth", "height"))
        width, depth, height = map(self.length, sizes)
        self.bbox = BBox(0, width, -depth, height)


class Phantom(Row, tag="mphantom"):
    def arrange(self, options: dict[str, Any]) -> None:
        super().arrange(options)
        self.nodes.clear()
        self.nodexy.clear()


class Padded(Row, tag="mpadded"):
    """`\\vphantom` and its like, which set some of a row's dimensions to zero."""

    def arrange(self, options: dict[str, Any]) -> None:
        super().arrange(options)
        sides = {"width": "xmax", "depth": "ymin", "height": "ymax"}
        zeros = {side: 0 for name, side in sides.items() if self.element.get(name) == "0"}
        self.bbox = self.bbox._replace(**zeros)


class Boxed(Group, tag="menclose"):
    def arrange(self, options: dict[str, Any]) -> None:
        if self.element.get("notation") != "box":
            raise ValueError("only `\\boxed` can enclose or cross out a part of it.")
        content = Row(self.element, self, **options)
        padding, line = 0.25 * self.glyphsize, RULE * self.glyphsize
        self.put(content, padding)
        width = content.xadvance() + 2 * padding
        bottom, top = content.bbox.ymin - padding, content.bbox.ymax + padding
        for y in (bottom, top - line):
            self.rule(0, y, width, line)
        for x in (0, width - line):
            self.rule(x, bottom, line, top - bottom)


class Fraction(Group, tag="mfrac"):
    """ziamath's fraction, with the same space on each side."""

    def arrange(self, options: dict[str, Any]) -> None:
        self.mtag = "mrow"  # ziamath takes the height of the bar from an enclosing row
        fraction: Any = Mfrac(self.element, self, **options)
        margin = 0.1 * self.glyphsize
        self.put(fraction, margin)
        self.bbox = self.bbox._replace(xmax=fraction.nodes[-1].length + 2 * margin)
        self.mtag = "mfrac"


class Word(Mnumber, tag="mi"):
    """A name, a number or some text, with no padding around it."""

    def _getstring(self) -> str:
        text, variant = str(self.element.text), self.style.mathvariant
        if self.mtag == "mi" and len(text) == 1 and auto_italic(text) and not variant.normal:
            variant.italic = True
        return text

    def _setup(self, **options: Any) -> None:
        # The font's digits for scripts differ in width, so formulas could not share a layout.
        super()._setup(**({} if any(map(str.isdigit, self.string)) else options))


class Number(Word, tag="mn"):
    pass


class Text(Word, tag="mtext"):
    pass

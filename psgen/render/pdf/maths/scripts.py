"""Accents, and subscripts and superscripts by rule 18 of The TeXbook's appendix G."""

from typing import Any

from ziamath.nodes.mnode import Mnode
from ziamath.nodes.munderover import Mover

from psgen.render.pdf.maths.nodes import Group


class Scripts(Group, tag="msubsup"):
    """Unlike ziamath's, these stand level on x, on β̂ and on a bracket, whatever their digits."""

    def arrange(self, options: dict[str, Any]) -> None:
        base = Mnode.fromelement(self.element[0], self, **options)
        sub = self._script(1, "sub") if self.mtag != "msup" else None
        sup = self._script(-1, "sup") if self.mtag != "msub" else None

        drop, rise = self.constant("subscriptShiftDown"), self.constant("superscriptShiftUp")
        if not _is_symbol(base):
            drop = max(drop, self.constant("subscriptBaselineDropMin") - base.bbox.ymin)
            rise = max(rise, base.bbox.ymax - self.constant("superscriptBaselineDropMax"))
        if sub:
            drop = max(drop, sub.bbox.ymax - self.constant("subscriptTopMax"))
        if sup:
            rise = max(rise, self.constant("superscriptBottomMin") - sup.bbox.ymin)
        if sub and sup:
            gap = (rise + sup.bbox.ymin) - (sub.bbox.ymax - drop)
            drop += max(0, self.constant("subSuperscriptGapMin") - gap)

        self.put(base, 0)
        if sub:
            self.put(sub, base.xadvance() + self._tuck(base, sub), -drop)
        if sup:
            self.put(sup, base.xadvance() + self.slant(base), rise)
        self.grow(self.bbox.xmax + self.constant("spaceAfterScript"))

    def _script(self, position: int, kind: str) -> Any:
        self.increase_child_scriptlevel(self.element[position])
        return Mnode.fromelement(self.element[position], self, **{kind: True})

    def _tuck(self, base: Any, sub: Any) -> float:
        """The font's kern, which moves a subscript in under a letter such as Y."""
        if base.mtag not in ("mi", "mover") or not (base.lastglyph() and sub.firstglyph()):
            return 0
        kern, _ = self.font.math.kernsub(base.lastglyph(), sub.firstglyph())
        return float(self.units_to_points(kern))


class Subscript(Scripts, tag="msub"):
    pass


class Superscript(Scripts, tag="msup"):
    pass


class Over(Mover, tag="mover"):
    """ziamath's accent, centred by the glyph that is drawn and not by its narrowest form."""

    def _setup(self, **options: Any) -> None:
        if self.over.mtag == "mo" and len(self.over.nodes) == 1:
            self.over.bbox = self.over.nodes[0].bbox
        super()._setup(**options)


def _is_symbol(node: Any) -> bool:
    if node.mtag == "mover" or (node.mtag == "mrow" and len(node.nodes) == 1):
        return _is_symbol(node.nodes[0])
    plain_operator = node.mtag == "mo" and node.params.get("largeop") != "true"
    return plain_operator or node.mtag in ("mi", "mn", "mtext")

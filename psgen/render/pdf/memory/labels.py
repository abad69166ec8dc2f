"""A plot's labels. WeasyPrint would set them letter by letter, each in a PDF object of its own."""

from math import inf
from typing import Any

from weasyprint.css.properties import INITIAL_VALUES
from weasyprint.svg.text import Style, TextBox, text
from weasyprint.svg.utils import color
from weasyprint.text.line_break import split_first_line

from psgen.render.pdf.memory.texts import Drawing

_SHARE_BEFORE_ANCHOR = {"middle": 0.5, "end": 1}


class Labels(dict[object, tuple[Drawing, float]]):
    def __init__(self) -> None:
        self._owners: dict[Any, Any] = {}

    def draw(self, svg: Any, node: Any, size: float) -> None:
        """An SVG `<text>` of one line at one point, as `plot_svg` writes them."""
        face = node.get("font-family", "sans-serif"), node.get("font-weight") == "bold"
        if (key := (node.text, size, *face)) not in self:
            style = _style(svg.font_config, size, *face)
            layout, _, _, width, _, _ = split_first_line(node.text, style, svg.context, inf, 0)
            self[key] = Drawing(svg.stream, TextBox(layout, style), self._owners), width
        drawing, width = self[key]
        x, y = svg.point(node.get("x"), node.get("y"), size)
        x -= width * _SHARE_BEFORE_ANCHOR.get(node.get("text-anchor"), 0)
        if drawing.repeatable:
            drawing.repeat(svg.stream, x, y, color(node.get("fill", "black")))
        else:
            node.attrib["x"] = str(x)
            text(svg, node, size)


def _style(fonts: Any, size: float, families: str, bold: bool) -> Any:
    style = Style(INITIAL_VALUES, font_size=size, font_weight=700 if bold else 400)
    style["font_family"] = [family.strip("\"' ") for family in families.split(",")]
    style.font_config = fonts
    return style

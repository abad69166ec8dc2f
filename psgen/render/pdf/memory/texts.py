"""Runs of text, each measured once and drawn once."""

from copy import copy
from typing import Any

import pydyf
from weasyprint.draw.text import draw_first_line, draw_text
from weasyprint.matrix import Matrix
from weasyprint.text.line_break import split_first_line


class FirstLines(dict[object, tuple[Any, Any]]):
    """As much of a text as fits a line. One that is whole serves wherever it has room."""

    def split(
        self, text: str, style: Any, context: Any, room: float | None, *args: Any, **named: Any
    ) -> Any:
        whole = (text, id(style), *args, *named.items())
        if (found := self.get(whole)) and (room is None or found[0][3] <= room):
            return found[0]
        if found := self.get((whole, room)):
            return found[0]
        line = split_first_line(text, style, context, room, *args, **named)
        _, _, rest, width, _, _ = line
        fits = rest is None and (room is None or width <= room)
        self[whole if fits else (whole, room)] = (line, style)
        return line


class Drawings(dict[object, "Drawing"]):
    def __init__(self) -> None:
        self._owners: dict[Any, Any] = {}  # for each Pango font, a layout that keeps it alive

    def draw(self, stream: Any, box: Any, offset: float, overflow: str, ellipsis: Any) -> None:
        style, layout = box.style, box.pango_layout
        plain = (style["visibility"], style["text_decoration_line"], overflow, ellipsis)
        if plain == ("visible", "none", "clip", "none"):
            key = (layout.text, id(style), layout.justification_spacing)
            if not (drawing := self.get(key)):
                drawing = self[key] = Drawing(stream, box, self._owners)
            if drawing.repeatable:
                baseline = box.position_y + box.baseline
                return drawing.repeat(stream, box.position_x, baseline, style["color"])
        draw_text(stream, box, offset, overflow, ellipsis)


class Drawing(pydyf.Stream):  # type: ignore[misc]
    """Stands in for a page while a text is drawn, and notes the glyphs that it uses."""

    def __init__(self, page: Any, box: Any, owners: dict[Any, Any]) -> None:
        super().__init__()
        self._page, self._style = page, box.style
        self._fonts: list[tuple[Any, Any]] = []
        self.ink_rect, self.logical_rect = page.ink_rect, page.logical_rect
        box.pango_layout.reactivate(box.style)
        pictures = draw_first_line(self, box, "clip", "none", Matrix())
        for pango_font, _ in self._fonts:
            owners.setdefault(pango_font, box.pango_layout.layout)
        box.pango_layout.deactivate()
        del self._page, self.ink_rect, self.logical_rect
        self.repeatable = not pictures and not any(used.missing for _, used in self._fonts)
        self._operators = b"\n".join(self.stream[1:])  # all but the place
        self.stream.clear()

    def add_font(self, pango_font: Any) -> tuple[Any, float]:
        font, size = self._page.add_font(pango_font)
        used = copy(font)
        used.widths, used.to_unicode, used.missing = {}, {}, {}
        self._fonts.append((pango_font, used))
        return used, size

    def repeat(self, page: Any, x: float, y: float, color: Any) -> None:
        for pango_font, used in self._fonts:
            font, _ = page.add_font(pango_font)
            font.widths.update(used.widths)
            font.to_unicode.update(used.to_unicode)
        page.set_color(color)
        page.stream.append(b"BT 1 0 0 -1 %.3f %.3f Tm %b ET" % (x, y, self._operators))

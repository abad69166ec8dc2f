"""Paragraphs, laid out once for each wording and each size of their formulas."""

from collections.abc import Iterator
from math import inf
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout.inline import iter_line_boxes

from psgen.render.pdf.images import FormulaImage

type Line = tuple[Any, Any]  # its box, and where the next one resumes

_PLAIN = {boxes.LineBox, boxes.TextBox, boxes.InlineBox, boxes.InlineBlockBox, boxes.BlockBox}


class _Unique(Exception):
    """The paragraph holds something that ties it to its document, such as a link or a figure."""


class Paragraphs(dict[object, tuple[list[Line], Any]]):
    _busy = False  # with a paragraph, whose inner ones must keep its numbering of the formulas

    def lines(
        self, context: Any, box: Any, y: float, bottom: float, skip: Any, block: Any, *rest: Any
    ) -> Iterator[Line]:
        """Takes the arguments of `iter_line_boxes`, which end with styles for the first line."""
        formulas: list[FormulaImage] = []
        try:
            if self._busy or skip or context.excluded_shapes or any(rest[2:]):
                raise _Unique
            key = (_wording(box, formulas), block.width, block.height)
        except _Unique:
            yield from iter_line_boxes(context, box, y, bottom, skip, block, *rest)
            return
        if key not in self:
            self[key] = self._lay_out(context, box, block.copy(), rest), box
        x = block.content_box_x()
        for line, resume in self[key][0]:
            yield _placed(line, x, y, formulas, context.excluded_shapes), resume

    def _lay_out(self, context: Any, box: Any, block: Any, rest: tuple[Any, ...]) -> list[Line]:
        """At the origin, so that rounding does not depend on where it was first seen."""
        block.position_x = block.margin_left = block.border_left_width = block.padding_left = 0
        self._busy = True
        try:
            return list(iter_line_boxes(context, box, 0, -inf, None, block, *rest))
        finally:
            self._busy = False
            context.excluded_shapes.clear()


def _wording(box: Any, formulas: list[FormulaImage]) -> tuple[object, ...]:
    """All that the layout depends on. It gathers the formulas, and numbers their boxes."""
    if box.link or box.string_set or box.missing_link or box.style["position"] != "static":
        raise _Unique
    if type(box) in _PLAIN:
        content = getattr(box, "text", None) or [_wording(c, formulas) for c in box.children]
    elif isinstance(image := getattr(box, "replacement", None), FormulaImage):
        box.formula_number = len(formulas)
        formulas.append(image)
        content = image.get_intrinsic_size(1, 1)
    else:
        raise _Unique
    spaces = (box.leading_collapsible_space, box.trailing_collapsible_space)
    return id(box.style), spaces, content if isinstance(content, str) else tuple(content)


def _placed(box: Any, x: float, y: float, formulas: list[FormulaImage], floats: list[Any]) -> Any:
    """A moved copy, with this document's formulas."""
    box = box.copy()
    box.position_x += x
    box.position_y += y
    if box.children:
        box.children = [_placed(child, x, y, formulas, floats) for child in box.children]
    elif hasattr(box, "formula_number"):
        box.replacement = formulas[box.formula_number]
    if box.is_floated():
        floats.append(box)
    return box

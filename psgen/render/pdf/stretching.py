"""Shares what is left of a page among its blocks that have a `flex-grow`, such as room to work.

It moves the boxes of a finished layout, where a flex container would lay them all out again.
"""

from typing import Any

from weasyprint.formatting_structure.boxes import BlockBox

MOST = 9  # ems that a block gains for each unit of its `flex-grow`


def fill(page: Any) -> None:
    root = page.children[0]
    if shares := _shares(root):
        spare = page.content_box_y() + page.height - _bottom(root)
        _grow(root, min(max(spare, 0) / shares, MOST * root.style["font_size"]))


def _bottom(box: Any) -> float:
    """Where its content ends. A block that goes on overleaf is itself as tall as the page."""
    if isinstance(box, BlockBox) and box.children and not box.style["flex_grow"]:
        return max(map(_bottom, box.children))
    return float(box.border_box_y() + box.border_height())


def _shares(box: Any) -> float:
    if not isinstance(box, BlockBox):
        return 0
    return float(box.style["flex_grow"] + sum(map(_shares, box.children)))


def _grow(box: Any, share: float) -> float:
    """A block's new room comes above its content. Returns how much taller it is."""
    if not isinstance(box, BlockBox):
        return 0
    gained = float(box.style["flex_grow"] * share)
    for child in box.children:
        child.translate(dy=gained)
        gained += _grow(child, share)
    box.height += gained
    return gained

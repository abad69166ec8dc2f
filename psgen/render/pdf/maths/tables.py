"""Matrices, arrays and aligned equations, with the rules and the room that ziamath's lack."""

from typing import Any

from ziamath.nodes.mnode import Mnode

from psgen.render.pdf.maths.nodes import RULE, Group

# In ems. A row is at least as tall as a line of text.
COLUMN_GAP, MARGIN, ROW_GAP, DISPLAY_ROW_GAP = 0.9, 0.15, 0.2, 0.4
ROW_HEIGHT, ROW_DEPTH, EQUATION_GAP = 0.76, 0.24, 1.5
SHARE_OF_SLACK = {"left": 0.0, "right": 1.0}


class Table(Group, tag="mtable"):
    def arrange(self, options: dict[str, Any]) -> None:
        em = self.glyphsize
        rows = [[Mnode.fromelement(cell, self, **options) for cell in row] for row in self.element]
        rows = [row for row in rows if row]
        columns = range(max(map(len, rows), default=0))
        widths = [max(row[c].xadvance() for row in rows if c < len(row)) for c in columns]
        gaps = [self.length(self._nth("columnspacing", c, f"{COLUMN_GAP}em")) for c in columns]
        gaps[1::2] = [gap or EQUATION_GAP * em for gap in gaps[1::2]]  # between `aligned` pairs
        lefts = [MARGIN * em]
        for width, gap in zip(widths, gaps, strict=True):
            lefts.append(lefts[-1] + width + gap)
        right = sum(widths) + sum(gaps[:-1]) + 2 * MARGIN * em

        heights = [max(ROW_HEIGHT * em, *(cell.bbox.ymax for cell in row)) for row in rows]
        depths = [max(ROW_DEPTH * em, *(-cell.bbox.ymin for cell in row)) for row in rows]
        row_gap = (DISPLAY_ROW_GAP if self.style.displaystyle else ROW_GAP) * em
        total = sum(heights) + sum(depths) + row_gap * (len(rows) - 1)
        top = y = self.constant("axisHeight") + total / 2
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                side = cell.element.get("columnalign") or self._nth("columnalign", c, "center")
                indent = (widths[c] - cell.xadvance()) * SHARE_OF_SLACK.get(side, 0.5)
                self.put(cell, lefts[c] + indent, y - heights[r])
            y -= heights[r] + depths[r] + row_gap
            if r + 1 < len(rows) and self._nth("rowlines", r, "none") != "none":
                self.rule(0, y + (row_gap - RULE * em) / 2, right, RULE * em)
        for c in columns[:-1]:
            if self._nth("columnlines", c, "none") != "none":
                self.rule(lefts[c + 1] - (gaps[c] + RULE * em) / 2, top - total, RULE * em, total)
        self.grow(right, top - total, top)

    def _nth(self, attribute: str, position: int, default: str) -> str:
        """One value of a list such as "none solid", in which the last value repeats."""
        values = self.element.get(attribute, "").split() or [default]
        return str(values[min(position, len(values) - 1)])

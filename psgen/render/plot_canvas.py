"""Where a figure's strokes and texts go on the page, in points from its bottom left corner."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import Any, Literal, NamedTuple

import numpy as np

from psgen.problems.content import Figure
from psgen.render.plot_shapes import Axis, Floats, Panel, Pen, Shape, lay_out

WIDTH = 227  # 8 cm
LABEL_SIZE, TICK_SIZE, TICK_LENGTH = 9, 8, 3
FONT = "DejaVu Sans"
CHARACTER = 0.62  # the width of a digit, in ems
CROWD = 2000  # more dots than this are grey, so that a line shows through them


class Ink(NamedTuple):
    width: float
    colour: str = "#000"
    fill: str = "none"
    dashes: tuple[float, ...] = ()
    ends: Literal["butt", "round"] = "butt"


class Stroke(NamedTuple):
    ink: Ink
    lines: Sequence[Floats] | Floats  # each a row of x and y for every corner


class Text(NamedTuple):
    text: str
    x: float
    y: float  # of the baseline
    size: float
    anchor: Literal["middle", "end"] = "middle"
    bold: bool = False
    turned: bool = False  # to read upwards


_INKS: dict[Pen, Ink] = {
    "line": Ink(1),
    "heavy": Ink(2),
    "dashed": Ink(0.7, "#4d4d4d", dashes=(3.5, 2.8)),
    "area": Ink(0.9, fill="#e0e0e0"),
    "grid": Ink(0.4, "#b8b8b8"),
    "frame": Ink(0.6),
}


class Canvas:
    def __init__(self, figure: Figure) -> None:
        panels = lay_out(figure)
        boxes = all(panel.plot.kind == "box" for panel in panels)
        columns = 1 if boxes or len(panels) == 1 else 2 if len(panels) in (2, 4) else 3
        rows = ceil(len(panels) / columns)
        width = WIDTH * min(len(panels), 2) / columns
        top = 15 if any(panel.plot.title for panel in panels) else 4
        bottom = 30 if any(panel.x.label for panel in panels) else 18
        height = top + bottom + (42 if boxes else 104 if columns == 3 else 132)
        left = max(_left_margin(panel.y) for panel in panels)

        self.width, self.height = round(width * columns), height * rows
        self.strokes: list[Stroke] = []
        self.texts: list[Text] = []
        for index, panel in enumerate(panels):
            x, y = index % columns * width, (rows - 1 - index // columns) * height
            self._panel(panel, (x + left, x + width - 10), (y + bottom, y + height - top), x)

    def _panel(
        self, panel: Panel, across: tuple[float, float], up: tuple[float, float], edge: float
    ) -> None:
        (left, right), (bottom, top) = across, up

        def placed(shape: Shape) -> Floats:
            return np.column_stack([_scale(shape.x, panel.x, across), _scale(shape.y, panel.y, up)])

        for pen, shapes in groupby(panel.shapes, lambda shape: shape.pen):
            lines = [placed(shape) for shape in shapes]
            if pen == "dots":
                self._dots(lines[0])
            else:
                self.strokes.append(Stroke(_INKS[pen], lines))

        frame = [[(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]]
        xs = _scale([value for value, _ in panel.x.ticks], panel.x, across)
        for x, text in zip(xs, _thinned(panel.x, xs), strict=True):
            frame.append([(x, bottom), (x, bottom - TICK_LENGTH * (1 if text else 0.5))])
            reach = _width(text, TICK_SIZE) / 2
            if reach <= x <= self.width - reach:
                self._text(text, x, bottom - 12, TICK_SIZE)
        ys = _scale([value for value, _ in panel.y.ticks], panel.y, up)
        for y, (_, text) in zip(ys, panel.y.ticks, strict=True):
            frame.append([(left, y), (left - TICK_LENGTH, y)])
            self._text(text, left - 5, y - 2.8, TICK_SIZE, anchor="end")
        self.strokes.append(Stroke(_INKS["frame"], list(map(np.array, frame))))

        middle = (left + right) / 2
        self._label(panel.plot.title, middle, top + 4, right - left + 20, bold=True)
        self._label(panel.x.label, middle, bottom - 25, right - left + 20)
        self._label(panel.y.label, edge + 9, (bottom + top) / 2, top - bottom + 8, turned=True)

    def _dots(self, centres: Floats) -> None:
        """A dot is a very short stroke with round ends. Of dots that hide each other, one stays."""
        diameter = float(np.interp(np.log10(len(centres)), [1, 2, 3, 4], [4, 3, 2, 1.4]))
        cell, shade = (0.1, "#000") if len(centres) <= CROWD else (1, "#8c8c8c")
        _, kept = np.unique((centres / cell).round() @ [1e6, 1], return_index=True)
        starts = centres[kept].round(1)
        lines = np.stack([starts, np.add(starts, [0.01, 0])], axis=1)
        self.strokes.append(Stroke(Ink(round(diameter, 2), shade, ends="round"), lines))

    def _label(self, text: str, x: float, y: float, room: float, **style: Any) -> None:
        """A long label is set smaller, and then cut short."""
        text = "".join(character if character.isprintable() else " " for character in text)
        fits = int(room / 0.55 / 6.5)
        text = text if len(text) <= fits else text[: fits - 1] + "…"
        self._text(text, x, y, round(min(LABEL_SIZE, room / 0.55 / (len(text) or 1)), 1), **style)

    def _text(self, text: str, x: float, y: float, size: float, **style: Any) -> None:
        if text := text.strip():
            self.texts.append(Text(text, round(float(x), 1), round(float(y), 1), size, **style))


def _scale(values: Sequence[float] | Floats, axis: Axis, ends: tuple[float, float]) -> Floats:
    return np.interp(values, (axis.low, axis.high), ends)


def _width(text: str, size: float) -> float:
    return len(text) * size * CHARACTER


def _left_margin(axis: Axis) -> float:
    numbers = max((_width(text, TICK_SIZE) for _, text in axis.ticks), default=0)
    return min(max(round(numbers) + (20 if axis.label else 7), 10), 100)


def _thinned(axis: Axis, positions: Floats) -> list[str]:
    """The ticks' texts, leaving every second, fifth, … where they would touch."""
    texts = [text for _, text in axis.ticks]
    needed = max((_width(text, TICK_SIZE) for text in texts), default=0) + 4
    for every in (1, 2, 5, 10, 20, 50, 100, len(texts)):
        # Start on a round number: 10, 20, 30 rather than 5, 15, 25.
        first = min(range(len(texts))[:every], key=lambda i: _roughness(texts[i::every]))
        if (np.diff(positions[first::every]) >= needed).all():
            break
    return [text if i % every == first else "" for i, text in enumerate(texts)]


def _roughness(texts: list[str]) -> tuple[float, float]:
    digits = ["".join(filter(str.isdigit, text)) for text in texts]
    zeros = sum(len(each) - len(each.rstrip("0")) for each in digits)
    return -zeros / len(texts), -sum(each[-1] == "5" for each in digits)

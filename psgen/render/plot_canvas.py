"""Panels drawn by matplotlib, in points on the page.

Each panel is a few paths and texts. An `Axes` would cost several times as much to build and
write, and its ticks and markers become `<use>` elements, which a PDF renderer draws slowly.
"""

import warnings
from collections.abc import Sequence
from io import BytesIO
from itertools import groupby
from math import ceil
from threading import Lock
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from psgen.render.plot_shapes import Axis, Floats, Panel, Pen, Shape

WIDTH = 227  # 8 cm
LABEL_SIZE, TICK_SIZE, TICK_LENGTH = 9, 8, 3
CHARACTER = 0.62  # the width of a digit, in ems
PNG_DPI = 220
CROWD = 2000  # more dots than this are grey, so that a line shows through them

_PENS: dict[Pen, dict[str, Any]] = {
    "dots": {"capstyle": "round"},
    "line": {"linewidth": 1},
    "heavy": {"linewidth": 2},
    "dashed": {"linewidth": 0.7, "linestyle": (0, (5, 4)), "edgecolor": "0.3"},
    "area": {"linewidth": 0.9, "fill": True, "facecolor": "0.88"},
    "grid": {"linewidth": 0.4, "edgecolor": "0.72"},
    "frame": {"linewidth": 0.6},
}
_METADATA: dict[str, dict[str, None]] = {
    "svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
    "png": {"Software": None},
    "pdf": dict.fromkeys(("Creator", "Producer", "CreationDate")),
}
_SETTINGS: Any = {
    **{name: value for name, value in matplotlib.rcParamsDefault.items() if name != "backend"},
    "font.sans-serif": ["DejaVu Sans"],
    "path.simplify": False,
    "path.snap": False,
    "svg.fonttype": "none",
    "text.parse_math": False,
}
_LOCK = Lock()  # matplotlib's settings are global


def draw(panels: Sequence[Panel], file_format: str) -> bytes:
    boxes = all(panel.plot.kind == "box" for panel in panels)
    columns = 1 if boxes or len(panels) == 1 else 2 if len(panels) in (2, 4) else 3
    rows = ceil(len(panels) / columns)
    width = WIDTH * min(len(panels), 2) / columns
    top = 15 if any(panel.plot.title for panel in panels) else 4
    bottom = 30 if any(panel.x.label for panel in panels) else 18
    height = top + bottom + (42 if boxes else 104 if columns == 3 else 132)
    left = max(_left_margin(panel.y) for panel in panels)

    with _LOCK, matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():
        if file_format == "svg":  # its text is drawn with the reader's fonts
            warnings.filterwarnings("ignore", "Glyph .* missing")
        canvas = _Canvas(width * columns, height * rows)
        for index, panel in enumerate(panels):
            x, y = index % columns * width, (rows - 1 - index // columns) * height
            canvas.panel(panel, (x + left, x + width - 10), (y + bottom, y + height - top), x)
        file = BytesIO()
        metadata = _METADATA[file_format]
        canvas.figure.savefig(file, format=file_format, dpi=PNG_DPI, metadata=metadata)
    return file.getvalue()


class _Canvas:
    def __init__(self, width: float, height: float) -> None:
        self.width = width
        self.figure = Figure(figsize=(width / 72, height / 72))
        self.points = Affine2D().scale(1 / 72) + self.figure.dpi_scale_trans

    def panel(
        self, panel: Panel, across: tuple[float, float], up: tuple[float, float], edge: float
    ) -> None:
        (left, right), (bottom, top) = across, up

        def placed(shape: Shape) -> Floats:
            return np.column_stack([_scale(shape.x, panel.x, across), _scale(shape.y, panel.y, up)])

        for pen, shapes in groupby(panel.shapes, lambda shape: shape.pen):
            lines = [placed(shape) for shape in shapes]
            if pen == "dots":
                self.dots(lines[0])
            else:
                self.stroke(pen, lines)

        frame = [[(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]]
        xs = _scale([value for value, _ in panel.x.ticks], panel.x, across)
        for x, text in zip(xs, _thinned(panel.x, xs), strict=True):
            frame.append([(x, bottom), (x, bottom - TICK_LENGTH * (1 if text else 0.5))])
            reach = _width(text, TICK_SIZE) / 2
            if reach <= x <= self.width - reach:
                self.text(text, x, bottom - 12, TICK_SIZE)
        ys = _scale([value for value, _ in panel.y.ticks], panel.y, up)
        for y, (_, text) in zip(ys, panel.y.ticks, strict=True):
            frame.append([(left, y), (left - TICK_LENGTH, y)])
            self.text(text, left - 5, y - 2.8, TICK_SIZE, ha="right")
        self.stroke("frame", frame)

        middle = (left + right) / 2
        self.label(panel.plot.title, middle, top + 4, right - left + 20, weight="bold")
        self.label(panel.x.label, middle, bottom - 25, right - left + 20)
        self.label(panel.y.label, edge + 9, (bottom + top) / 2, top - bottom + 8, rotation=90)

    def stroke(self, pen: Pen, lines: Any, **style: Any) -> None:
        """Several polylines as one path."""
        codes = np.full(sum(map(len, lines)), Path.LINETO)
        codes[np.cumsum([0, *map(len, lines)])[:-1]] = Path.MOVETO
        path = Path(np.concatenate(lines).round(2), codes)
        style = {"fill": False, "edgecolor": "black", "joinstyle": "round", **_PENS[pen], **style}
        self.figure.add_artist(PathPatch(path, transform=self.points, **style))

    def dots(self, centres: Floats) -> None:
        """A dot is a very short stroke with round ends. Of dots that hide each other, one stays."""
        diameter = float(np.interp(np.log10(len(centres)), [1, 2, 3, 4], [4, 3, 2, 1.4]))
        cell, shade = (0.1, "black") if len(centres) <= CROWD else (1, "0.55")
        _, kept = np.unique((centres / cell).round() @ [1e6, 1], return_index=True)
        starts = centres[kept].round(1)
        strokes = np.stack([starts, np.add(starts, [0.01, 0])], axis=1)
        self.stroke("dots", strokes, linewidth=diameter, edgecolor=shade)

    def label(self, text: str, x: float, y: float, room: float, **style: Any) -> None:
        """A long label is set smaller, and then cut short."""
        text = "".join(character if character.isprintable() else " " for character in text)
        fits = int(room / 0.55 / 6.5)
        text = text if len(text) <= fits else text[: fits - 1] + "…"
        self.text(text, x, y, round(min(LABEL_SIZE, room / 0.55 / (len(text) or 1)), 1), **style)

    def text(self, text: str, x: float, y: float, size: float, **style: Any) -> None:
        if text:
            style = {"ha": "center", "rotation_mode": "anchor", **style}
            x, y = round(x, 1), round(y, 1)
            self.figure.text(x, y, text, transform=self.points, size=size, **style)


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

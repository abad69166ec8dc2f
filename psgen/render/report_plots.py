"""The class report's plots, as images that a page can hold."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from io import BytesIO
from math import ceil

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from psgen.classroom.analysis import Item

MAX_BARS = 30  # of the histogram

_BLUE = "#1d4f91"
_COLOURS = {
    "correct": _BLUE,
    "follow-through": "#6f9fd8",
    "imprecise": "#bcd4ee",
    "by-hand": "#8e7cc3",
    "mistake": "#e69f00",
    "wrong": "#b4410e",
    "unreadable": "#555555",
    "blank": "#d5d8de",
}
_STYLE = {
    "svg.hashsalt": "psgen",  # so that the same marks give the same bytes
    "svg.fonttype": "none",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def marks_plot(marks: Sequence[float], out_of: float) -> str:
    def draw(axes: Axes) -> None:
        step = ceil(out_of / MAX_BARS) or 1
        edges = np.arange(-0.5, out_of + step, step)
        axes.hist(marks, bins=edges.tolist(), color=_BLUE, rwidth=0.9)
        axes.set(xlabel=f"Marks out of {out_of:g}", ylabel="Students")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))

    return _image(draw, 2.6)


def statuses_plot(items: Sequence[Item], labels: Sequence[str]) -> str:
    def draw(axes: Axes) -> None:
        left = np.zeros(len(items))
        for status, colour in _COLOURS.items():
            shares = np.array([item.statuses[status] / item.sat for item in items])
            if shares.any():
                axes.barh(range(len(items)), shares, left=left, color=colour, label=status)
                left += shares
        axes.set_yticks(range(len(items)), labels)
        axes.set(xlim=(0, 1), ylim=(len(items) - 0.4, -0.6), xlabel="Share of students")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, frameon=False)

    return _image(draw, 1.2 + 0.26 * len(items))


def _image(draw: Callable[[Axes], None], height: float) -> str:
    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure(figsize=(7.4, height), layout="constrained")
        draw(figure.add_subplot())
        figure.savefig(file := BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{b64encode(file.getvalue()).decode()}"

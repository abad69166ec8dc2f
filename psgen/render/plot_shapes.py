"""What each panel of a figure shows, in the data's own units: its shapes and its two axes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, log2, log10
from statistics import median
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from psgen.errors import InputError
from psgen.problems.content import Figure, Plot

MAX_PANELS = 6
MAX_BREAKS = 500
MAX_SIZE = 1e100  # of a plotted value

type Floats = NDArray[np.float64]
type Pen = Literal["dots", "line", "heavy", "dashed", "area", "grid", "frame"]


@dataclass(frozen=True, slots=True)
class Shape:
    pen: Pen
    x: Sequence[float] | Floats
    y: Sequence[float] | Floats


@dataclass(frozen=True, slots=True)
class Axis:
    label: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]


@dataclass(frozen=True, slots=True)
class Panel:
    plot: Plot
    shapes: tuple[Shape, ...]
    x: Axis
    y: Axis


def lay_out(figure: Figure) -> list[Panel]:
    """The figure's panels. Those of one kind share their scales."""
    if not 1 <= len(figure.panels) <= MAX_PANELS:
        raise InputError(f"A figure needs 1 to {MAX_PANELS} panels, not {len(figure.panels)}.")
    for plot in figure.panels:
        _check(plot)
    alike = {p.kind: [q for q in figure.panels if q.kind == p.kind] for p in figure.panels}
    panels = {kind: iter(_on_one_scale(plots)) for kind, plots in alike.items()}
    return [next(panels[plot.kind]) for plot in figure.panels]


def five_numbers(values: Sequence[float]) -> tuple[float, float, float, float, float]:
    """The quartiles are the medians of the halves, which leave out the median when n is odd."""
    ordered, half = sorted(values), max(len(values) // 2, 1)
    return ordered[0], median(ordered[:half]), median(ordered), median(ordered[-half:]), ordered[-1]


def bar_heights(values: Sequence[float], edges: Sequence[float]) -> Floats:
    """As in R: a bin holds its right edge, the first holds both, and unequal bins show density."""
    widths = np.diff(edges)
    fuzz = 1e-7 * widths.min()
    if min(values) < edges[0] - fuzz or max(values) > edges[-1] + fuzz:
        raise InputError("A histogram's `breaks` must cover all of its values.")
    bins = np.searchsorted(np.add(edges[1:-1], fuzz), values)
    counts = np.bincount(bins, minlength=len(widths)).astype(float)
    return counts if _even(edges) else counts / widths / len(values)


def density(values: Sequence[float]) -> tuple[Floats, Floats]:
    """R's default estimate: a Gaussian kernel with Silverman's rule-of-thumb bandwidth."""
    x = np.array(values, dtype=float)
    sd = float(x.std(ddof=1)) if x.max() > x.min() else 0
    iqr = float(np.subtract(*np.percentile(x, [75, 25])))
    width = 0.9 * (min(sd, iqr / 1.34) or sd or abs(x[0]) or 1) * len(x) ** -0.2
    even = np.linspace(x.min() - 3 * width, x.max() + 3 * width, 100)
    # Quantiles join the grid so that a far outlier cannot make it step over the peak.
    grid = np.union1d(even, np.quantile(x, np.linspace(0, 1, 21)))
    heights = np.array([np.exp(-0.5 * ((x - at) / width) ** 2).mean() for at in grid])
    return grid, heights / (width * np.sqrt(2 * np.pi))


def _check(plot: Plot) -> None:
    if not plot.x or (plot.kind in ("scatter", "residuals") and len(plot.x) != len(plot.y)):
        raise InputError("A plot needs at least one value, and a scatter plot one y for each x.")
    if not (np.abs([*plot.x, *plot.y, *plot.breaks, *(plot.line or ())]) < MAX_SIZE).all():
        raise InputError(f"A plot cannot show values beyond ±{MAX_SIZE}. Use larger units.")
    if plot.breaks and not 2 <= len(set(plot.breaks)) <= MAX_BREAKS:
        raise InputError(f"A plot's `breaks` must hold 2 to {MAX_BREAKS} different numbers.")


def _on_one_scale(plots: list[Plot]) -> list[Panel]:
    kind = plots[0].kind
    breaks = sorted({edge for plot in plots for edge in plot.breaks})
    if kind in ("box", "histogram") and not all(plot.breaks for plot in plots):
        bins = 10 if kind == "box" else ceil(log2(max(len(plot.x) for plot in plots))) + 1
        breaks = _round_numbers(*_span([plot.x for plot in plots]), bins)
    edges = [sorted(set(plot.breaks)) or breaks for plot in plots]
    shapes = [_shapes(plot, own) for plot, own in zip(plots, edges, strict=True)]
    x_span = _span([breaks, *(shape.x for each in shapes for shape in each)])
    low, high = _span([shape.y for each in shapes for shape in each])
    if kind == "residuals":
        high = max(-low, high)
        low = -high

    panels = []
    for plot, own, drawn in zip(plots, edges, shapes, strict=True):
        x = _axis(plot.x_label, *x_span, ticks=own)
        if kind == "box":
            y = Axis("", -1, 1, ())
            drawn = [*(Shape("grid", (tick, tick), (-1, 1)) for tick in own), *drawn]
        elif kind in ("histogram", "density"):
            counted = kind == "histogram" and _even(own)
            ticks = _round_numbers(0, high, 6, integer=counted)
            label = plot.y_label or ("Frequency" if counted else "Density")
            y = Axis(label, 0, ticks[-1] * 1.04, _labelled(ticks))
            if kind == "histogram":
                drawn = [*(Shape("grid", (x.low, x.high), (t, t)) for t in ticks[1:]), *drawn]
        else:
            y = _axis(plot.y_label, low, high)
        if kind == "residuals":
            drawn = [Shape("dashed", (x.low, x.high), (0, 0)), *drawn]
        panels.append(Panel(plot, tuple(drawn), x, y))
    return panels


def _shapes(plot: Plot, edges: Sequence[float]) -> list[Shape]:
    match plot.kind:
        case "box":
            least, q1, middle, q3, most = five_numbers(plot.x)
            return [
                _rectangle("line", q1, q3, -0.5, 0.5),
                Shape("line", (least, least, least, q1), (-0.3, 0.3, 0, 0)),
                Shape("line", (most, most, most, q3), (-0.3, 0.3, 0, 0)),
                Shape("heavy", (middle, middle), (-0.5, 0.5)),
            ]
        case "histogram":
            bars = enumerate(bar_heights(plot.x, edges))
            return [_rectangle("area", edges[i], edges[i + 1], 0, top) for i, top in bars if top]
        case "density":
            x, y = density(plot.x)
            return [Shape("area", [x[0], *x, x[-1]], [0, *y, 0])]
    shapes = [Shape("dots", plot.x, plot.y)]
    if plot.line:
        ends = (min(plot.x), max(plot.x))
        shapes.append(Shape("line", ends, [plot.line[0] + plot.line[1] * end for end in ends]))
    return shapes


def _rectangle(pen: Pen, left: float, right: float, bottom: float, top: float) -> Shape:
    return Shape(pen, (left, left, right, right, left), (bottom, top, top, bottom, bottom))


def _even(edges: Sequence[float]) -> bool:
    widths = np.diff(edges)
    return bool(np.allclose(widths, widths[0], rtol=1e-4, atol=0))


def _span(series: Sequence[Sequence[float] | Floats]) -> tuple[float, float]:
    """The least and greatest value, moved apart if they are too close to tell."""
    values = np.concatenate(series)
    low, high = float(values.min()), float(values.max())
    if high - low > 1e-13 * max(-low, high):
        return low, high
    return low - (abs(low) / 10 or 1), high + (abs(high) / 10 or 1)


def _axis(label: str, low: float, high: float, ticks: Sequence[float] = ()) -> Axis:
    margin = (high - low) / 20
    low, high = low - margin, high + margin
    ticks = ticks or [tick for tick in _round_numbers(low, high, 7) if low <= tick <= high]
    return Axis(label, low, high, _labelled(ticks))


def _round_numbers(low: float, high: float, bins: int, integer: bool = False) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten, from at most `low` to at least `high`."""
    unit = Fraction(10) ** floor(log10(high - low) - log10(bins))
    step = next(unit * times for times in (1, 2, 5, 10, 20) if unit * times * bins >= high - low)
    step = max(step, Fraction(1)) if integer else step
    first, last = (round(Fraction(end) / step, 9) for end in (low, high))  # 0.3 is 3 tenths
    return [float(step * count) for count in range(floor(first), ceil(last) + 1)]


def _labelled(ticks: Sequence[float]) -> tuple[tuple[float, str], ...]:
    """Each tick with its text, all with the fewest decimals that tell them truly."""
    step, largest = min(np.diff(ticks), default=1), max(map(abs, ticks))
    style = "f" if 1e-4 <= largest < 1e7 or step < largest / 1e3 else "e"
    for places in range(120):
        texts = [f"{t:z.{places}{style}}" if t or style == "f" else "0" for t in ticks]
        if np.allclose([float(text) for text in texts], ticks, rtol=0, atol=step / 500):
            break
    return tuple((t, text.replace("-", "−")) for t, text in zip(ticks, texts, strict=True))

"""Figures as SVG, PNG or PDF, and in words. What draws them is imported on first use."""

from collections.abc import Callable
from pathlib import Path

from psgen.errors import InputError
from psgen.files.atomic import write_atomically
from psgen.problems.content import Figure

_KINDS = {
    "scatter": "Scatter plot",
    "residuals": "Residual plot",
    "box": "Box plot",
    "histogram": "Histogram",
    "density": "Density plot",
}


def to_svg(figure: Figure) -> str:
    """An `<svg>` element, sized in points: 8 cm wide for one panel, 16 cm for several."""
    from psgen.render.plot_svg import svg

    return svg(figure)


def to_png(figure: Figure) -> bytes:
    from psgen.render.plot_pictures import png

    return png(figure)


def to_pdf(figure: Figure) -> bytes:
    from psgen.render.plot_pictures import pdf

    return pdf(figure)


_FORMATS: dict[str, Callable[[Figure], bytes | str]] = {
    ".svg": to_svg,
    ".png": to_png,
    ".pdf": to_pdf,
}


def save(figure: Figure, path: Path | str) -> None:
    """Write the figure in the format that the file's suffix names."""
    path = Path(path)
    if not (draw := _FORMATS.get(path.suffix.lower())):
        raise InputError(f"{path}: a plot's file name must end in .svg, .png or .pdf.")
    write_atomically(path, draw(figure))


def describe(figure: Figure) -> str:
    """Alt text. It tells of the axes, never of the pattern or the data's own extremes."""
    if figure.alt:
        return figure.alt
    from psgen.render.plot_shapes import lay_out

    sentences = []
    for panel in lay_out(figure):
        plot = panel.plot
        axes = [
            f"the {direction} axis{f' ({axis.label})' if axis.label else ''} "
            f"is marked from {axis.ticks[0][1]} to {axis.ticks[-1][1]}"
            for direction, axis in (("horizontal", panel.x), ("vertical", panel.y))
            if axis.ticks
        ]
        sentences.append(
            f"{f'{plot.title}: ' if plot.title else ''}{_KINDS[plot.kind]} of {len(plot.x):,} "
            f"{'point' if plot.y else 'value'}{'s' * (len(plot.x) > 1)}"
            f"{', with a straight line' if plot.line else ''}; {' and '.join(axes)}."
        )
    return " ".join(sentences)

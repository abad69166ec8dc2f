"""Figures as SVG, PNG or PDF, and in words. matplotlib is imported on first use."""

import re
from pathlib import Path

from psgen.errors import InputError
from psgen.files.atomic import write_atomically
from psgen.problems.content import Figure

FORMATS = ("svg", "png", "pdf")

_KINDS = {
    "scatter": "Scatter plot",
    "residuals": "Residual plot",
    "box": "Box plot",
    "histogram": "Histogram",
    "density": "Density plot",
}
# Group ids and the `*` style rule would clash with a page that holds the SVG inline.
_UNUSED = re.compile(
    r'<defs>.*?</defs>|<g id=[^>]*>|</g>| transform="rotate\(-0 [^">]*"', re.DOTALL
)


def to_svg(figure: Figure) -> str:
    """An `<svg>` element, sized in points: 8 cm wide for one panel, 16 cm for several."""
    document = _draw(figure, "svg").decode()
    return " ".join(_UNUSED.sub("", document[document.index("<svg") :]).split())


def to_png(figure: Figure) -> bytes:
    return _draw(figure, "png")


def save(figure: Figure, path: Path | str) -> None:
    """Write the figure in the format that the file's suffix names."""
    path = Path(path)
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in FORMATS:
        raise InputError(f"{path}: a plot's file name must end in .svg, .png or .pdf.")
    content = to_svg(figure).encode() if suffix == "svg" else _draw(figure, suffix)
    write_atomically(path, content)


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


def _draw(figure: Figure, file_format: str) -> bytes:
    from psgen.render.plot_canvas import draw
    from psgen.render.plot_shapes import lay_out

    return draw(lay_out(figure), file_format)

"""A figure as PNG or PDF, by matplotlib. Each text is an outline, which is made once and kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from threading import Lock
from typing import Any

import matplotlib.figure
import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

from psgen.problems.content import Figure
from psgen.render.plot_canvas import FONT, Canvas, Stroke, Text

DPI = 220

_SETTINGS: Any = {
    **{name: value for name, value in matplotlib.rcParamsDefault.items() if name != "backend"},
    "lines.scale_dashes": False,
    "path.simplify": False,
    "path.snap": False,
}
_LOCK = Lock()  # matplotlib's settings are global


def png(figure: Figure) -> bytes:
    """In one grey channel, which makes a smaller file than four, and sooner."""
    with _drawn(figure) as drawing:
        size = int(drawing.bbox.width), int(drawing.bbox.height)
        # Not through a canvas, whose pixels would wait for the garbage collector.
        drawing.draw(renderer := RendererAgg(*size, DPI))  # type: ignore[no-untyped-call]
    pixels = renderer.buffer_rgba()  # type: ignore[no-untyped-call]
    grey = Image.frombuffer("RGBA", size, pixels).getchannel("R")
    grey.save(file := BytesIO(), "png", dpi=(DPI, DPI))
    return file.getvalue()


def pdf(figure: Figure) -> bytes:
    with _drawn(figure) as drawing:
        metadata = dict.fromkeys(("Creator", "Producer", "CreationDate"))
        drawing.savefig(file := BytesIO(), format="pdf", metadata=metadata)
    return file.getvalue()


@contextmanager
def _drawn(figure: Figure) -> Iterator[matplotlib.figure.Figure]:
    canvas = Canvas(figure)
    with _LOCK, matplotlib.rc_context(_SETTINGS):
        drawing = matplotlib.figure.Figure((canvas.width / 72, canvas.height / 72), DPI)
        lettering = Path.make_compound_path(*map(_placed, canvas.texts))
        for patch in (*map(_patch, canvas.strokes), PathPatch(lettering, color="black", lw=0)):
            patch.set_transform(Affine2D().scale(1 / 72) + drawing.dpi_scale_trans)
            drawing.add_artist(patch)
        yield drawing


def _patch(stroke: Stroke) -> PathPatch:
    ink, lines = stroke
    codes = np.full(sum(map(len, lines)), Path.LINETO)
    codes[np.cumsum([0, *map(len, lines)])[:-1]] = Path.MOVETO
    return PathPatch(
        Path(np.concatenate(lines), codes),
        linewidth=ink.width,
        edgecolor=ink.colour,
        facecolor=ink.fill,
        linestyle=(0, ink.dashes or None),
        capstyle=ink.ends,
        joinstyle="round",
    )


def _placed(text: Text) -> Path:
    outline, width = _outline(text.text, text.size, text.bold)
    anchored = Affine2D().translate(-width if text.anchor == "end" else -width / 2, 0)
    return outline.transformed(anchored.rotate_deg(90 * text.turned).translate(text.x, text.y))


@lru_cache(maxsize=1024)
def _outline(text: str, size: float, bold: bool) -> tuple[Path, float]:
    """The letters, from the origin, and their width."""
    font = FontProperties(family=FONT, weight="bold" if bold else "normal", size=size)
    width, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
    return TextPath((0, 0), text.replace("$", r"\$"), prop=font), width

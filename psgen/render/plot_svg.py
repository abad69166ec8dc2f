"""A figure as SVG: bare paths and texts, with no style sheet or reference for a PDF to work out."""

from html import escape

from psgen.problems.content import Figure
from psgen.render.plot_canvas import FONT, Canvas, Stroke, Text


def svg(figure: Figure) -> str:
    canvas = Canvas(figure)
    width, height = canvas.width, canvas.height
    paths = "".join(_path(stroke, height) for stroke in canvas.strokes)
    texts = "".join(_text(text, height) for text in canvas.texts)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}" font-family="{FONT}, sans-serif" stroke-linejoin="round">'
        f'<rect width="{width}" height="{height}" fill="#fff"/>{paths}{texts}</svg>'
    )


def _path(stroke: Stroke, height: float) -> str:
    ink, lines = stroke
    corners = (" ".join(f"{x:.5g} {height - y:.5g}" for x, y in line.tolist()) for line in lines)
    dashes = f' stroke-dasharray="{" ".join(map(str, ink.dashes))}"' if ink.dashes else ""
    return (
        f'<path d="M{"M".join(corners)}" fill="{ink.fill}" stroke="{ink.colour}" '
        f'stroke-width="{ink.width}" stroke-linecap="{ink.ends}"{dashes}/>'
    )


def _text(text: Text, height: float) -> str:
    x, y = f"{text.x:g}", f"{height - text.y:g}"
    style = ' font-weight="bold"' * text.bold + f' transform="rotate(-90 {x} {y})"' * text.turned
    return (
        f'<text x="{x}" y="{y}" font-size="{text.size}" text-anchor="{text.anchor}"{style}>'
        f"{escape(text.text)}</text>"
    )

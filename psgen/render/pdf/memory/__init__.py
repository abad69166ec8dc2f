"""Lets WeasyPrint remember, from one document to the next, work that it would do again.

A class's sheets share nearly all their styles and sentences. WeasyPrint has no hook for this, so
a few of its functions are wrapped while a page is printed. Its version is pinned, and a test
compares the pages with those that it prints unaided.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

from weasyprint import css, draw, svg
from weasyprint.layout import block, inline, preferred

from psgen.render.pdf.memory.labels import Labels
from psgen.render.pdf.memory.paragraphs import Paragraphs
from psgen.render.pdf.memory.styles import Lengths, Styles
from psgen.render.pdf.memory.texts import Drawings, FirstLines

CAPACITY = 8000  # entries, after which it starts afresh

_one_at_a_time = Lock()


class Memory:
    """For one set of fonts. An entry that is found by a style's `id` keeps that style alive."""

    def __init__(self) -> None:
        self._stores = (Styles(), Lengths(), Paragraphs(), FirstLines(), Drawings(), Labels())

    @contextmanager
    def in_use(self) -> Iterator[None]:
        styles, lengths, paragraphs, first_lines, drawings, labels = self._stores
        with _one_at_a_time, ExitStack() as stack:
            if sum(map(len, self._stores)) > CAPACITY:
                for store in self._stores:
                    store.clear()
            for owner, name, wrapper in (
                (css.StyleFor, "set_computed_styles", lambda *a, **k: styles.compute(*a, **k)),
                (block, "resolve_percentages", lengths.resolve),
                (block, "iter_line_boxes", paragraphs.lines),
                (inline, "split_first_line", first_lines.split),
                (preferred, "split_first_line", first_lines.split),
                (draw, "draw_text", drawings.draw),
                (svg, "TAGS", svg.TAGS | {"text": labels.draw}),
            ):
                stack.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, wrapper)
            yield

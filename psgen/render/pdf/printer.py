"""HTML to PDF, through WeasyPrint.

WeasyPrint does not draw MathML. Each formula stands in the page as `<img src="maths:…">`, and
the image cache answers that address with an object that draws the formula as real text. So a
formula takes its size and colour from CSS, shrinks to fit its line, and keeps its reading order.
"""

import gc
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from psgen.render.pdf.pango import require_pango
from psgen.render.pdf.quiet import logging_untouched
from psgen.resources import TEMPLATES

SERIF, MONO = 'font-family: "psgen serif"', 'font-family: "psgen mono"'
FACES = {
    "STIXTwoText-Regular.ttf": SERIF,
    "STIXTwoText-Italic.ttf": f"{SERIF}; font-style: italic",
    "STIXTwoText-Bold.ttf": f"{SERIF}; font-weight: bold",
    "STIXTwoText-BoldItalic.ttf": f"{SERIF}; font-weight: bold; font-style: italic",
    "SourceCodePro-Regular.ttf": MONO,
    "SourceCodePro-Bold.ttf": f"{MONO}; font-weight: bold",
}


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A layout's many objects all live to its end, so looking for garbage among them is waste."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Printer:
    """Prints any number of pages with one stylesheet.

    `missing` gathers the characters that no font on this system could draw.
    """

    def __init__(self, css: str) -> None:
        require_pango()
        from weasyprint.urls import URLFetcher

        with logging_untouched():
            from psgen.render.pdf import images
        from psgen.render.pdf.memory import Memory

        self.missing: set[str] = set()
        self._css, self._images, self._memory = css, images, Memory()
        self._fetcher = URLFetcher(allowed_protocols={"data"})

    def maths(self, tex: str, display: bool, measure: float = 0) -> str:
        """The HTML that stands for a formula: an inline box, in display style if `display`.

        Given a `measure` in ems, it is a block that holds as many lines as it needs.
        """
        return self._images.placeholder(tex, display, measure)

    @_collector_paused()
    def write(self, html: str) -> bytes:
        """The PDF of a page, which can load nothing but `data:` addresses."""
        from psgen.render.pdf.parsing import Page
        from psgen.render.pdf.stretching import fill

        def finish(document: Any, pdf: Any) -> None:
            images.embed_font(pdf)
            _name_subsets(document, pdf)
            _deflate(pdf)

        images, page = self._images.Images(), Page(html, self._fetcher)
        with self._memory.in_use():
            document = page.render(self._fonts, stylesheets=[self._stylesheet], cache=images)
            for each in document.pages:
                fill(each._page_box)
            pdf: bytes = document.write_pdf(finisher=finish)
        self.missing.update(chr(code) for font in document.fonts.values() for code in font.missing)
        return pdf

    @cached_property
    def _fonts(self) -> Any:
        """Made by the process that prints: Pango's threads do not survive a fork."""
        from multiprocessing.util import Finalize

        from weasyprint.text.fonts import FontConfiguration

        fonts = FontConfiguration()
        # It keeps fonts in a temporary folder, which a worker process would leave behind.
        Finalize(self, fonts.__del__, exitpriority=0)
        return fonts

    @cached_property
    def _stylesheet(self) -> Any:
        from weasyprint import CSS

        CSS(string=_font_faces(), font_config=self._fonts)  # the only files that may be read
        rules = f"html {{ {SERIF}, serif }} {self._images.stylesheet()} {self._css}"
        return CSS(string=rules, font_config=self._fonts, url_fetcher=self._fetcher)


def _name_subsets(document: Any, pdf: Any) -> None:
    """Tag each font by its contents. WeasyPrint tags all subsets of a font alike, but once sheets
    are joined, the PDF standard wants different subsets to have different names."""
    from psgen.render.pdf.maths.embedding import subset_name

    names = {
        font.name: subset_name(font.name.decode().partition("+")[2], font.file_content)
        for font in document.fonts.values()
    }
    for item in pdf.objects:
        for key in ("BaseFont", "FontName"):
            if isinstance(item, dict) and item.get(key) in names:
                item[key] = names[item[key]].encode()


def _deflate(pdf: Any) -> None:
    """pydyf compresses at zlib's highest level, which takes thrice as long to save a few bytes."""
    for item in pdf.objects:
        if getattr(item, "compress", False):
            item.compress, item.extra["Filter"] = False, "/FlateDecode"
            data = item.data.partition(b"\nstream\n")[2].removesuffix(b"\nendstream")
            item.stream = [zlib.compress(data, 4)]


def _font_faces() -> str:
    return "".join(
        f'@font-face {{ src: url("{(TEMPLATES / "fonts" / name).as_uri()}"); {descriptors} }}'
        for name, descriptors in FACES.items()
    )

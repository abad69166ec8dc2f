"""HTML to PDF, through WeasyPrint.

WeasyPrint does not draw MathML. Each formula stands in the page as `<img src="maths:…">`, and
the image cache answers that address with an object that draws the formula as real text. So a
formula takes its size and colour from CSS, shrinks to fit its line, and keeps its reading order.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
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
        from multiprocessing.util import Finalize

        from weasyprint import CSS
        from weasyprint.text.fonts import FontConfiguration
        from weasyprint.urls import URLFetcher

        with logging_untouched():
            from psgen.render.pdf import images

        self._images = images
        self.missing: set[str] = set()
        self._fonts = FontConfiguration()
        # It keeps fonts in a temporary folder, which a worker process would leave behind.
        Finalize(self, self._fonts.__del__, exitpriority=0)
        self._fetcher = URLFetcher(allowed_protocols={"data"})
        self._stylesheets = [
            CSS(string=_font_rules() + images.stylesheet(), font_config=self._fonts),
            CSS(string=css, font_config=self._fonts, url_fetcher=self._fetcher),
        ]

    def maths(self, tex: str, display: bool) -> str:
        """The HTML that stands for a formula: an inline box, in display style if `display`."""
        return self._images.placeholder(tex, display)

    @_collector_paused()
    def write(self, html: str) -> bytes:
        """The PDF of a page, which can load nothing but `data:` addresses."""
        from weasyprint import HTML

        images = self._images.Images()
        page = HTML(string=html, url_fetcher=self._fetcher)
        document = page.render(self._fonts, stylesheets=self._stylesheets, cache=images)

        def finish(document: Any, pdf: Any) -> None:
            images.embed_font(pdf)
            _name_subsets(document, pdf)

        pdf: bytes = document.write_pdf(finisher=finish)
        self.missing.update(chr(code) for font in document.fonts.values() for code in font.missing)
        return pdf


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


def _font_rules() -> str:
    faces = "".join(
        f'@font-face {{ src: url("{(TEMPLATES / "fonts" / name).as_uri()}"); {descriptors} }}'
        for name, descriptors in FACES.items()
    )
    return f"{faces} html {{ {SERIF}, serif }}"

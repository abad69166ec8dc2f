"""Every file of a site, from its problems' stock of variants."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256

from psgen.marking.marks import Rules
from psgen.practice.course import topic_of
from psgen.quiz.key import Shelf
from psgen.render import embedding
from psgen.render.site.bundle import PYODIDE_CDN, python_archive
from psgen.render.site.layout import SitePages
from psgen.render.site.stock import Stock
from psgen.resources import TEMPLATES

_FONT = '@font-face { font-family: "psgen maths"; src: url(maths.woff2); font-display: swap }\n'


@dataclass(frozen=True)
class Site:
    title: str
    stocks: Sequence[Stock]
    shelf: Shelf
    rules: Rules
    homework: bool
    pyodide: dict[str, bytes]  # a copy to bundle; without one, it is loaded from its CDN

    def files(self) -> Iterator[tuple[str, bytes | str]]:
        """The front page comes last, so that it never leads to what is not yet there."""
        assets = self._assets()
        yield from ((f"assets/{name}", content) for name, content in assets.items())
        yield from ((f"pyodide/{name}", content) for name, content in self.pyodide.items())
        for stock in self.stocks:
            yield from ((file, svg) for file, (_, svg) in stock.figures.items())
        yield from self._pages(sha256(b"".join(assets.values())).hexdigest()[:12])

    def _assets(self) -> dict[str, bytes]:
        css = embedding.read("base.css", "screen.css", "site/site.css") + _FONT
        copied = [*sorted((TEMPLATES / "site").glob("*.js")), TEMPLATES / "site" / "icon.svg"]
        copied += (TEMPLATES / "maths" / name for name in ("maths.woff2", "OFL.txt"))
        made = {"site.css": css.encode(), "python.zip": python_archive(self._catalogue())}
        return made | {path.name: path.read_bytes() for path in copied}

    def _catalogue(self) -> str:
        """All that the tutor knows. A text that many problems read is kept once."""
        texts: dict[str, int] = {}
        lessons = {
            stock.lesson.id: {
                "files": {
                    name: texts.setdefault(text, len(texts))
                    for name, text in self.shelf.texts[stock.lesson.id].items()
                },
                "methods": stock.lesson.methods,
                "places": stock.lesson.places,
                "marks": stock.lesson.marks and str(stock.lesson.marks),
                "pages": [page.name for page in stock.pages],
            }
            for stock in self.stocks
        }
        catalogue = {
            "lessons": lessons,
            "texts": list(texts),
            "notation": self.shelf.notation,
            "credit": {status: str(share) for status, share in self.rules.credit.items()},
            "finished": self.rules.finished,
            "figures": {f: alt for s in self.stocks for f, (alt, _) in sorted(s.figures.items())},
        }
        return json.dumps(catalogue)

    def _pages(self, edition: str) -> Iterator[tuple[str, str]]:
        pages, stocks = SitePages({}), self.stocks
        topics: dict[str, list[Stock]] = {}
        for stock in stocks:
            topics.setdefault(topic_of(stock.lesson.id), []).append(stock)
        has_homework = self.homework and any(stock.fields for stock in stocks)

        def render(template: str, front: bool = False, **values: object) -> str:
            return pages.render(
                f"site/{template}.html",
                site=self.title,
                edition=edition,
                pyodide="../pyodide/" if self.pyodide else PYODIDE_CDN,
                has_homework=has_homework,
                first=stocks[0].pages[0].name,
                topics=topics,
                front=front,
                **values,
            )

        def variant(index: int, number: int, front: bool = False) -> str:
            stock, following = stocks[index], stocks[(index + 1) % len(stocks)]
            place = {"stock": stock, "number": number, "topic": topic_of(stock.lesson.id)}
            return render("problem", front, following=following, **place)

        for index, stock in enumerate(stocks):
            for number, page in enumerate(stock.pages):
                yield f"pages/{page.name}", variant(index, number)
        yield "pages/topics.html", render("topics")
        if has_homework:
            yield "pages/homework.html", render("homework")
        yield "index.html", variant(0, 0, front=True)

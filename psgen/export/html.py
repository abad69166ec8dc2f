"""An item's text as HTML that needs no stylesheet, with the files that it refers to."""

import re
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from html import escape
from urllib.parse import quote

from psgen.export.model import Blank, Item
from psgen.files.delimited import csv_text
from psgen.problems.content import Block, Content, Dataset, Figure
from psgen.render.markup import Typesetter
from psgen.render.mathml import check_tex
from psgen.render.plain import marks_text, printable
from psgen.render.shapes import by_shape
lazy from psgen.render.plots import describe, to_png

_LINE = re.compile(r'<span class="line">(.*?)</span>', re.DOTALL)
_DISPLAYED = re.compile(r'<math ([^>]*?) ?display="block"([^>]*)>(.*?)</math>', re.DOTALL)
_ALIGNED = re.compile(r'<(t[hd]) class="(\w+)">')
_PANEL_PIXELS = 360


class Dialect:
    """A system's own HTML, made from a page's."""

    def __init__(self, typesetter: Typesetter, adapt: Callable[[str], str], fit: str = "") -> None:
        def adapted(convert: Callable[[str], str]) -> Callable[[str], str]:
            return by_shape(lambda text: adapt(str(convert(text)).replace(' tabindex="0">', ">")))

        self.fit = fit  # the attribute that keeps an image within a narrow page
        self.block = adapted(typesetter.block)
        self.inline = adapted(typesetter.inline)
        self.line = adapted(typesetter.line)


def _tex(tex: str, display: bool) -> str:
    check_tex(tex)  # refuses links and macros, which MathJax would obey
    style = r"\displaystyle " * display
    return rf"\({style}{escape(tex, quote=False)}\)"


def _styled(html: str) -> str:
    html = _LINE.sub(r'<span style="display: block; margin: 0.6em 1.5em">\1</span>', html)
    html = _ALIGNED.sub(r'<\1 style="text-align: \2; padding: 0.2em 0.6em">', html)
    return html.replace("<table>", '<table border="1" style="border-collapse: collapse">')


def _strict(html: str) -> str:
    """QTI 2.1 has no `style` and no `start`; and a formula's pieces belong on one line."""
    html = _DISPLAYED.sub(r'<math \1\2><mstyle displaystyle="true">\3</mstyle></math>', html)
    return _LINE.sub(r"\1<br/>", re.sub(r'<ol start="\d+">', "<ol>", html))


WITH_TEX = Dialect(Typesetter(_tex), _styled, ' style="max-width: 100%"')
WITH_MATHML = Dialect(Typesetter(), _strict)


class Page:
    """Writes some of an item's text. `address` tells how it refers to a path in `files`."""

    def __init__(self, dialect: Dialect, address: Callable[[str], str]) -> None:
        self.dialect, self.address = dialect, address
        self.files: dict[str, bytes] = {}

    def question(self, item: Item, field: Callable[[int, Blank], str]) -> str:
        """`field` gives the place for the answer to a blank, which it is told the number of."""
        inline, number = self.dialect.inline, 0
        html = [f"<p><strong>{inline(item.title)}</strong></p>", self.content(item.body)]
        if item.earlier:
            html.append(
                "<p><em>For context only; do not answer these here. Other questions may have "
                "other numbers, so work from those above.</em></p><blockquote>"
            )
            html += [self._lettered(task.letter, task.text) for task in item.earlier]
            html.append("</blockquote>")
        rules = [task.blanks[0].instruction for task in item.tasks if task.blanks[0].bands]
        shared = min(rules, key=len) if len(rules) > 1 else ""
        if shared and all(rule.startswith(shared) for rule in rules):
            html.append(f"<p><em>{inline(shared)}</em></p>")
        else:
            shared = ""
        for task in item.tasks:
            first = task.blanks[0]
            how = f"{first.instruction.removeprefix(shared)} \\[{marks_text(task.marks)}\\]"
            if first.end and len(task.blanks) == 1:
                how = f"Give only the **{first.end} limit**. {how}"
            html.append(self._lettered(task.letter, task.text))
            html.append(f"<p><em>{inline(how.strip())}</em></p>")
            for blank in task.blanks:
                number += 1
                if (place := field(number, blank)) and blank.bands:
                    label = f"{blank.end.title()} limit" if blank.end else "Answer"
                    html.append(f"<p>{label}: {place}</p>")
                elif place:
                    html.append(f"<div>{place}</div>")
        return "".join(html)

    def solution(self, item: Item) -> str:
        html = [self._lettered(letter, (key,)) for letter, key in item.answers]
        html.append(self.rubric(item))
        for section in item.solution.sections:
            if section.title:
                html.append(f"<p><strong>{self.dialect.inline(section.title)}</strong></p>")
            for step in section.steps:
                html.append(self.content(step.text))
                html += [f"<div>{self.dialect.line(tex)}</div>" for tex in step.maths]
        return "".join(html)

    def rubric(self, item: Item) -> str:
        return "".join(
            f"<p><strong>{marks_text(marks)}:</strong> {self.dialect.inline(text)}</p>"
            for task in item.tasks
            for marks, text in task.rubric
        )

    def content(self, content: Content) -> str:
        return "".join(map(self._block, content))

    def _lettered(self, letter: str, content: Content) -> str:
        label, html = f"(<strong>{letter}</strong>) ", self.content(content)
        return f"<p>{label}{html[3:]}" if html.startswith("<p>") else f"<p>{label}</p>{html}"

    def _block(self, block: Block) -> str:
        if isinstance(block, str):
            return self.dialect.block(block)
        if isinstance(block, Dataset):
            name = block.file_name
            link = self._attach(csv_text([block.header, *block.rows]).encode(), name)
            return f'<p><a href="{link}">Download {escape(name)}</a> ({len(block.rows)} rows)</p>'
        png, alt = _picture(block)
        link = self._attach(png, f"plot-{sha256(png).hexdigest()[:8]}.png")
        size = f'width="{_PANEL_PIXELS * min(len(block.panels), 2)}"{self.dialect.fit}'
        return f'<p><img src="{link}" alt="{escape(printable(alt))}" {size}/></p>'

    def _attach(self, data: bytes, name: str) -> str:
        path = f"files/{sha256(data).hexdigest()[:16]}/{name}"
        self.files[path] = data
        return self.address(quote(path))


@lru_cache(32)  # a question's items share their figures
def _picture(figure: Figure) -> tuple[bytes, str]:
    return to_png(figure), describe(figure)

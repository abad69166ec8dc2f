"""Sheets and keys, as web pages or as pages for the PDF printer."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Literal, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from psgen.problems.content import Block, Content, Figure, Question, Solution
from psgen.render import embedding, plain, room, tables
from psgen.render.markup import PaperMaths, PaperTypesetter, Typesetter
from psgen.resources import TEMPLATES

_REMEMBERED = 128  # results of a macro: most parts are worded alike on every sheet


class Heading(NamedTuple):
    """Whose sheet it is. Without a name or an id, it has a blank to fill in."""

    quiz: str
    title: str
    instructions: str = ""  # Markdown
    name: str = ""
    student: str = ""  # the id
    group: str = ""
    sheet: str = ""  # the code


@dataclass(frozen=True, slots=True)
class Options:
    paper: Literal["A4", "Letter"] = "A4"
    large_type: bool = False


class Pages:
    """Makes self-contained web pages or, given a printer's `maths`, pages for that printer.

        printer = Printer(paper_css(options))
        printer.write(Pages(options, printer.maths).sheet(heading, questions))

    Keep one for a whole class: it compiles each template once.
    """

    def __init__(self, options: Options | None = None, maths: PaperMaths | None = None) -> None:
        options = options or Options()
        # What fits across a page in paper.css: characters of text and of data, and ems of maths.
        text_width, data_width, measure = (50, 56, 25) if options.large_type else (84, 100, 45)
        typesetter = PaperTypesetter(maths, text_width, measure) if maths else Typesetter()
        self.on_paper = maths is not None
        self._markdown = typesetter.block
        self._templates = Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals.update(
            options=options, on_paper=self.on_paper, assets=embedding.assets
        )
        self._templates.filters.update(
            markdown=typesetter.block,
            phrase=typesetter.inline,
            formula=typesetter.line,
            printable=plain.printable,
            marks=plain.marks_text,
            label=plain.part_label,
            instructions=plain.instructions,
            total=_total,
            remembered=lru_cache(_REMEMBERED),
            room=room.for_part,
            crowds=room.crowds,
            blocks=self._blocks,
            csv_address=embedding.csv_address,
            side_by_side=partial(tables.side_by_side, width=data_width),
        )

    def sheet(self, heading: Heading, questions: Sequence[Question], appendix: Content = ()) -> str:
        """What a student is handed. The appendix, such as a formula sheet, starts a new page."""
        return self.render("sheet.html", heading=heading, questions=questions, appendix=appendix)

    def key(
        self, heading: Heading, questions: Sequence[Question], solutions: Sequence[Solution]
    ) -> str:
        """Each question again, with its answers and working."""
        solved = list(zip(questions, solutions, strict=True))
        return self.render("key.html", heading=heading, questions=questions, solved=solved)

    def render(self, template: str, **values: object) -> str:
        """Any template, which can extend `page.html` and import `content.html`."""
        return self._templates.get_template(template).render(values)

    def _blocks(self, content: Content) -> Markup:
        blocks = list(map(self._block, content))
        return blocks[0] if len(blocks) == 1 else Markup("".join(blocks))

    def _block(self, block: Block) -> Markup:
        if isinstance(block, str):
            return self._markdown(block)
        if isinstance(block, Figure):
            return embedding.image(block)
        return Markup(self.render("dataset.html", data=block))


@cache
def web_pages(options: Options) -> Pages:
    """One for the process, and so for those forked from it."""
    return Pages(options)


def paper_css(options: Options | None = None) -> str:
    """The stylesheet to give the PDF printer."""
    paper = (options or Options()).paper
    sizes = f"@page {{ size: {paper} }} @page wide {{ size: {paper} landscape }}"
    return embedding.read("base.css", "paper.css") + sizes


def _total(questions: Sequence[Question]) -> Fraction:
    return sum((part.marks for question in questions for part in question.parts), Fraction())

"""Turns issued sheets into files. One `Press` is sent to each process of a build."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from psgen.errors import InputError, Undefined
from psgen.files.delimited import csv_text
from psgen.files.names import safe_name
from psgen.problems.answers import WrongAnswers, wrong_answers
from psgen.problems.content import Content, Dataset, Question
from psgen.problems.statement import question_of
from psgen.problems.variant import Variant
from psgen.problems.working import solution_of
from psgen.quiz.key import Key, Sheet
from psgen.render import marker
from psgen.render.marker_table import table_page
from psgen.render.pages import Heading, Options, Pages, paper_css, web_pages

if TYPE_CHECKING:
    from psgen.render.pdf import Printer


class Job(NamedTuple):
    sheet: Sheet
    known: Mapping[int, WrongAnswers]  # by position, for the questions that have just been drawn


class Pressed(NamedTuple):
    files: dict[str, bytes]  # by path in the build folder
    row: marker.Row
    missing: set[str]  # characters that no installed font has


class Medium:
    """HTML or PDF, in one size of type."""

    def __init__(self, format: str, options: Options) -> None:
        self.printer: Printer | None = None
        if format == "pdf":
            from psgen.render import pdf

            self.printer = pdf.Printer(paper_css(options))
        self.pages = Pages(options, self.printer.maths) if self.printer else web_pages(options)

    def file(self, html: str) -> bytes:
        return self.printer.write(html) if self.printer else html.encode()


@dataclass
class Press:
    key: Key  # its sheets are not needed
    formats: Sequence[str]
    options: Options
    instructions: str
    appendix: Content
    large_type: frozenset[str]  # student ids

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_media"}

    def medium(self, format: str, large: bool = False) -> Medium:
        if (format, large) not in self._media:
            self._media[format, large] = Medium(format, replace(self.options, large_type=large))
        return self._media[format, large]

    def __call__(self, job: Job) -> Pressed:
        sheet, known = job
        key, variants = self.key, self.key.variants(sheet)
        questions = [question_of(variant, key.policy.finished) for variant in variants]
        solutions = [
            solution_of(v, t.methods) for v, t in zip(variants, key.questions, strict=True)
        ]
        heading, stem = self._heading(sheet), file_stem(sheet)
        files = {
            f"data/{stem}/{d.file_name}": csv_text([d.header, *d.rows]).encode()
            for d in _datasets(questions)
        }
        try:
            for format in self.formats:
                usual = self.medium(format)
                media = {"students": usual}
                if sheet.student in self.large_type:
                    media["large-type"] = self.medium(format, large=True)
                for folder, medium in media.items():
                    page = medium.pages.sheet(heading, questions, self.appendix)
                    files[f"{folder}/{stem}.{format}"] = medium.file(page)
                page = usual.pages.key(heading, questions, solutions)
                files[f"instructor/{stem}-key.{format}"] = usual.file(page)
        except InputError as error:
            raise InputError(
                f"sheet {sheet.sheet}: {error} `psgen check` finds its problem."
            ) from None
        entries = [
            marker.entries(solution.answers, known.get(index) or wrong_answers(variant))
            for index, (variant, solution) in enumerate(zip(variants, solutions, strict=True))
        ]
        missing = {
            c for medium in self._media.values() if medium.printer for c in medium.printer.missing
        }
        return Pressed(files, marker.Row(sheet.sheet, sheet.student, sheet.name, entries), missing)

    def marker_table(self, format: str, rows: Sequence[marker.Row]) -> bytes:
        medium = self.medium(format)
        return medium.file(table_page(medium.pages, self.key.title, rows))

    @cached_property
    def _media(self) -> dict[tuple[str, bool], Medium]:
        return {}

    def _heading(self, sheet: Sheet) -> Heading:
        detail = f"version {sheet.student}" if sheet.kind == "version" else sheet.sitting
        title = f"{self.key.title} ({detail})" if detail else self.key.title
        student = sheet.student if sheet.kind == "named" else ""
        return Heading(
            self.key.quiz, title, self.instructions, sheet.name, student, sheet.group, sheet.sheet
        )


def rehearse(
    samples: Sequence[Variant], methods: Sequence[str], formats: Sequence[str], options: Options
) -> None:
    """A first sheet takes ten times as long as the rest. Laying out one to throw away spares that
    for each process forked later. Any fault in it will come again, on a real sheet."""
    with suppress(InputError, Undefined):
        questions = list(map(question_of, samples))
        solutions = [solution_of(variant, methods) for variant in samples]
        answers = (solution.answers for solution in solutions)
        entries = list(map(marker.entries, answers, map(wrong_answers, samples)))
        for pages in (Medium(format, options).pages for format in formats):
            pages.sheet(Heading("", ""), questions)
            pages.key(Heading("", ""), questions, solutions)
            table_page(pages, "", [marker.Row("", "", "", entries)])


def file_stem(sheet: Sheet) -> str:
    if sheet.kind == "version":
        return f"version-{sheet.student}"
    return "~".join(safe_name(text) for text in (sheet.student, sheet.sitting) if text)


def _datasets(questions: Sequence[Question]) -> Iterator[Dataset]:
    for question in questions:
        blocks = (*question.body, *(block for part in question.parts for block in part.text))
        yield from (
            replace(b, file_name=safe_name(b.file_name)) for b in blocks if isinstance(b, Dataset)
        )

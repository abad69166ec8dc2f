"""What a marker needs: each sheet's answers and telltale wrong values, and a sheet to fill in."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from psgen.files.delimited import csv_text
from psgen.problems.answers import WrongAnswers
from psgen.problems.content import Answer
from psgen.quiz.key import Key, Sheet
from psgen.render.terminal import to_text


class Entry(NamedTuple):
    """One part on one sheet, in plain text."""

    name: str
    answer: str
    wrong: dict[str, str]  # each telltale value, with its mistake's short name


class Row(NamedTuple):
    sheet: str
    student: str
    name: str
    questions: list[list[Entry]]


def entries(answers: Sequence[Answer], telltales: WrongAnswers) -> list[Entry]:
    return [
        Entry(answer.name, answer.brief or "by rubric", {v: _plain(m) for v, m in wrong.items()})
        for answer, wrong in zip(answers, telltales, strict=True)
    ]


def table_csv(rows: Sequence[Row]) -> str:
    def cells(row: Row) -> Iterator[tuple[str, str]]:
        for number, question in enumerate(row.questions, 1):
            for entry in question:
                yield f"{number} {entry.name} key", entry.answer
                wrong = "; ".join(f"{value}: {name}" for value, name in entry.wrong.items())
                yield from [(f"{number} {entry.name} telltales", wrong)] if wrong else []

    filled = [dict(cells(row)) for row in rows]
    header = sorted(
        dict.fromkeys(h for each in filled for h in each), key=lambda h: int(h.split()[0])
    )
    body = ([*row[:3], *map(each.get, header)] for row, each in zip(rows, filled, strict=True))
    return csv_text([["sheet", "student", "name", *header], *body])


def blank_responses(key: Key, sheets: Sequence[Sheet]) -> str:
    """A row for each sheet, and a column for each part that any sheet has."""
    columns = [
        f"{number} {part.name}{' marks' * part.written}"
        for number in range(1, len(key.questions) + 1)
        for id in dict.fromkeys(sheet.questions[number - 1].problem for sheet in sheets)
        for part in key.shelf.load(id).parts
    ]
    header = list(dict.fromkeys(columns))
    rows = ([s.student * (s.kind == "named"), s.name, s.sheet, *[""] * len(header)] for s in sheets)
    return csv_text([["student", "name", "sheet", *header], *rows])


_plain = lru_cache(maxsize=1024)(to_text)

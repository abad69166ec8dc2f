"""The marker's table: a line for each sheet, with its answers and likeliest wrong values."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import inf

from psgen.render.marker import Entry, Row
from psgen.render.pages import Heading, Pages
from psgen.render.plain import part_label

ROWS_ON_A_PAGE = 40
_MISTAKES_SHOWN = 3  # for each part
_PAGE_WIDTH, _NAME_WIDTH, _GAP = 160, 22, 2  # in characters


@dataclass
class Column:
    head: str
    cells: Sequence[str]
    mistake: str = ""  # whose values these are

    @cached_property
    def width(self) -> int:
        return max(map(len, (self.head, *self.cells))) + _GAP


@dataclass
class Table:
    """Some parts of one question, on the sheets that have the same parts."""

    number: int
    who: list[Column]
    names: list[str]
    answers: list[Column]
    wrong: list[Column]

    @property
    def width(self) -> int:
        return sum(column.width for column in self.who + self.answers + self.wrong) + _NAME_WIDTH

    def lines(self) -> list[tuple[str, str]]:
        """For a fixed-width font, which prints many times quicker than cells: the heads and then
        each sheet, as a bold half and a plain half. A name, in whatever script, comes last."""
        names = (n if len(n) <= _NAME_WIDTH else f"{n[: _NAME_WIDTH - 1]}…" for n in self.names)
        plain = zip(_aligned(self.wrong, len(self.names)), ("Name", *names), strict=True)
        bold = _aligned(self.who + self.answers, len(self.names))
        return [(a, f"{b}  \u200e{name}") for a, (b, name) in zip(bold, plain, strict=True)]


def table_page(pages: Pages, title: str, rows: Sequence[Row]) -> str:
    width = _PAGE_WIDTH if pages.on_paper else inf
    tables = [
        table
        for index in range(len(rows[0].questions))
        for alike in _alike(rows, index)
        for table in _tables(alike, index, width)
    ]
    return pages.render("marker.html", heading=Heading("", title), tables=tables)


def _alike(rows: Sequence[Row], index: int) -> list[list[Row]]:
    """A question that picks among problems has other parts on other sheets."""
    groups: dict[tuple[str, ...], list[Row]] = {}
    for row in rows:
        groups.setdefault(tuple(entry.name for entry in row.questions[index]), []).append(row)
    return list(groups.values())


def _tables(rows: list[Row], index: int, width: float) -> list[Table]:
    """The question's table, continued in further ones where it is too wide."""
    who = [Column("Sheet", [r.sheet for r in rows]), Column("Student", [r.student for r in rows])]
    names, numbers = [" ".join(row.name.split()) for row in rows], count(1)
    tables = [Table(index + 1, who, names, [], [])]
    for position, entries in enumerate(zip(*(row.questions[index] for row in rows), strict=True)):
        label = part_label(position)
        answers = Column(label, [entry.answer for entry in entries])
        wrong = list(_wrong(entries, label, numbers))
        if (
            tables[-1].answers
            and tables[-1].width + sum(c.width for c in (answers, *wrong)) > width
        ):
            tables.append(Table(index + 1, who, names, [], []))
        tables[-1].answers.append(answers)
        tables[-1].wrong += wrong
        while tables[-1].wrong and tables[-1].width > width:  # as long formulas can make it
            tables[-1].wrong.pop()
    return tables


def _wrong(entries: Sequence[Entry], label: str, numbers: Iterator[int]) -> Iterator[Column]:
    """The first value of each of the mistakes that show on the most sheets."""
    values = [{name: value for value, name in reversed(each.wrong.items())} for each in entries]
    seen = Counter(name for each in entries for name in dict.fromkeys(each.wrong.values()))
    for name, _ in seen.most_common(_MISTAKES_SHOWN):
        yield Column(f"{label}{next(numbers)}", [each.get(name, "") for each in values], name)


def _aligned(columns: list[Column], rows: int) -> list[str]:
    lines = [""] * (rows + 1)
    for column in columns:
        width, cells = column.width, (column.head, *column.cells)
        lines = [line + cell.rjust(width) for line, cell in zip(lines, cells, strict=True)]
    return lines

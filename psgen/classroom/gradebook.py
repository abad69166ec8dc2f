"""Fill in the instructor's own gradebook download, ready to upload."""

import re
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Literal, NamedTuple

from psgen.classroom.gradebook_formats import BLACKBOARD, CANVAS, Lms, find_column, recognise
from psgen.classroom.gradebook_rows import pair_rows
from psgen.classroom.results import figure, state_text
from psgen.errors import InputError
from psgen.expressions.display import fixed
from psgen.files.columns import read_number
from psgen.files.delimited import csv_text
from psgen.files.tables import Row, Table
from psgen.quiz.roster import Student, plain, read_roster_table

type Mark = Fraction | Literal["absent", "excused", "unmarked"]


class Upload(NamedTuple):
    name: str
    data: bytes
    notes: list[str]  # for the instructor to read before uploading


def fill_gradebook(
    path: str | Path,
    marks: Mapping[Student, Mark],
    out_of: Fraction | int,
    title: str,
    *,
    column: str = "",
    points: Fraction | int | None = None,
) -> Upload:
    """The download's identity columns and the quiz's column, with the marks in it.

    The column is the one named `column`, or else the one named like `title`, which is added if
    need be. Marks are scaled to `points`, by default what the download says the column is worth.
    Students with no mark to send are left out, so that the LMS keeps whatever it has for them.
    """
    table = read_roster_table(path)
    lms = recognise(table.name, table.header)
    if out_of <= 0:
        raise InputError(f"{path}: the quiz is worth no marks, so there are none to upload.")
    notes: list[str] = []
    index = find_column(table, lms, column or title, must_exist=bool(column) or not lms.new_item)
    heading = lms.new_item.format(title=title) if index is None else table.header[index]
    if index is None:
        points = points or out_of
        notes.append(f"`{heading}` is a new column. Make it worth {figure(points)}.")
    else:
        points = points or _points(table, lms, index) or _assume_points(table, index, out_of, notes)
    if points != out_of:
        notes.append(f"Marks out of {figure(out_of)} are scaled to {figure(points)}.")
    decimal_mark = _decimal_mark(table)

    def number(value: Fraction | int) -> str:
        return fixed(value, 2).replace(".", decimal_mark)

    filled = [(row, number(points)) for row in _points_rows(table) if lms is CANVAS]
    pairs, not_listed, not_in_quiz = pair_rows(table, marks)
    notes += [f"{_who(student)} is not in the gradebook." for student in not_listed]
    notes += [f"{_who(student)} is in the gradebook only." for student in not_in_quiz]
    for row, student in pairs:
        mark, old = marks[student], "" if index is None else row.cells[index]
        if mark == "excused" and lms.excused:
            filled.append((row, lms.excused))
        elif mark == "excused":
            notes.append(f"{_who(student)} is excused. Set that in {lms.name} by hand.")
        elif isinstance(mark, str):
            notes.append(f"{_who(student)} is {state_text(mark)}, and is left as in {lms.name}.")
        elif old.upper() == "EX":
            notes.append(f"{_who(student)} has a mark, but stays excused as in {lms.name}.")
        else:
            new = number(Fraction(mark) * points / out_of)
            if read_number(old, decimal_mark) not in (None, read_number(new, decimal_mark)):
                notes.append(f"{_who(student)} changes from {old} to {new}.")
            filled.append((row, new))
    name = f"{Path(path).stem}-upload.{'xls' if _is_tabbed(table, lms) else 'csv'}"
    return Upload(name, _write(table, lms, heading, filled), [*notes, lms.upload])


def _points_rows(table: Table) -> list[Row]:
    return [row for row in table.rows if "pointspossible" in map(plain, row.cells)]


def _points(table: Table, lms: Lms, index: int) -> Fraction | int | None:
    item = lms.match_item(table.header[index])
    stated = item and item.groupdict().get("points")
    text = stated or next((row.cells[index] for row in _points_rows(table)), "")
    return read_number(text, "," if re.search(r",\d\d?$", text) else ".")


def _assume_points(
    table: Table, index: int, out_of: Fraction | int, notes: list[str]
) -> Fraction | int:
    """Moodle does not say what a column is worth, but the marks in it may rule out `out_of`."""
    heading, decimal_mark = table.header[index], _decimal_mark(table)
    for row in table.rows:
        if (read_number(row.cells[index], decimal_mark) or 0) > out_of:
            raise InputError(
                f"{table.place(row)}: `{heading}` holds {row.cells[index]}, but the quiz is out "
                f"of {figure(out_of)}. Say how many points the column is worth, with --points."
            )
    notes.append(f"`{heading}` is taken to be worth {figure(out_of)}. Check that before uploading.")
    return out_of


def _decimal_mark(table: Table) -> str:
    cells = (cell for row in table.rows for cell in row.cells)
    return "," if any(re.fullmatch(r"\d+,\d\d?", cell) for cell in cells) else "."


def _write(table: Table, lms: Lms, heading: str, filled: list[tuple[Row, str]]) -> bytes:
    """Other assignments are left out, so that an old download cannot revert them."""
    names = [plain(name) for name in table.header]
    last = [i for i, name in enumerate(names) if name and name == lms.closing]
    first = [i for i, n in enumerate(names) if n in lms.identity | lms.signature and i not in last]
    lines = [
        [*(cells[i] for i in first), mark, *(cells[i] for i in last)]
        for cells, mark in [(table.header, heading), *((row.cells, mark) for row, mark in filled)]
    ]
    text = csv_text(lines, table.delimiter or ",", guard_dates=False).removeprefix("\ufeff")
    return text.encode("utf-16" if _is_tabbed(table, lms) else "utf-8")


def _is_tabbed(table: Table, lms: Lms) -> bool:
    return lms is BLACKBOARD and table.delimiter == "\t"


def _who(student: Student) -> str:
    return f"{student.name} ({student.id})" if student.name else student.id

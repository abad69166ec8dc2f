"""Fill in the instructor's own gradebook download, ready to upload."""

import re
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Literal, NamedTuple

from psgen.classroom.gradebook_formats import BLACKBOARD, CANVAS, MOODLE, Lms, recognise
from psgen.classroom.gradebook_rows import pair_rows
from psgen.errors import InputError, suggest
from psgen.expressions.display import fixed
from psgen.files.columns import read_number
from psgen.files.delimited import csv_text
from psgen.files.tables import Row, Table
from psgen.quiz.roster import Student, plain, read_roster_table

Mark = Fraction | Literal["absent", "excused", "unmarked"]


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
    index = _find_column(table, lms, column or title, must_exist=bool(column) or not lms.new_item)
    heading = lms.new_item.format(title=title) if index is None else table.header[index]
    if points is None and index is not None:
        points = _points(table, lms, index)
    if index is None:
        notes.append(f"`{heading}` is a new column. Make it worth {_plain(points or out_of)}.")
    elif not points:
        notes.append(
            f"The download does not say what `{heading}` is worth. Check that it is {_plain(out_of)}."
        )
    elif points != out_of:
        notes.append(f"Marks out of {_plain(out_of)} are scaled to {_plain(points)}.")
    points = points or out_of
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
            notes.append(f"{_who(student)} is {mark}, and is left as in {lms.name}.")
        elif old.upper() == "EX":
            notes.append(f"{_who(student)} has a mark, but stays excused as in {lms.name}.")
        else:
            new = number(Fraction(mark) * points / out_of)
            if read_number(old, decimal_mark) not in (None, read_number(new, decimal_mark)):
                notes.append(f"{_who(student)} changes from {old} to {new}.")
            filled.append((row, new))
    name = f"{Path(path).stem}-upload.{'xls' if _is_tabbed(table, lms) else 'csv'}"
    return Upload(name, _write(table, lms, heading, filled), [*notes, lms.upload])


def _find_column(table: Table, lms: Lms, wanted: str, must_exist: bool) -> int | None:
    items = {i: match for i, name in enumerate(table.header) if (match := lms.match_item(name))}
    found = [i for i in items if _same(table.header[i], wanted)] or [
        i
        for i, item in items.items()
        # Moodle puts the activity's kind first, and a title may hold a colon of its own.
        if any(_same(t, wanted) for t in (item["title"], item.string[: item.end("title")]))
        and (lms is not MOODLE or item["kind"].lower() == "real")
    ]
    if len(found) > 1:
        names = " and ".join(f"`{table.header[i]}`" for i in found)
        raise InputError(f"{table.name}: {names} both fit `{wanted}`. Name the column in full.")
    if not found and must_exist:
        titles = suggest(wanted, (item["title"] for item in items.values()))
        raise InputError(
            f"{table.name}: there is no column `{wanted}`. Create it in {lms.name} and download "
            f"the gradebook again, or name another. {titles}".strip()
        )
    if found and (items[found[0]].groupdict().get("kind") or "").lower() not in (
        "",
        "real",
        "score",
    ):
        raise InputError(
            f"{table.name}: `{table.header[found[0]]}` does not show points. "
            f"Make {lms.name} show it as a score, and download the gradebook again."
        )
    return found[0] if found else None


def _same(first: str, second: str) -> bool:
    """Alike but for case and punctuation: `Quiz 1.1` is `quiz1-1`, and is not `Quiz 11`."""
    words = [re.findall(r"\d+|[^\W\d_]+", text.casefold()) for text in (first, second)]
    return words[0] == words[1]


def _points_rows(table: Table) -> list[Row]:
    return [row for row in table.rows if plain(row.cells[0] or row.cells[1]) == "pointspossible"]


def _points(table: Table, lms: Lms, index: int) -> Fraction | int | None:
    item = lms.match_item(table.header[index])
    stated = item and item.groupdict().get("points")
    text = stated or next((row.cells[index] for row in _points_rows(table)), "")
    return read_number(text, "," if re.search(r",\d\d?$", text) else ".")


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


def _plain(value: Fraction | int) -> str:
    return fixed(value, 2).rstrip("0").rstrip(".")

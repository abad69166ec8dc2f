"""Read a class list, as an LMS exports it or as someone types it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from psgen.errors import InputError, suggest
from psgen.files.tables import Row, Table, read_table

# Headers without case, spaces or punctuation, the preferred one first.
_NUMBERS = """sisuserid orgdefinedid studentid idnumber studentnumber studentno studentnum
    studentidnumber sid matriculationnumber matricnumber matricno candidatenumber rollnumber rollno
    registrationnumber id userid"""
_LOGINS = "sisloginid username loginid login netid"
HEADERS = {
    "id": f"{_NUMBERS} {_LOGINS} integrationid".split(),
    "name": ["name", "fullname", "studentname", "student"],
    "first": ["firstname", "givenname", "givennames", "forename", "first"],
    "last": ["lastname", "surname", "familyname", "last"],
    "email": ["email", "emailaddress", "studentemail", "mail"],
    "group": ["group", "groups", "tutorial", "tutorialgroup", "lab", "section", "sections"],
}


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    email: str = ""
    group: str = ""
    aliases: tuple[str, ...] = ()  # the LMS's other identifiers, such as a login


def plain(header: str) -> str:
    """A header as it is compared: `Student_ID` and `student id` both give `studentid`."""
    return re.sub(r"[\W_]", "", normalize("NFKC", header).casefold())


def clean_id(cell: str) -> str:
    """An id without the `#` that Brightspace puts before it, or the `.0` of a numeric column."""
    return re.sub(r"^(\d+)\.0$", r"\1", cell.removeprefix("#"))


def find_columns(header: Sequence[str], columns: Mapping[str, str] = {}) -> dict[str, list[int]]:
    """The columns that hold each field of HEADERS, the preferred one first."""
    names = [plain(name) for name in header]
    wanted = HEADERS | {field: [plain(name)] for field, name in columns.items()}
    found = {
        field: [i for word in words for i, name in enumerate(names) if name == word]
        for field, words in wanted.items()
    }
    if not found["id"] and "student" in names and (found["name"][1:] or found["last"]):
        found["id"] = [found["name"].pop()]  # `student` beside a name is the id
    return found


def read_roster(path: str | Path, columns: Mapping[str, str] = {}) -> list[Student]:
    """The students in the file's order. `columns` names headers, as in {"id": "Matrikel"}."""
    for field in columns:
        if field not in HEADERS:
            raise InputError(f"{path}: `{field}` is not a roster field. {suggest(field, HEADERS)}")
    table = read_roster_table(path, columns)
    students: dict[str, tuple[Row, Student]] = {}
    for row, student in students_in(table, columns):
        if not student.id:
            raise InputError(
                f"{table.place(row)}: `{student.name or next(filter(None, row.cells))}` has no "
                "id. Fill it in, or delete the row if it is not a student."
            )
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id, re.IGNORECASE):
            raise InputError(
                f"{table.place(row)}: a spreadsheet has rounded the id to `{student.id}`. "
                "Download the roster again, or format its ids as text."
            )
        first, _ = students.setdefault(student.id.casefold(), (row, student))
        if first is not row:
            raise InputError(
                f"{table.place(row)}: the id `{student.id}` is also on line {first.line}. "
                "Give each student one row and an id of their own."
            )
    if not students:
        raise InputError(f"{path}: the roster has no students. Add a row for each.")
    return [student for _, student in students.values()]


def read_roster_table(path: str | Path, columns: Mapping[str, str] = {}) -> Table:
    """The table of a roster or a gradebook."""

    def is_header(cells: Sequence[str]) -> bool:
        if any("@" in cell for cell in cells):  # "Email: …" in a title
            return False
        found = find_columns(cells, columns)
        return bool(found["id"] or found["email"]) and all(found[field] for field in columns)

    named = " and ".join(f"`{name}`" for name in columns.values())
    usual = "with an `id`, `Student ID`, `Username` or `Email` column"
    return read_table(path, is_header, wanted=f"with {named}" if named else usual)


def students_in(table: Table, columns: Mapping[str, str] = {}) -> Iterator[tuple[Row, Student]]:
    """Each row that stands for a student. The id is empty where the row gives none."""
    found = find_columns(table.header, columns)
    for indexes in found.values():
        if len({plain(table.header[i]) for i in indexes}) < len(indexes):
            twice = table.header[indexes[0]]
            raise InputError(f"{table.name}: two columns are named like `{twice}`. Rename one.")
    # Moodle leaves its ID number empty unless the site fills it in.
    email_will_do = all(plain(table.header[i]) == "idnumber" for i in found["id"])
    for row in table.rows:
        cells = {
            field: [" ".join(row.cells[i].split()) for i in indexes if row.cells[i]]
            for field, indexes in found.items()
        }
        one = {field: next(iter(values), "") for field, values in cells.items()}
        name = f"{one['first']} {one['last']}".strip()
        name = name if one["first"] and one["last"] else one["name"] or name
        ids = list(filter(None, map(clean_id, cells["id"])))
        if not _is_filler(row, name, ids):
            id_, *aliases = dict.fromkeys(ids or [one["email"] if email_will_do else ""])
            yield row, Student(id_, name, one["email"], one["group"], tuple(aliases))


def _is_filler(row: Row, name: str, ids: list[str]) -> bool:
    """A row of totals, Canvas's settings and test student, or Blackboard's preview user."""
    if len(ids) + bool(name) == 1 and plain(name or ids[0]) in ("total", "average", "mean"):
        return True
    if not ids:
        return any(plain(c) in ("pointspossible", "manualposting", "muted") for c in row.cells)
    if plain(name) in ("studenttest", "teststudent"):
        return any(re.fullmatch(r"[0-9a-f]{32,}", each) for each in ids)
    return any(each.endswith("_previewuser") for each in ids)

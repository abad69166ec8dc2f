"""A graded class as CSV files."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from psgen.classroom.analysis import Item
from psgen.classroom.changes import Change, Record
from psgen.classroom.results import Grades, Part, Standing, figure, state_text
from psgen.files.delimited import Cell, csv_text
from psgen.marking.marks import STATUSES
from psgen.render.grades import plain_text


def marks_csv(grades: Grades) -> str:
    """`marks` is empty unless the student is marked, so that only a real zero is one."""
    parts = (part for s in grades.standings if s.result for part in s.result.parts)
    labels = list(dict.fromkeys(p.label for p in sorted(parts, key=lambda p: p.question)))
    header = ["student", "name", "group", "sheet", "status", "marks", "out of", "to review", "note"]
    rows = (list(_cells(standing, labels)) for standing in grades.standings)
    # With the word first, no reader takes these columns for a response sheet's.
    return csv_text([[*header, *(f"marks {label}" for label in labels)], *rows])


def _cells(standing: Standing, labels: list[str]) -> Iterator[Cell]:
    student, state, result, note = standing
    parts = {part.label: part for part in result.parts} if result else {}
    sheet = result.sheet.sheet if result and result.sheet else ""
    yield from (standing.label, student.name, student.group, sheet, state_text(state))
    yield _number(result.marks) if result and state == "marked" else None
    yield _number(result.out_of) if result else None
    yield sum(bool(part.review) for part in parts.values()) or None
    yield note or (result.total[1] if result and result.total else "")
    for part in map(parts.get, labels):
        yield _number(part.marks) if part and part.out_of and not part.is_pending else None


def _number(marks: Fraction) -> Decimal:
    return Decimal(figure(marks))


def review_csv(grades: Grades) -> str:
    names = {student.id: student.name for student, *_ in grades.standings if student.id}
    rows = [
        [student, names.get(student), part, typed, reason, source]
        for source, reason, student, part, typed in grades.review
    ]
    return csv_text([["student", "name", "part", "typed", "why", "source"], *rows])


def parts_csv(items: Sequence[Item]) -> str:
    statuses = [*(status for status in STATUSES if status != "unmarked"), "by-hand"]
    header = ["question", "problem", "part", "sat", "mean score", "discrimination"]
    rows: list[list[Cell]] = [
        [
            *item[:3],
            item.sat,
            f"{item.score:.3f}",
            None if item.discrimination is None else f"{item.discrimination:.3f}",
            *(item.statuses[status] for status in statuses),
            "; ".join(f"{count} × {plain_text(name)}" for name, count in item.mistakes),
        ]
        for item in items
    ]
    return csv_text([[*header, *statuses, "mistakes"], *rows])


def changes_csv(changes: Sequence[Change]) -> str:
    return csv_text([Change._fields, *changes])


def records(grades: Grades) -> dict[str, Record]:
    """Each student's marks, as the list of changes words them."""
    found = {}
    for student, state, result, _ in grades.standings:
        total = state_text(state)
        if result and state == "marked":
            total = f"{figure(result.marks)} of {figure(result.out_of)}"
        parts = {part.label: _worded(part) for part in result.parts} if result else {}
        found[student.id or student.name] = Record(student.name, total, parts)
    return found


def _worded(part: Part) -> str:
    return "dropped" if not part.out_of else "unmarked" if part.is_pending else figure(part.marks)

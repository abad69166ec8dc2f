"""Read response sheets: Google Forms, Microsoft Forms, Moodle and psgen's own."""

import re
from collections.abc import Sequence
from fractions import Fraction

from psgen.classroom.response_columns import Layout, is_response_header, read_layout
from psgen.classroom.results import Concern
from psgen.classroom.submission import Answer, Batch, PartKey, Submission, read_mark
from psgen.classroom.times import When, plain_date, read_times
from psgen.errors import InputError
from psgen.files.columns import read_number
from psgen.files.tables import read_table
from psgen.quiz.roster import clean_id, plain

_WANTED = "with a `student`, `email` or `sheet` column and answer columns such as `1 b0`"


def read_response_sheet(name: str, data: bytes, batch: Batch) -> None:
    """Add the sheet's rows to the batch."""
    table = read_table((name, data), is_response_header, wanted=_WANTED, allow_ragged=True)
    layout = read_layout(name, table.header)
    if not table.rows and not table.ragged:
        batch.skipped.append(Concern(name, "it has no rows below its header."))
    rejects = [(row, table.why_ragged(row)) for row in table.ragged]
    times = read_times([_detail(row.cells, layout, "time") for row in table.rows])
    for row, time in zip(table.rows, times, strict=True):
        try:
            submission = _submission(table.place(row), row.cells, layout, time)
        except InputError as error:
            rejects.append((row, str(error)))
            continue
        if time or layout.responses or submission.marks or _has_answer(row.cells, layout):
            batch.submissions.append(submission)
        else:  # a row prepared for a student who did not come is not a paper worth zero
            batch.skipped.append(Concern(submission.source, "nothing is filled in."))
    batch.rejects += [Concern(table.place(row), reason) for row, reason in sorted(rejects)]


def _submission(source: str, cells: Sequence[str], layout: Layout, time: When | None) -> Submission:
    student, sheet = _detail(cells, layout, "student"), _detail(cells, layout, "sheet")
    # An id column may hold an address, and Microsoft's address may read "anonymous".
    addresses = (cells[i] for i in layout.details["email"] + layout.details["student"])
    email = next((address for address in addresses if "@" in address), "")
    if not (student or sheet or email):
        raise InputError("the row has no student id, e-mail address or sheet code. Add one.")
    answers: dict[int, dict[PartKey, Answer]] = {}
    for (number, part), indexes in layout.answers.items():
        typed = tuple([plain_date(cells[i]) for i in indexes])
        answers.setdefault(number, {})[part] = typed if typed[1:] and any(typed) else typed[0]
    for number, index in layout.responses.items():
        answers.setdefault(number, {}).update(_moodle_parts(cells[index], number))
    marks: dict[int, dict[PartKey, Fraction]] = {}
    for (number, part), index in layout.marks.items():
        if cells[index]:
            marks.setdefault(number, {})[part] = read_mark(cells[index], f"`{number} {part}`")
    status = _detail(cells, layout, "status") if layout.responses else ""
    return Submission(
        source,
        answers,
        marks,
        quiz=_detail(cells, layout, "quiz"),
        student=clean_id(student),
        email=email,
        sheet=sheet,
        marker=_detail(cells, layout, "marker"),
        time=time,
        finished=plain(status) in ("", "finished", "submitted"),
        tabular=True,
        from_moodle=bool(layout.responses),
        share=_share(cells[layout.grade[0]], layout.grade[1]) if layout.grade else None,
    )


def _share(grade: str, out_of: str) -> Fraction | None:
    given, most = (read_number(text.replace(",", ".")) for text in (grade, out_of))
    return Fraction(given, most) if given is not None and most else None


def _detail(cells: Sequence[str], layout: Layout, kind: str) -> str:
    for index in layout.details[kind]:
        if cells[index]:
            return cells[index]
    return ""


def _has_answer(cells: Sequence[str], layout: Layout) -> bool:
    return any(cells[i] for indexes in layout.answers.values() for i in indexes)


def _moodle_parts(cell: str, number: int) -> dict[PartKey, Answer]:
    """`part 1: 12.40; part 2: -0.75` by position. Any other cell is the only part."""
    before, *pieces = re.split(r"(?i)(?:^|;\s*)part (\d{1,3}):", cell)
    if before or not pieces:
        return {} if cell in ("", "-") else {1: plain_date(cell)}
    parts: dict[PartKey, Answer] = {
        int(position): typed.strip()
        for position, typed in zip(pieces[::2], pieces[1::2], strict=True)
    }
    if 2 * len(parts) < len(pieces):
        raise InputError(f"`Response {number}` holds the same part twice. Delete one.")
    return parts

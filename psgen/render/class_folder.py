"""Writes all that `psgen grade --out` makes."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import batched, chain
from pathlib import Path

from psgen.classroom import changes
from psgen.classroom.analysis import analyse
from psgen.classroom.gradebook import Mark, Upload, fill_gradebook
from psgen.classroom.keys import without_sheets
from psgen.classroom.results import Grades, Result, total_of
from psgen.files.output import OutputFolder
from psgen.parallel import Watcher, parallel_map
from psgen.quiz.key import Key
from psgen.quiz.roster import Student
from psgen.render import class_tables as tables
from psgen.render.feedback import FeedbackPress
from psgen.render.pages import Options

_HISTORY = ".history.json"
_PAGES_FOR_A_PROCESS = {False: 20, True: 3}  # without and with PDF
_AT_A_TIME = 2000  # pages that can wait in memory for a slow disk
_CHANGES_NAMED = 10


def upload_for(grades: Grades, path: Path | str, column: str, points: Fraction | None) -> Upload:
    assert grades.key
    marks: dict[Student, Mark] = {}
    for student, state, result, _ in (each for each in grades.standings if each.student.id):
        if state != "marked":
            marks[student] = state
        elif result:
            marks[student] = result.marks
    out_of = total_of(Fraction(terms.marks) for terms in grades.key.questions if not terms.dropped)
    upload = fill_gradebook(path, marks, out_of, grades.key.title, column=column, points=points)
    if waiting := len(grades.review):
        upload.notes.insert(0, f"Read review.csv before uploading: it has {waiting:,} to look at.")
    return upload


def write_folder(
    grades: Grades,
    output: OutputFolder,
    upload: Upload | None,
    pdf: bool,
    jobs: int,
    watch: Watcher,
) -> None:
    key = grades.key
    press = FeedbackPress(key and without_sheets(key), pdf, Options(grades.paper))
    _ = press.media  # without Pango, stop before anything is written
    checks = [result for result in grades.results if result.variant]
    counted = [standing.result for standing in grades.standings if standing.result]
    if key:
        _write_changes(output, grades, key)
        grades.files += [output.write(*each) for each in _reports(grades, key, counted)]
    if upload:
        notes = "".join(f"{note}\n" for note in upload.notes)
        grades.files.append(output.write(upload.name, upload.data))
        grades.files.append(output.write("upload-notes.txt", notes))
        grades.notes += _abridged(upload.notes)
    batches = batched(counted, _AT_A_TIME, strict=False)
    pages = (p for b in batches for p in parallel_map(press, b, jobs, _PAGES_FOR_A_PROCESS[pdf]))
    for files in chain(map(press, checks), watch(pages, len(counted), "Feedback")):
        if isinstance(files, str):
            grades.notes.append(files)
        else:
            for name, content in files.items():
                output.write(name, content)
    if checks or counted:
        grades.files.append(output.path / "feedback")


def _write_changes(output: OutputFolder, grades: Grades, key: Key) -> None:
    """The history goes first, so that a run that is killed loses no change."""
    history, new = changes.updated(output.path / _HISTORY, key.quiz, tables.records(grades))
    output.write(_HISTORY, history.to_bytes())
    if history.changes:
        grades.files.append(output.write("changes.csv", tables.changes_csv(history.changes)))
    if new:
        named = [f"{each.student} ({each.was} to {each.now})" for each in new[:_CHANGES_NAMED]]
        more = f" and {len(new) - len(named):,} more" if len(new) > len(named) else ""
        grades.notes.append(f"Changed since the last run: {', '.join(named)}{more}.")


def _reports(grades: Grades, key: Key, counted: list[Result]) -> Iterator[tuple[str, str]]:
    from psgen.render.report import report_page

    items = analyse(counted)
    yield "marks.csv", tables.marks_csv(grades)
    yield "review.csv", tables.review_csv(grades)
    yield "parts.csv", tables.parts_csv(items)
    yield "report.html", report_page(grades, key, items)


def _abridged(notes: list[str]) -> list[str]:
    if len(notes) <= _CHANGES_NAMED:
        return notes
    return [*notes[:2], f"Read all {len(notes):,} notes in upload-notes.txt before uploading."]

"""Marks answers: a class's against its key file, or a student's own check of one problem."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from fractions import Fraction
from pathlib import Path

from psgen.classroom.results import Concern, Grades
from psgen.classroom.self_check import SelfChecker
from psgen.classroom.submissions import read_submissions
from psgen.errors import InputError, Undefined
from psgen.parallel import Watcher, unwatched
lazy from psgen.classroom.grading import grade_class
lazy from psgen.classroom.keys import find_key
lazy from psgen.classroom.overrides import Override
lazy from psgen.files.output import OutputFolder
lazy from psgen.render.class_folder import upload_for, write_folder

_REASONS_SHOWN = 10


def grade(
    files: Path | str | Iterable[Path | str],
    key: Path | str | None = None,
    out: Path | str | None = None,
    *,
    banks: Iterable[Path] = (),
    overrides: Sequence[Override] = (),
    own_sheets: bool = False,
    pdf: bool = False,
    gradebook: Path | str | None = None,
    column: str = "",
    points: Fraction | None = None,
    jobs: int = 1,
    watch: Watcher = unwatched,
) -> Grades:
    """Mark any mix of JSON files, response sheets, folders and zips, with reports under `out`.

    What cannot be marked is listed in `rejected`; only if that is everything is it an error.
    `overrides` are added to the file of them beside the key, and so hold for every later run.
    """
    if out is None and (pdf or gradebook):
        raise InputError("--pdf and --gradebook write files, so name a folder with --out.")
    if gradebook is None and (column or points):
        raise InputError("--column and --points are about a gradebook. Name it with --gradebook.")
    paths = [Path(files)] if isinstance(files, str | Path) else [Path(file) for file in files]
    batch = read_submissions(paths)
    grades = Grades(rejected=batch.rejects, strays=batch.strays, skipped=batch.skipped)
    check, of_class = SelfChecker(banks), []
    for position, submission in enumerate(batch.submissions):
        if not submission.problem:
            of_class.append((position, submission))
            continue
        try:
            grades.results.append(check(position, submission))
        except (InputError, Undefined) as error:
            grades.rejected.append(Concern(submission.source, str(error)))
    # A run waits for the folder before it reads the overrides, so the last one shows them all.
    with _opened(out, "grade" if of_class else "self-check") as output:
        if of_class:
            key_path = Path(key) if key else find_key((each.quiz for _, each in of_class), paths)
            grade_class(grades, of_class, key_path, overrides, own_sheets, jobs, watch)
            grades.results.sort(key=lambda result: result.position)
        if not grades.results:
            raise _nothing_marked(grades, paths)
        if not of_class and (overrides or gradebook):
            raise InputError(f"{paths[0]}: a self-check has no overrides and no gradebook.")
        if output:
            upload = upload_for(grades, gradebook, column, points) if gradebook else None
            write_folder(grades, output, upload, pdf, jobs, watch)
    return grades


def _opened(folder: Path | str | None, owner: str) -> AbstractContextManager[OutputFolder | None]:
    if folder is None:
        return nullcontext()
    return OutputFolder(Path(folder), owner)


def _nothing_marked(grades: Grades, paths: list[Path]) -> InputError:
    """One message, in which rows that fail for one reason are named once."""
    reasons: dict[str, list[str]] = {}
    for each in grades.rejected or grades.strays + grades.skipped:
        reasons.setdefault(each.reason, []).append(each.source)
    lines = [
        f"{first} and {len(rest):,} more: {reason}" if rest else f"{first}: {reason}"
        for reason, (first, *rest) in reasons.items()
    ]
    if len(lines) > _REASONS_SHOWN:
        lines[_REASONS_SHOWN:] = [
            f"… and {len(lines) - _REASONS_SHOWN:,} more. Nothing was marked."
        ]
    empty = f"{', '.join(map(str, paths))}: there are no answers here. Name a file that has some."
    return InputError("\n".join(lines) or empty)

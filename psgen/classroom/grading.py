"""Grades a class: matches, merges and marks its papers, then decides which of them count."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from psgen.classroom import overrides as decisions
from psgen.classroom.deadlines import Clock
from psgen.classroom.entries import Entry
from psgen.classroom.keys import current_key, without_sheets
from psgen.classroom.matching import Matcher
from psgen.classroom.mix_ups import Lookalikes, could_have_sat, moodle_gave_more, seem_foreign
from psgen.classroom.overrides import Override
from psgen.classroom.papers import Marker, attempts, merged
from psgen.classroom.register import Register
from psgen.classroom.results import NOT_GIVEN, Concern, Grades, Result
from psgen.classroom.standings import Attempt, rank, ruling
from psgen.classroom.submission import Submission
from psgen.errors import InputError
from psgen.parallel import Watcher, parallel_map
from psgen.quiz.key import Key

_PAPERS_FOR_A_PROCESS = 100
_FEWEST_FOR_A_PATTERN = 5


def grade_class(
    grades: Grades,
    submissions: Sequence[tuple[int, Submission]],
    key_path: Path,
    new_overrides: Sequence[Override],
    own_sheets: bool,
    jobs: int,
    watch: Watcher,
) -> None:
    """Add the class to `grades`. New overrides are saved only once they have been applied."""
    key, grades.paper = current_key(key_path, grades.notes)
    grades.key = key
    register, path = Register(key), decisions.overrides_path(key_path, key)
    added = [decisions.checked(each, key, register) for each in new_overrides]
    overrides = [*decisions.read_overrides(path, key, register), *added]

    groups = attempts(Matcher(key, register, overrides, grades).match(submissions))
    marker = Marker(without_sheets(key))
    marked = parallel_map(marker, [merged(group) for group in groups], jobs, _PAPERS_FOR_A_PROCESS)
    papers = []
    for group, parts in zip(groups, watch(marked, len(groups), "Marking"), strict=True):
        entry, source = group[0], " + ".join(each.submission.source for each in group)
        id, name = (entry.student.id, entry.student.name) if entry.student else ("", "")
        papers.append(Attempt(entry, Result(entry.position, source, parts, id, name, entry.sheet)))

    clock = Clock(key)
    if not own_sheets:
        _question_downloads(papers, key, grades)
    _hold(papers, clock, overrides, grades)
    _question_sheets(papers, key, overrides, grades)
    grades.results += [paper.result for paper in papers]
    unapplied = rank(grades, papers, register, overrides, clock, key.policy.attempt)
    grades.notes += [
        f"An override for {id} was not applied: it is for no paper that counts."
        for id in dict.fromkeys(each.student for each in unapplied)
    ]
    grades.notes += _notes([entry for group in groups for entry in group], papers, clock)
    if added and papers:
        for override in added:
            if override in unapplied:  # saved, it would lie in wait for a later paper
                raise _nothing_to_override(override.student, grades)
        decisions.add_overrides(path, (_pinned(each, grades) for each in added))


def _nothing_to_override(id: str, grades: Grades) -> InputError:
    if any(standing.student.id == id for standing in grades.standings):
        return InputError(
            f"student {id} has no paper that counts, so no override was saved. Settle theirs, if "
            "it is on the review list, or give their marks with `psgen enter --marks`."
        )
    return InputError(
        f"there is no student `{id[:60]}` on the roster or on any paper, so no override was "
        "saved. Check the id."
    )


def _pinned(override: Override, grades: Grades) -> Override:
    """Marks are for the sheet that counts as they are given."""
    if override.marks is None:
        return override
    for student, _, result, _ in grades.standings:
        if student.id == override.student and result and result.sheet:
            return replace(override, on_sheet=override.on_sheet or result.sheet.sheet)
    return override


def _question_downloads(papers: list[Attempt], key: Key, grades: Grades) -> None:
    downloads = defaultdict(list)
    for paper in (paper for paper in papers if paper.entry.submission.from_moodle):
        downloads[paper.entry.submission.file].append(paper)
    reason = (
        "few numbers in this Moodle download fit the students' own sheets. If Moodle drew "
        "the questions from an exported bank, use its marks; if not, add --own-sheets."
    )
    for file, rows in downloads.items():
        if seem_foreign(rows, key):
            grades.flagged.append(Concern(file, reason))
            if moodle_gave_more(rows):
                for _, result in rows:
                    result.held = reason


def _hold(
    papers: list[Attempt], clock: Clock, overrides: Sequence[Override], grades: Grades
) -> None:
    """Papers that go to review, and replace nothing."""
    for entry, result in (paper for paper in papers if not paper.result.held):
        if not entry.submission.finished:
            result.held = "the attempt was never finished."
        elif (late := clock.lateness(entry)) and not ruling(
            (each for each in overrides if each.student == result.student), "accept_late"
        ):
            result.held = f"{late}. `--accept-late {result.student or 'ID'}` lets it count."
        if result.held:
            grades.flagged.append(Concern(result.source, result.held, result.student))


def _question_sheets(
    papers: list[Attempt], key: Key, overrides: Sequence[Override], grades: Grades
) -> None:
    lookalikes, settled = Lookalikes(key), {each.student for each in overrides if each.sheet}
    for _, result in papers:
        if not (result.held or result.student in settled) and (other := lookalikes.of(result)):
            reason = (
                f"its numbers answer sheet {other.sheet} ({other.student}), not the one that it "
                f"was marked against. `--sat {result.student or 'ID'} CODE` says which they sat."
            )
            result.held = reason if could_have_sat(result, other) else ""
            grades.flagged.append(Concern(result.source, reason, result.student))


def _notes(entries: list[Entry], papers: list[Attempt], clock: Clock) -> list[str]:
    notes = []
    if files := list(dict.fromkeys(entry.submission.file for entry in entries if entry.marks)):
        notes.append(f"Marks given by hand were taken from {', '.join(files)}.")
    own = (entry for entry, _ in papers if not (entry.submission.marker or entry.marks))
    if untimed := sum(bool(clock.deadline(entry)) and not entry.submission.time for entry in own):
        notes.append(f"No time is given on {untimed:,} of the papers, so those count as in time.")
    parts = [part for paper in papers for part in paper.result.parts if part.out_of]
    sat = Counter(part.label for part in parts)
    missing = Counter(p.label for p in parts if p.status == "blank" or p.review == NOT_GIVEN)
    if unseen := [each for each, n in missing.items() if n == sat[each] >= _FEWEST_FOR_A_PATTERN]:
        notes.append(f"Nobody answered {', '.join(unseen)}. Is a column or a file missing?")
    return notes

"""Grades a class: matches, merges and marks its papers, then decides which of them count."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from psgen.classroom import overrides as decisions
from psgen.classroom.deadlines import Clock
from psgen.classroom.keys import current_key
from psgen.classroom.matching import Entry, Matcher
from psgen.classroom.mix_ups import Lookalikes, could_have_sat
from psgen.classroom.overrides import Override
from psgen.classroom.papers import Marker, attempts, merged
from psgen.classroom.register import Register
from psgen.classroom.results import Concern, Grades, Result
from psgen.classroom.standings import Attempt, rank, ruling
from psgen.classroom.submission import Submission
from psgen.parallel import Watcher, parallel_map
from psgen.quiz.key import Key

_PAPERS_FOR_A_PROCESS = 100
_FEWEST_RIGHT = 1 / 5  # of a question's numbers, if Moodle's students worked from their own sheets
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
    marker = Marker(replace(key, sheets=[]))
    marker.key.shelf = key.shelf  # its problems are already read
    marked = parallel_map(marker, [merged(group) for group in groups], jobs, _PAPERS_FOR_A_PROCESS)
    papers = []
    for group, parts in zip(groups, watch(marked, len(groups), "Marking"), strict=True):
        entry, source = group[0], " + ".join(each.submission.source for each in group)
        id, name = (entry.student.id, entry.student.name) if entry.student else ("", "")
        papers.append(Attempt(entry, Result(entry.position, source, parts, id, name, entry.sheet)))

    clock = Clock(key)
    _hold(papers, clock, overrides, set() if own_sheets else _misfits(papers, key), grades)
    _question_sheets(papers, key, overrides, grades)
    grades.results += [paper.result for paper in papers]
    rank(grades, papers, register, overrides, clock, key.policy.attempt)
    grades.notes += _notes([entry for group in groups for entry in group], papers, clock)
    if added and papers:
        decisions.add_overrides(path, (_pinned(each, grades) for each in added))


def _pinned(override: Override, grades: Grades) -> Override:
    """Marks are for the sheet that counts as they are given."""
    for student, _, result, _ in grades.standings if override.marks is not None else ():
        if student.id == override.student and result and result.sheet:
            return replace(override, on_sheet=override.on_sheet or result.sheet.sheet)
    return override


def _hold(
    papers: list[Attempt],
    clock: Clock,
    overrides: Sequence[Override],
    misfits: set[str],
    grades: Grades,
) -> None:
    """Papers that go to review, and replace nothing."""
    for entry, result in papers:
        if entry.submission.from_moodle and entry.submission.file in misfits:
            result.held = (
                "few numbers in this Moodle download fit the students' own sheets. If Moodle drew "
                "the questions from an exported bank, use its marks; if not, add --own-sheets."
            )
        elif not entry.submission.finished:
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


def _misfits(papers: list[Attempt], key: Key) -> set[str]:
    """Moodle downloads that seem to answer other numbers. No column of theirs says which."""
    right: dict[tuple[str, int], list[bool]] = defaultdict(list)
    numeric = set()
    for entry, result in (paper for paper in papers if paper.entry.submission.from_moodle):
        file = entry.submission.file
        asked = (asked for variant in key.variants(entry.sheet) for asked in variant.asked)
        for each, part in zip(asked, result.parts, strict=True):
            if each.is_numeric and part.typed and part.out_of:
                right[file, part.question].append(part.verdict.status == "correct")
                numeric.add(file)
    unproven = {paper.entry.submission.file for paper in papers} - numeric
    return unproven | {f for (f, _), each in right.items() if sum(each) < _FEWEST_RIGHT * len(each)}


def _notes(entries: list[Entry], papers: list[Attempt], clock: Clock) -> list[str]:
    notes = []
    if files := list(dict.fromkeys(entry.submission.file for entry in entries if entry.marks)):
        notes.append(f"Marks given by hand were taken from {', '.join(files)}.")
    own = (entry for entry, _ in papers if not (entry.submission.marker or entry.marks))
    if untimed := sum(bool(clock.deadline(entry)) and not entry.submission.time for entry in own):
        notes.append(f"No time is given on {untimed:,} of the papers, so those count as in time.")
    parts = [part for paper in papers for part in paper.result.parts if part.out_of]
    blank = Counter(part.label for part in parts if part.status == "blank")
    sat = Counter(part.label for part in parts)
    if unseen := [label for label, n in blank.items() if n == sat[label] >= _FEWEST_FOR_A_PATTERN]:
        notes.append(f"Nobody answered {', '.join(unseen)}. Is a marker's file missing?")
    return notes

"""Which of a student's papers counts, and where each student then stands."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from psgen.classroom.deadlines import Clock
from psgen.classroom.entries import Entry
from psgen.classroom.overrides import Override, apply_marks
from psgen.classroom.register import Register
from psgen.classroom.results import Concern, Grades, Result, Standing, State
from psgen.quiz.roster import Student

_MAYBE_HERE = "unless an unmatched submission on the review list is theirs"
_STILL_EXCUSED = (
    "they sat a make-up, but are excused. To let it count, delete the excuse from the overrides."
)


class Attempt(NamedTuple):
    entry: Entry
    result: Result


def ruling(overrides: Iterable[Override], name: Literal["excused", "accept_late"]) -> str:
    """The reason, if the last word on the matter is yes."""
    last = [each for each in overrides if getattr(each, name) is not None][-1:]
    return last[0].reason if last and getattr(last[0], name) else ""


def rank(
    grades: Grades,
    papers: Sequence[Attempt],
    register: Register,
    overrides: Sequence[Override],
    clock: Clock,
    rule: str,
) -> list[Override]:
    """Fill in `grades.standings`: the roster, then guests, then papers that name nobody.

    Gives back the overrides that fit no student, or no paper that counts.
    """
    by_student, decided = defaultdict(list), defaultdict(list)
    for paper in papers:
        by_student[paper.result.student].append(paper)
    for override in overrides:
        decided[override.student].append(override)
    rejected = {concern.student for concern in (*grades.rejected, *grades.strays)}
    students = register.students | {p.result.student: s for p in papers if (s := p.entry.student)}
    for id, student in students.items():
        is_enrolled = any(sheet.current for sheet in register.sheets_of[id])
        if not (is_enrolled or by_student[id] or id in rejected):
            continue
        result = _counted(by_student[id], clock, rule, grades)
        if result and result.sheet:
            fitting = [each for each in decided[id] if each.on_sheet in ("", result.sheet.sheet)]
            apply_marks(result, fitting)
            decided[id] = [o for o in decided[id] if o.marks is None or o not in fitting]
        note = "" if is_enrolled or not register.students else "not on the roster"
        if excuse := ruling(decided[id], "excused"):
            standing = Standing(student, "excused", result, excuse)
            if result and result.sheet and result.sheet.sitting:
                grades.flagged.append(Concern(result.source, _STILL_EXCUSED, id))
        elif result:
            standing = Standing(student, _state(result), result, note)
        elif by_student[id] or id in rejected:
            standing = Standing(student, "unmarked", note="see the review list")
        else:
            standing = Standing(student, "absent", note=_MAYBE_HERE if "" in rejected else "")
        grades.standings.append(standing)
    for _, result in by_student[""]:
        counted = None if result.held else result
        nobody = Student("", result.source)
        grades.standings.append(Standing(nobody, _state(counted), counted, "names nobody"))
    left = (*results for results in decided.values())
    return [each for each in left if each.marks is not None or each.student not in students]


def _state(result: Result | None) -> State:
    return "marked" if result and result.is_complete else "unmarked"


def _counted(papers: list[Attempt], clock: Clock, rule: str, grades: Grades) -> Result | None:
    """A make-up takes the place of earlier sittings; within a sitting, the quiz's rule decides."""
    free = [paper for paper in papers if not paper.result.held]
    if len(free) < 2:
        return free[0].result if free else None
    latest = max(clock.sitting(paper.entry) for paper in free)
    rivals = [paper for paper in free if clock.sitting(paper.entry) == latest]
    rivals = [paper for paper in rivals if not paper.entry.only_marks] or rivals
    instants = [clock.instant(paper.entry.submission.time) for paper in rivals]
    if all(instants):
        rivals = [rivals[i] for _, i in sorted((t, i) for i, t in enumerate(instants))]
    results = [paper.result for paper in rivals]
    best = max(reversed(results), key=lambda result: result.marks)
    chosen = {"first": results[0], "last": results[-1], "best": best}[rule]
    for _, result in (paper for paper in free if paper.result is not chosen):
        result.held = f"it is one of {len(free)} submissions, and {chosen.source} counts."
        grades.flagged.append(Concern(result.source, result.held, result.student))
    return chosen

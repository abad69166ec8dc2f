"""What grading comes to: each paper's marks, each student's standing, and what needs a person."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from psgen.expressions.display import fixed
from psgen.marking.marks import Status, Verdict

if TYPE_CHECKING:  # not lazy: a dataclass would load them, which a self-check can do without
    from psgen.problems.variant import Variant
    from psgen.quiz.key import Key, Sheet
    from psgen.quiz.roster import Student

type State = Literal["marked", "unmarked", "absent", "excused"]
NOT_GIVEN = "no file gives an answer or marks for it"


def figure(marks: Fraction | int) -> str:
    """Such as 2, 1.5 or 0.67."""
    return str(marks) if marks.denominator == 1 else fixed(marks, 2).rstrip("0").rstrip(".")


def state_text(state: State) -> str:
    return "not yet marked" if state == "unmarked" else state


def total_of(marks: Iterable[Fraction]) -> Fraction:
    """Most marks are whole, and those add far faster as integers."""
    return Fraction(sum(each.numerator if each.denominator == 1 else each for each in marks))


class Part(NamedTuple):
    """One part of one paper. A dropped question's parts are out of 0."""

    question: int
    problem: str
    name: str
    typed: str
    verdict: Verdict
    marks: Fraction
    out_of: Fraction
    by_hand: str = ""  # if a person gave the marks, what the student is told about that
    failed: bool = False  # whether psgen itself broke on it

    @property
    def label(self) -> str:
        return f"{self.question} {self.name}"

    @property
    def status(self) -> Status | Literal["by-hand", "error"]:
        return "by-hand" if self.by_hand else "error" if self.failed else self.verdict.status

    @property
    def is_pending(self) -> bool:
        return bool(self.out_of) and self.status in ("unmarked", "error")

    @property
    def review(self) -> str:
        return self.verdict.review if self.out_of and not self.by_hand else ""


@dataclass
class Result:
    """A marked paper: a class's has a `sheet`, and a self-check has a `variant`."""

    position: int  # in the input
    source: str
    parts: list[Part]
    student: str = ""  # empty if the paper names nobody
    name: str = ""
    sheet: Sheet | None = None
    variant: Variant | None = None
    held: str = ""  # why it does not count
    total: tuple[Fraction, str] | None = None  # an override of the sum, with its reason

    @property
    def marks(self) -> Fraction:
        return self.total[0] if self.total else total_of(part.marks for part in self.parts)

    @property
    def out_of(self) -> Fraction:
        return total_of(part.out_of for part in self.parts)

    @property
    def is_complete(self) -> bool:
        return bool(self.total) or not any(part.is_pending for part in self.parts)


class Standing(NamedTuple):
    """A row of the gradebook. `result` is the paper that counts, if one does."""

    student: Student
    state: State
    result: Result | None = None
    note: str = ""

    @property
    def label(self) -> str:
        """The student's id or, on a paper that names nobody, its version's."""
        sheet = self.result.sheet if self.result else None
        return self.student.id or (sheet.student if sheet else "")


class Concern(NamedTuple):
    """A line of the review list."""

    source: str
    reason: str
    student: str = ""
    part: str = ""
    typed: str = ""

    def __str__(self) -> str:
        whose = ", ".join(filter(None, (self.student, self.part)))
        place = f"{whose} ({self.source})" if whose else self.source
        return f"{place}: {self.reason}"


@dataclass
class Grades:
    results: list[Result] = field(default_factory=list)  # in input order
    rejected: list[Concern] = field(default_factory=list)  # what could not be marked
    flagged: list[Concern] = field(default_factory=list)  # papers that were, but need a look
    strays: list[Concern] = field(default_factory=list)  # other files, which may be someone's work
    skipped: list[Concern] = field(default_factory=list)  # rows never filled in
    notes: list[str] = field(default_factory=list)
    standings: list[Standing] = field(default_factory=list)  # in the roster's order
    key: Key | None = None
    paper: Literal["A4", "Letter"] = "A4"
    files: list[Path] = field(default_factory=list)  # the reports that were written

    @property
    def review(self) -> list[Concern]:
        """All that a person should look at: whole papers, single answers, then stray files."""
        papers = (each for each in self.results if each.sheet and not (each.held or each.total))
        answers = (concern for each in papers for concern in _concerns(each))
        return [*self.rejected, *self.flagged, *answers, *self.strays]


def _concerns(result: Result) -> Iterator[Concern]:
    """The parts that no file gives share one line."""
    parts = [part for part in result.parts if part.review]
    for part in (part for part in parts if part.review != NOT_GIVEN):
        yield Concern(result.source, f"{part.review}.", result.student, part.label, part.typed)
    if missing := [part.label for part in parts if part.review == NOT_GIVEN]:
        yield Concern(result.source, f"{NOT_GIVEN}.", result.student, ", ".join(missing))

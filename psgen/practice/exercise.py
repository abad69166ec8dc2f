"""One student at work on one variant."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from psgen.marking.marks import Mark, Rules, Status, Typed
from psgen.marking.question import mark_question
from psgen.practice.checkpoints import Checkpoint, checkpoints_for, mark_checkpoints
from psgen.practice.hints import hints_for
from psgen.practice.way import way_to
from psgen.problems.content import Section, Solution
from psgen.problems.outline import DEFAULT_METHODS, methods_of
from psgen.problems.variant import Asked, Variant
from psgen.problems.working import solution_of

HEADLINES: Mapping[Status, str] = {
    "correct": "Correct.",
    "follow-through": "Right method.",
    "imprecise": "Nearly.",
    "mistake": "Not yet.",
    "wrong": "Not yet.",
    "unreadable": "Cannot be read.",
    "blank": "",
    "unmarked": "",
}
SETTLED: tuple[Status, ...] = ("correct", "follow-through")
OFF: tuple[Status, ...] = ("imprecise", "mistake", "wrong")

NO_MORE_HINTS = "That was the last step. The solution shows each one with its numbers."
NO_CHECKPOINTS = (
    "This way has no value to check before the answer. Put your answer back into the equations "
    "or the formula, and go through each line again."
)


@dataclass(frozen=True, slots=True)
class Review:
    """Of a student's intermediate values."""

    right: tuple[str, ...]  # those before the first that is off
    off: str  # that one's name, if there is one
    message: str  # Markdown


@dataclass
class Exercise:
    variant: Variant
    rules: Rules = field(default_factory=Rules)
    preferred: Sequence[str] = DEFAULT_METHODS
    answers: dict[str, Typed] = field(default_factory=dict)  # the latest that could be read
    unaided: dict[str, bool] = field(default_factory=dict)  # whether a part went right at once
    _done: set[str] = field(default_factory=set)  # steps that the student has shown to be right
    _told: set[tuple[str, str]] = field(default_factory=set)  # part and hint

    @property
    def methods(self) -> list[str]:
        """Those that the problem offers, the preferred ones first."""
        offered = methods_of(self.variant.problem)
        return list(dict.fromkeys([*(m for m in self.preferred if m in offered), *offered]))

    def asked(self, part: str) -> Asked:
        return next(asked for asked in self.variant.asked if asked.name == part)

    def answer(self, part: str, typed: Typed) -> list[Mark]:
        """The part's mark, then those of the later answers, whose follow-through may have moved."""
        answers = self.answers | {part: typed}
        marks = mark_question(self.variant, answers, self.rules)
        mark, *later = marks[[each.name for each in marks].index(part) :]
        if mark.status not in (*SETTLED, *OFF):
            return [mark]
        self.answers = answers
        self.unaided.setdefault(part, mark.status in SETTLED)
        return [mark, *(each for each in later if each.name in answers)]

    def hint(self, part: str, method: str = "") -> str:
        """The next step that the student has neither been told nor shown to be done."""
        method, done = self._or_usual(method), set(self._done)
        for mark in mark_question(self.variant, self.answers, self.rules):
            if mark.status == "correct" and mark.name != part:
                done.update(stop.name for stop in way_to(self.variant.problem, mark.name, method))
        self.unaided.setdefault(part, False)
        for step, text in hints_for(self.variant, self.asked(part), method):
            if step not in done and (part, text) not in self._told:
                self._told.add((part, text))
                return text
        return NO_MORE_HINTS

    def checkpoints(self, part: str, method: str = "") -> list[Checkpoint]:
        if not self.asked(part).is_numeric:
            return []
        return checkpoints_for(self.variant, part, self._or_usual(method))

    def has_working(self, part: str) -> bool:
        """Whether some method has intermediate values to check."""
        return any(self.checkpoints(part, method) for method in self.methods or [""])

    def review(self, part: str, values: Mapping[str, str], method: str = "") -> Review:
        """Points at the first intermediate value that is off. Any may be left out."""
        checkpoints, order = self.checkpoints(part, method), self.variant.problem.asked
        earlier = {n: self.answers[n] for n in order[: order.index(part)] if n in self.answers}
        marks = mark_checkpoints(self.variant, checkpoints, {**earlier, **values})
        right: list[str] = []
        for checkpoint, mark in zip(checkpoints, marks, strict=True):
            if mark.status in SETTLED:
                right.append(mark.name)
                self._done.add(mark.name)
            elif mark.status != "blank":
                verdict = "is the first that is off" if mark.status in OFF else "cannot be read"
                message = f"Your ${checkpoint.symbol}$ {verdict}. {mark.verdict.feedback}"
                return Review(tuple(right), mark.name, message)
        if left := ", ".join(f"${each.symbol}$" for each in checkpoints if each.name not in right):
            message = f"What you gave is right. Look next at {left}."
            return Review(tuple(right), "", message if right else "You gave no value to check.")
        return Review(tuple(right), "", "These are all right, so the slip comes after them.")

    def solution(self, method: str = "") -> Solution:
        """Once it has been seen, no open part counts as done unaided."""
        for part in self.variant.problem.asked:
            self.unaided.setdefault(part, False)
        return solution_of(self.variant, (self._or_usual(method),))

    def model_answer(self, part: str) -> Solution:
        """For written work, which a student compares with this and with its rubric."""
        whole = solution_of(self.variant, self.preferred)
        steps = [step for section in whole.sections for step in section.steps]
        remarks = self.variant.fill(self.variant.problem.remarks)
        model = [s for s in steps if s.name == part] or [s for s in steps if s.text == remarks]
        rubric = tuple(answer for answer in whole.answers if answer.name == part)
        return Solution(rubric, (Section("Model answer", tuple(model)),) if model else ())

    def _or_usual(self, method: str) -> str:
        return method if method in self.methods else next(iter(self.methods), "")

"""Puts a submission's answers and marks on the parts of its sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from psgen.classroom.parts import by_part, no_such_part, part_named, text_of, within
from psgen.classroom.submission import Answer, PartKey, Submission
from psgen.quiz.key import Key, Sheet
from psgen.quiz.roster import Student

type Place = tuple[int, str]  # a question's number and a part's name


@dataclass
class Entry:
    """A submission, in the terms of its sheet."""

    position: int
    submission: Submission
    student: Student | None  # None where a version or a spare names nobody
    sheet: Sheet
    answers: dict[Place, Answer] = field(default_factory=dict)
    marks: dict[Place, Fraction] = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)  # why some of its answers fit no part

    @property
    def answered(self) -> set[Place]:
        return {place for place, answer in self.answers.items() if text_of(answer)}

    @property
    def only_marks(self) -> bool:
        return bool(self.marks) and not self.answered

    @property
    def is_whole(self) -> bool:
        """Whether a part that it does not mention was left blank by the student."""
        handed_in = self.submission
        return not (handed_in.tabular or handed_in.marker or self.only_marks or self.strays)


def placed_on(key: Key, entry: Entry, hand: Mapping[int, Mapping[PartKey, Fraction]]) -> Entry:
    """The entry, with its answers and these marks by hand put on the parts of its sheet."""
    entry.answers = _placed(key, entry.submission.answers, entry)
    for (number, name), marks in _placed(key, hand, entry).items():
        most = worth(key, entry.sheet, (number, name))
        entry.marks[number, name] = within(marks, most, f"`{number} {name}`")
    return entry


def _placed[Value: (Answer, Fraction)](
    key: Key, questions: Mapping[int, Mapping[PartKey, Value]], entry: Entry
) -> dict[Place, Value]:
    """The values that fit a part. An empty cell may be for another problem of a `pick`."""
    placed, issued = dict[Place, Value](), entry.sheet.questions
    for number, values in questions.items():
        filled = [k for k, each in values.items() if isinstance(each, Fraction) or any(each)]
        if not 0 < number <= len(issued):
            if filled:
                entry.strays.append(f"there is no question {number}: {key.quiz} has {len(issued)}.")
            continue
        problem, what = key.shelf.load(issued[number - 1].problem), f"question {number}"
        known = {k: each for k, each in values.items() if part_named(problem, k)}
        entry.strays += [no_such_part(problem, k, what) for k in filled if k not in known]
        placed |= {(number, k): v for k, v in by_part(problem, known.items(), what).items()}
    return placed


def worth(key: Key, sheet: Sheet, place: Place) -> Fraction:
    """What a part is out of, were its question not dropped."""
    number, name = place
    parts = {p.name: p.marks for p in key.shelf.load(sheet.questions[number - 1].problem).parts}
    return parts[name] * Fraction(key.questions[number - 1].marks) / sum(parts.values())

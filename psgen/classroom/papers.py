"""Puts entries together into papers: a repeat is a paper of its own, and markers' pieces merge."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from psgen.classroom.cells import doubted
from psgen.classroom.entries import Entry, Place
from psgen.classroom.parts import mark_parts, text_of
from psgen.classroom.results import NOT_GIVEN, Part
from psgen.classroom.submission import Answer
from psgen.marking.marks import Verdict
from psgen.quiz.key import Key, Sheet

_BY_A_MARKER = "A marker gave this mark."


@dataclass
class Paper:
    """All that marking one attempt needs."""

    sheet: Sheet
    whole: bool = False  # whether a part that it does not mention was left blank by the student
    answers: dict[Place, Answer] = field(default_factory=dict)
    marks: dict[Place, Fraction] = field(default_factory=dict)
    conflicts: dict[Place, str] = field(default_factory=dict)
    cells: set[Place] = field(default_factory=set)  # answers that came through a spreadsheet
    unanswered: set[int] = field(default_factory=set)  # whole questions, as with Moodle's `-`


def attempts(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The entries of each paper, its own first. Papers are in input order."""
    groups: dict[tuple[str | int, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        groups[entry.student.id if entry.student else entry.position, entry.sheet.sheet] += [entry]
    found = (paper for group in groups.values() for paper in _papers(group))
    return sorted(found, key=lambda paper: paper[0].position)


def _papers(entries: list[Entry]) -> Iterator[list[Entry]]:
    papers: list[list[Entry]] = []
    pieces = []
    for entry in entries:
        if entry.submission.marker or entry.only_marks:
            pieces.append(entry)
        elif papers and all(_continues(entry, earlier) for earlier in papers[-1]):
            papers[-1].append(entry)
        else:
            papers.append([entry])
    return (paper + pieces for paper in papers or [[]])


def _continues(entry: Entry, earlier: Entry) -> bool:
    """Whether two entries are parts of one paper, and not a student's second try."""
    this, that = entry.submission, earlier.submission
    if this.time or that.time or not (this.finished and that.finished):
        return False
    is_apart, is_disjoint = this.file != that.file, not entry.answered & earlier.answered
    if this.tabular or that.tabular:  # copied from paper
        return is_apart or is_disjoint
    return is_apart and (is_disjoint or bool(entry.marks or earlier.marks))


def merged(entries: Sequence[Entry]) -> Paper:
    paper = Paper(entries[0].sheet)
    sources: dict[tuple[str, Place], tuple[str, str]] = {}

    def compare(kind: str, place: Place, text: str, source: str) -> None:
        was, where = sources.setdefault((kind, place), (text, source))
        if "".join(was.casefold().split()) != "".join(text.casefold().split()):
            paper.conflicts[place] = f"the {kind} conflict: {was} in {where}; {text} in {source}"

    for entry in entries:
        submission, answered = entry.submission, entry.answered
        paper.whole |= entry.is_whole
        paper.unanswered |= {number for number, parts in submission.answers.items() if not parts}
        if entry.only_marks and submission.tabular:
            continue  # its empty cells do not say that the student wrote nothing
        for place, answer in entry.answers.items():
            if place in answered:
                compare("answers", place, text_of(answer), submission.source)
            if place in answered or place not in paper.answers:
                paper.answers[place] = "" if answer == "-" and submission.tabular else answer
                if submission.tabular:
                    paper.cells.add(place)
    for place in paper.conflicts.keys() & {place for entry in entries for place in entry.marks}:
        del paper.conflicts[place]  # a mark by hand settles it
    for entry in entries:
        for place, marks in entry.marks.items():
            compare("marks", place, f"{float(marks):g}", entry.submission.source)
            paper.marks[place] = marks
    return paper


@dataclass
class Marker:
    """Marks papers. One is sent to each process."""

    key: Key  # its sheets are not needed

    def __call__(self, paper: Paper) -> list[Part]:
        parts, rules = [], self.key.policy.rules
        for number, variant in enumerate(self.key.variants(paper.sheet), 1):
            answers = {name: answer for (n, name), answer in paper.answers.items() if n == number}
            marked = mark_parts(number, variant, answers, rules)
            for asked, part in zip(variant.asked, marked, strict=True):
                if (number, part.name) in paper.cells and asked.kind == "number":
                    part = doubted(part, asked)
                part = _settled(part, paper)
                if self.key.questions[number - 1].dropped:
                    part = part._replace(marks=Fraction(), out_of=Fraction())
                parts.append(part)
        return parts


def _settled(part: Part, paper: Paper) -> Part:
    place = part.question, part.name
    if place in paper.conflicts:
        return _waiting(part, paper.conflicts[place])
    if place in paper.marks:
        return part._replace(marks=paper.marks[place], by_hand=_BY_A_MARKER)
    is_told = paper.whole or place in paper.answers or part.question in paper.unanswered
    if part.status == "blank" and not is_told:
        return _waiting(part, NOT_GIVEN)
    return part


def _waiting(part: Part, why: str) -> Part:
    verdict = Verdict("unmarked", "This is not marked yet.", review=why)
    return part._replace(verdict=verdict, marks=Fraction())

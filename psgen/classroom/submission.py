"""What a student handed in, whatever file it came from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from psgen.classroom.results import Concern
from psgen.classroom.times import When
from psgen.errors import InputError

type Answer = str | tuple[str, ...]  # a tuple holds an interval's two ends, or the letters chosen
type Given = str | list[Given] | dict[str, Given]
type PartKey = str | int  # a name as the file spells it, or Moodle's position, counted from 1


@dataclass(frozen=True)
class Submission:
    """Text that the file does not give is empty. A self-check is question 1 of its `problem`."""

    source: str
    answers: Mapping[int, Mapping[PartKey, Answer]] = field(default_factory=dict)
    marks: Mapping[int, Mapping[PartKey, Fraction]] = field(default_factory=dict)  # by hand
    quiz: str = ""
    student: str = ""
    email: str = ""
    sheet: str = ""
    marker: str = ""
    time: When | None = None
    finished: bool = True
    file: str = ""
    tabular: bool = False  # a row of a response sheet
    from_moodle: bool = False
    share: Fraction | None = None  # of full marks, as Moodle graded it
    trusted: bool = False  # whether its marks are a marker's: students hand in JSON, or a zip
    seal: str = ""  # which `psgen enter` puts on its own files
    problem: str = ""
    given: Mapping[str, Given] = field(default_factory=dict)
    seed: str = ""
    difficulty: str = ""


@dataclass
class Batch:
    """Everything that was found, each list in input order."""

    submissions: list[Submission] = field(default_factory=list)
    rejects: list[Concern] = field(default_factory=list)  # need mending
    strays: list[Concern] = field(default_factory=list)  # files of another kind
    skipped: list[Concern] = field(default_factory=list)  # rows never filled in


def read_mark(text: str, part: str) -> Fraction:
    """A mark given by hand, such as `2`, `1.5` or `1,5`."""
    if not re.fullmatch(r"\d{1,4}|\d{0,4}[.,]\d{1,20}", text):
        raise InputError(f"the mark `{text[:40]}` for {part} is not a number such as 2 or 1.5.")
    return Fraction(text.replace(",", "."))

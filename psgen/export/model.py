"""A question as a learning management system can mark it. Every writer starts from these.

Strings are Markdown with TeX, as in `problems.content`. A credit is a share of a blank's marks.
"""

from decimal import Decimal
from fractions import Fraction
from functools import reduce
from operator import add
from typing import NamedTuple

from psgen.problems.content import Content, Solution


class Band(NamedTuple):
    """The numbers from `low` to `high`, both included."""

    low: Decimal
    high: Decimal
    credit: Fraction
    feedback: str = ""


class Choice(NamedTuple):
    text: str
    right: bool
    credit: Fraction
    feedback: str = ""


class Blank(NamedTuple):
    """One response: a number if it has bands, a choice if it has choices, or else an essay."""

    marks: Fraction
    instruction: str = ""
    end: str = ""  # "lower" or "upper", of an interval
    bands: tuple[
        Band, ...
    ] = ()  # the first that holds the answer counts; the very first is the key
    otherwise: Fraction = Fraction(0)  # the credit for a number in no band
    choices: tuple[Choice, ...] = ()
    select_all: bool = False

    @property
    def is_essay(self) -> bool:
        return not (self.bands or self.choices)


class Task(NamedTuple):
    """A part of a question."""

    letter: str
    text: Content
    blanks: tuple[Blank, ...]
    rubric: tuple[tuple[Fraction, str], ...] = ()

    @property
    def marks(self) -> Fraction:
        return reduce(add, [blank.marks for blank in self.blanks])


class Item(NamedTuple):
    """What the system draws as one question. It makes sense without any other item."""

    ident: str
    name: str  # plain text, for the instructor
    share: str  # which part it is, such as "(b) lower"; empty if it has all that are marked
    title: str
    body: Content
    earlier: tuple[Task, ...]  # asked elsewhere, and quoted here as its own may refer to them
    tasks: tuple[Task, ...]
    answers: tuple[tuple[str, str], ...]  # each task's letter and key
    solution: Solution

    @property
    def blanks(self) -> list[Blank]:
        return [blank for task in self.tasks for blank in task.blanks]

    @property
    def marks(self) -> Fraction:
        return reduce(add, [task.marks for task in self.tasks])


class Written(NamedTuple):
    """An item in a system's own format."""

    ident: str
    xml: bytes
    files: dict[str, bytes]  # that the package must hold, by path


class Pool(NamedTuple):
    """The items of which each student gets one."""

    name: str
    marks: Fraction
    items: list[Written]

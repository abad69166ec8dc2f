"""The outcome of marking, and the rules that a quiz may set."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, get_args

# Best first. Written work is `unmarked` until a person gives it marks.
Status = Literal[
    "correct", "follow-through", "imprecise", "mistake", "wrong", "unreadable", "blank", "unmarked"
]
STATUSES: tuple[Status, ...] = get_args(Status)

CREDIT: Mapping[Status, Fraction] = {
    **dict.fromkeys(STATUSES, Fraction(0)),
    "correct": Fraction(1),
    "follow-through": Fraction(1),
    "imprecise": Fraction(1, 2),
}

type Typed = str | tuple[str, ...]  # a tuple holds an interval's two ends, or the letters chosen


@dataclass(frozen=True, slots=True)
class Rules:
    credit: Mapping[Status, Fraction] = field(default_factory=dict)  # where it is not CREDIT's
    finished: bool = False  # whether arithmetic left undone is refused

    def share(self, status: Status) -> Fraction:
        return self.credit.get(status, CREDIT[status])


class Verdict(NamedTuple):
    """What an answer is, before any rule of credit. No feedback gives the key away."""

    status: Status
    feedback: str = ""  # Markdown
    read_as: str = ""  # plain text
    mistake: str = ""  # the known mistake's short name, in Markdown
    review: str = ""  # why a person should look at it, if one should


@dataclass(frozen=True, slots=True)
class Mark:
    name: str
    typed: str  # as the student gave it: plain text, never Markdown
    verdict: Verdict
    marks: Fraction
    out_of: Fraction

    @property
    def status(self) -> Status:
        return self.verdict.status

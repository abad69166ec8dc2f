"""What a sweep can find wrong with a problem."""

import re
from typing import Literal, NamedTuple

from psgen.errors import InputError
from psgen.problems.problem import Problem

Kind = Literal[
    "error",
    "few-variants",
    "routes",
    "key",
    "collision",
    "undiagnosed",
    "duplicate-options",
    "lopsided",
    "maths",
    "unshown",
    "unproved",
]

_PLACED = re.compile(r"(.+?:\d+): (.*)", re.S)


class Flaw(NamedTuple):
    """Something wrong at a place, `file:line`."""

    kind: Kind
    place: str
    message: str


def from_error(error: Exception, place: str) -> Flaw:
    if not isinstance(error, InputError | ArithmeticError):
        return Flaw("error", place, f"psgen itself failed here, with {error!r}. Please report it.")
    return from_message("error", str(error), place)


def from_message(kind: Kind, message: str, place: str) -> Flaw:
    """At the place that the message begins with, or else at this one."""
    if found := _PLACED.fullmatch(message):
        place, message = found.groups()
    return Flaw(kind, place, message if message.endswith((".", "?", "…")) else f"{message}.")


def file_of(place: str) -> str:
    return place.rpartition(":")[0]


def top_of(problem: Problem) -> str:
    """The first line of the problem's own file."""
    return f"{file_of(problem.parts[0].place)}:1"

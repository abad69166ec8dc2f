"""A variant from a user's own numbers, as they typed them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from random import Random

from psgen.errors import InputError, Unreadable, suggest
from psgen.expressions.budget import budgeted
from psgen.expressions.numbers import rational
from psgen.expressions.precision import DEFAULT_PLACES
from psgen.expressions.typed import read_number
from psgen.expressions.values import Matrix, Value, is_number
from psgen.problems.definitions import CHOICE
from psgen.problems.draw import MAX_TRIES
from psgen.problems.encoding import Encoded, decode
from psgen.problems.graph import DRAW, Values
from psgen.problems.problem import Problem
from psgen.problems.random_values import Draw, Rejected
from psgen.problems.variant import Variant

MAX_VALUES = 1000  # in one typed vector


@budgeted
def with_numbers(
    problem: Problem, typed: Mapping[str, Encoded], places: int = DEFAULT_PLACES
) -> Variant:
    """Refuses numbers that are missing, unreadable or such that no data could have them."""
    needed = f"It needs {', '.join(problem.given)}."
    spare = problem.graph.definitions.keys() - problem.graph.upstream(problem.asked)
    for name in typed:
        if name not in problem.given and (name not in spare or problem.follows_from_given([name])):
            hint = suggest(name, problem.given)
            hint = f"{hint} {needed}" if hint.endswith("?") else needed
            raise InputError(f"{problem.id}: `{name}` is not one of its numbers. {hint}")
    if missing := [name for name in problem.given if name not in typed]:
        raise InputError(f"{problem.id}: no value was given for {', '.join(missing)}. {needed}")

    example, given = _example(problem), {}
    for name in problem.given:
        try:
            given[name] = _read(typed[name], example.get(name))
        except Unreadable as error:
            raise InputError(f"{problem.id}: cannot read `{name}`. {error}") from None
    plainest = {name: 1 for name in problem.scenery if name.endswith(CHOICE)}
    variant = Variant(problem, given, plainest, places, drawn=False)
    for law in problem.laws:
        if not law.holds(variant.values):
            raise InputError(
                f"{problem.id}: these numbers are impossible here: {law.message.rstrip('.')}."
            )
    try:
        _ = variant.asked
    except ArithmeticError as error:
        raise InputError(f"{problem.id}: these numbers cannot be used. {error}.") from None
    return variant


def _example(problem: Problem) -> dict[str, Value]:
    """Drawn values, which show whether each name is a number, a vector or something else."""
    attempt = Draw(Random(0), "fraction")
    for _ in range(MAX_TRIES):
        with suppress(Rejected, ArithmeticError):
            values = Values(problem.graph, {DRAW: attempt})
            return {name: values[name] for name in problem.given}
    return {}


def _read(typed: object, like: Value) -> Value:
    if isinstance(like, dict) and isinstance(typed, dict) and typed.keys() == like.keys():
        return {name: _read(typed[name], like[name]) for name in like}
    if isinstance(like, Matrix):
        rows = tuple(_read(row, like.rows[0]) for row in _items(typed, ";"))
        if [len(row) for row in rows] != [len(row) for row in like.rows]:
            size = f"{len(like.rows)} × {len(like.columns)}"
            raise Unreadable(f"Give a {size} matrix row by row, as in 1,2;3,4.")
        return Matrix(rows)
    if type(like) is tuple:
        separator = ";" if ";" in str(typed) else r",\s+|\s+" if " " in str(typed) else ","
        return tuple(_read(item, like[0] if like else 0) for item in _items(typed, separator))
    if not isinstance(typed, str) or isinstance(like, dict):
        raise Unreadable("It does not have the form that `psgen show --json` prints.")
    if like is not None and (not is_number(like) or isinstance(like, bool)):
        return decode(typed)
    readings = read_number(typed)
    if len(readings) > 1:
        either = " or ".join(reading[0].text for reading in readings)
        raise Unreadable(f"{typed} could mean {either}; write it without the comma.")
    return rational(readings[0][0].value)


def _items(typed: object, separator: str) -> list[object]:
    if isinstance(typed, str):
        typed = re.split(separator, re.sub(r"^c?[(\[]|[)\]]$", "", typed.strip()).strip())
    if not isinstance(typed, list) or not 0 < len(typed) <= MAX_VALUES:
        raise Unreadable(f"Give a list of up to {MAX_VALUES:,} values, as in 1,2,3.")
    return typed

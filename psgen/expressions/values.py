"""What an expression can be worth, beyond a number: a vector, a matrix, a list or a formula."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import repeat
from typing import Any

from psgen.errors import Undefined
from psgen.expressions.budget import spend
from psgen.expressions.numbers import NUMBER_TYPES, REALS, magnitude, subtract
from psgen.expressions.tree import Tree

MAX_LENGTH = 100_000  # of a vector or a string
_NOISE = 24  # the digit beyond which two routes to one value may differ

# As in R, types are known only once a value is computed. A vector is a tuple, a list is a dict.
type Value = Any


@dataclass(frozen=True, slots=True)
class Matrix:
    rows: tuple[tuple[Value, ...], ...]

    @property
    def columns(self) -> tuple[tuple[Value, ...], ...]:
        return tuple(zip(*self.rows, strict=True))


@dataclass(frozen=True, slots=True)
class Formula:
    """An expression kept unevaluated, as by R's `quote()`."""

    tree: Tree


def is_number(value: Value) -> bool:
    return type(value) in NUMBER_TYPES


def elements(value: Value) -> tuple[Value, ...]:
    """Any value as a vector; a matrix is read by column."""
    if type(value) is tuple:
        return value
    return sum(value.columns, ()) if type(value) is Matrix else (value,)


def same_kind(a: Value, b: Value) -> bool:
    """Whether their elements are of the same types, counting all numbers as one."""
    if type(a) in NUMBER_TYPES and type(b) in NUMBER_TYPES:
        return True
    first, second = ({is_number(item) or type(item) for item in elements(v)} for v in (a, b))
    return first == second


def agree(a: Value, b: Value) -> bool:
    """Equal, but for the last digits of values that are not exact."""
    if a == b:
        return True
    if type(a) is Decimal and (type(b) is Decimal or type(b) is int):
        lead = REALS.subtract(a, b).adjusted() + _NOISE
        return lead < 0 or lead < a.adjusted()
    if type(a) in NUMBER_TYPES and type(b) in NUMBER_TYPES:
        gap = subtract(a, b)
        return not gap or magnitude(gap) < max(magnitude(a), 0) - _NOISE
    first, second = (a, b) if type(a) is type(b) is tuple else (elements(a), elements(b))
    return len(first) == len(second) > 1 and all(map(agree, first, second))


def vector(items: tuple[Value, ...]) -> Value:
    """A vector of one is its element, as R has no scalars to tell it from."""
    check_length(len(items))
    return items[0] if len(items) == 1 else items


def check_length(length: int) -> int:
    if length > MAX_LENGTH:
        raise Undefined(f"it is longer than the limit of {MAX_LENGTH:,}")
    return length


def broadcast(function: Callable[..., Value], *arguments: Value) -> Value:
    """Apply a function of single values element by element."""
    lengths = set()
    columns: list[Iterable[Value]] = []
    for argument in arguments:
        if type(argument) is tuple:
            lengths.add(len(argument))
            columns.append(argument)
        elif type(argument) is Matrix:
            return _by_rows(function, arguments)
        else:
            columns.append(repeat(argument))
    if not lengths:
        return function(*arguments)
    if len(lengths) > 1:
        raise Undefined(f"its vectors differ in length ({min(lengths)} and {max(lengths)})")
    spend(lengths.pop())
    return tuple(map(function, *columns))


def _by_rows(function: Callable[..., Value], arguments: tuple[Value, ...]) -> Matrix:
    if tuple in map(type, arguments):
        raise Undefined("it mixes a matrix and a vector; use %*% for their product")
    rows = (a.rows if type(a) is Matrix else a for a in arguments)
    return Matrix(broadcast(partial(broadcast, function), *rows))

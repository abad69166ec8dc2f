"""R's functions on vectors, lists and strings, in exact arithmetic."""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from math import floor

from psgen.errors import Undefined, suggest
from psgen.expressions.budget import spend
from psgen.expressions.display import decimal_places, fixed, stored
from psgen.expressions.frames import DataFrame
from psgen.expressions.matrices import dot, from_rows
from psgen.expressions.numbers import (
    NUMBER_TYPES,
    Surd,
    add,
    bits,
    divide,
    multiply,
    rational,
    real,
    simplest,
    sqrt,
    subtract,
)
from psgen.expressions.values import (
    Matrix,
    Value,
    broadcast,
    check_length,
    elements,
    is_number,
    vector,
)

_ORDERED = NUMBER_TYPES - {Surd} | {str}
_all_whole = frozenset({bool, int}).issuperset


def combine(*values: Value) -> Value:
    return vector(tuple(_items_in(values)))


def numbers_in(*values: Value) -> list[Value]:
    items = _items_in(values)
    if not NUMBER_TYPES.issuperset(map(type, items)):
        raise Undefined("it needs numbers")
    return items


def _items_in(values: tuple[Value, ...]) -> list[Value]:
    items: list[Value] = []
    for value in values:
        items += elements(value)
    return items


def whole(value: Value) -> int:
    if type(value) is int:
        return value
    if not is_number(value) or (exact := rational(value)).denominator != 1:
        raise Undefined("it needs a whole number")
    return int(exact)


def sort_key(value: Value) -> Value:
    """Python compares rationals and decimals exactly, so only a surd needs another form."""
    return value if type(value) in _ORDERED else real(value)


def sequence(start: Value, to: Value, by: Value = None) -> Value:
    start, to = rational(start), rational(to)
    step = rational(by) if by is not None else 1 if to >= start else -1
    count = check_length(floor(divide(to - start, step)) + 1)
    if count < 1:
        raise Undefined("`by` has the wrong sign")
    spend(count * (bits(start) + bits(step)) // 100)
    if type(start) is type(step) is int:
        return vector(tuple(range(start, start + count * step, step)))
    spend(5 * count)
    return vector(tuple(simplest(Fraction(start + k * step)) for k in range(count)))


def repeat(x: Value, times: Value = 1, each: Value = 1) -> Value:
    items = elements(x)
    counts = [whole(n) * whole(each) for n in elements(times)]
    if min(whole(each), *counts) < 0:
        raise Undefined("`times` and `each` cannot be negative")
    if not check_length(sum(counts) * (len(items) if len(counts) == 1 else 1)):
        return ()
    if len(counts) == 1:
        return vector(tuple(item for item in items for _ in range(whole(each))) * whole(times))
    return vector(tuple(item for item, n in zip(items, counts, strict=True) for _ in range(n)))


def difference(x: Value, y: Value) -> Value:
    others = set(elements(y))
    return vector(tuple(item for item in dict.fromkeys(elements(x)) if item not in others))


def total(*values: Value) -> Value:
    items = numbers_in(*values)
    return sum(items) if _all_whole(map(type, items)) else reduce(add, items, 0)


def mean(x: Value) -> Value:
    return divide(total(x), len(elements(x)))


def covariance(x: Value, y: Value = None) -> Value:
    y = x if y is None else y
    n = len(elements(x))
    return divide(subtract(dot(x, y), divide(multiply(total(x), total(y)), n)), n - 1)


def correlation(x: Value, y: Value) -> Value:
    return divide(covariance(x, y), sqrt(multiply(covariance(x), covariance(y))))


def quantile(x: Value, probs: Value) -> Value:
    """R's default (type 7): interpolate at position (n − 1)p of the sorted values."""
    ordered = sorted(numbers_in(x), key=rational)

    def at(p: Value) -> Value:
        if not 0 <= rational(p) <= 1:
            raise Undefined("a probability lies between 0 and 1")
        below, share = divmod((len(ordered) - 1) * rational(p), 1)
        low, high = ordered[below], ordered[min(below + 1, len(ordered) - 1)]
        return add(low, multiply(share, subtract(high, low)))

    return broadcast(at, probs)


def order(x: Value, decreasing: bool = False) -> Value:
    items = elements(x)
    ranked = sorted(range(len(items)), key=lambda i: sort_key(items[i]), reverse=decreasing)
    return vector(tuple(i + 1 for i in ranked))


def index(x: Value, *subscripts: Value) -> Value:
    """`x[i]` and `m[i, j]`, counted from 1. A subscript left empty arrives as TRUE."""
    if isinstance(x, DataFrame):
        return _part_of(x, *subscripts)
    if isinstance(x, Matrix) and len(subscripts) == 2:
        chosen = _select(x.rows, subscripts[0])
        spend(len(chosen) * (len(x.rows[0]) + len(elements(subscripts[1]))))
        rows = [_select(row, subscripts[1]) for row in chosen]
        return from_rows(rows) if len(rows) > 1 and len(rows[0]) > 1 else combine(*rows)
    (subscript,) = subscripts
    if type(x) is tuple and type(subscript) is int and 1 <= subscript <= len(x):
        return x[subscript - 1]
    if isinstance(x, dict):
        return field(x, subscript)
    return vector(_select(elements(x), subscript))


def _part_of(data: DataFrame, *subscripts: Value) -> Value:
    """`d[rows, columns]` or `d[columns]`. As in R, `d[, "x"]` is a vector."""
    rows, columns = subscripts if len(subscripts) == 2 else (True, *subscripts)
    named = all(isinstance(each, str) for each in elements(columns))
    names = elements(columns) if named else _select(data.names, columns)
    spend(len(names) * len(data.names) // 10)
    for name in names:
        data.check_has(name)
    part = DataFrame(data.source, names, _select(tuple(data.rows), rows))
    return part.column(names[0]) if len(subscripts) == 2 and len(names) == 1 else part


def _select(items: tuple[Value, ...], subscript: Value) -> tuple[Value, ...]:
    chosen = elements(subscript)
    if all(type(flag) is bool for flag in chosen):
        flags = chosen * len(items) if len(chosen) == 1 else chosen
        return tuple(item for item, flag in zip(items, flags, strict=True) if flag)
    positions = [whole(position) for position in chosen]
    if all(position < 0 for position in positions):
        dropped = set(positions)
        return tuple(item for i, item in enumerate(items, 1) if -i not in dropped)
    if not all(1 <= position <= len(items) for position in positions):
        raise Undefined(f"a subscript lies outside 1 to {len(items)}")
    return tuple(items[position - 1] for position in positions)


def field(record: Value, name: str) -> Value:
    if isinstance(record, DataFrame):
        return record.column(name)
    if not isinstance(record, dict):
        raise Undefined(f"only a list has a field such as `{name}`")
    if name not in record:
        raise Undefined(f"the list has no `{name}`. {suggest(name, record)}")
    return record[name]


def switch(case: str, /, *otherwise: Value, **cases: Value) -> Value:
    return otherwise[0] if otherwise and case not in cases else field(cases, case)


def as_text(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return str(value).upper()  # TRUE and FALSE too
    (number,) = numbers_in(value)
    places = decimal_places(number, 15)
    return stored(number) if places is None else fixed(number, places)


def paste(*values: Value, sep: str = " ", collapse: str | None = None) -> Value:
    pasted = broadcast(lambda *pieces: _join(sep, map(as_text, pieces)), *values)
    return pasted if collapse is None else _join(collapse, elements(pasted))


def _join(separator: str, pieces: Iterable[str]) -> str:
    texts = list(pieces)
    spend(len(texts) + check_length(sum(map(len, texts)) + len(separator) * len(texts)) // 10)
    return separator.join(texts)

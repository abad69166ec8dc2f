"""A typed interval: two ends, or a centre and a margin."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from psgen.errors import Unreadable
from psgen.expressions.tree import Constant, call
from psgen.expressions.typed.formulas import value_of
from psgen.expressions.typed.notation import plain
from psgen.expressions.typed.numbers import Reading, Side, check_sides, readings
from psgen.expressions.typed.splitting import EQUALS, is_label, outside_brackets, split

_MOST_READINGS = 64
_MOST_SPLITS = 12

type Interval = tuple[Reading, Reading]

_EQUALS = re.compile(rf"{EQUALS.pattern}|\bin\b(?= ?[(\[])", re.IGNORECASE)
_LEAD = re.compile(r"^(?:(?:\d+ ?% ?)?(?:CI|PI)\b|c(?=\()|from |between ) ?", re.IGNORECASE)
_PLUS_MINUS = re.compile(r"±|\+-")
# The surest separator comes first. After a dash or a space, both ends must be finished numbers.
_SEPARATORS = (
    (re.compile(r";"), False),
    (re.compile(r",? (?:to|and) |\.\.+"), False),
    (re.compile(r", | ,"), False),
    (re.compile(r"(?<=[\d)%])(?:-(?! )| --? )"), True),
    (re.compile(r"(?<=[\d)%]) (?![-+] )"), True),
    (re.compile(r","), False),
)


def read_interval(text: str) -> tuple[Interval, ...]:
    """The readings of an interval, likeliest first, with the ends in the order typed."""
    text = plain(text)
    parts = split(_EQUALS, text)
    while len(parts) > 1 and _is_label(parts[0]):
        parts = parts[1:]
    check_sides(parts)
    try:
        forms = [_intervals(part) for part in parts]
    except Unreadable:
        if not _EQUALS.search(text):
            raise
        forms = [_intervals(text)]  # lower = 1.2, upper = 3.4
    return tuple(
        (sum((ends[0] for ends in sides), ()), sum((ends[1] for ends in sides), ()))
        for sides in islice(product(*forms), _MOST_READINGS)
    )


def _is_label(text: str) -> bool:
    if not is_label(text):
        return False
    with suppress(Unreadable):
        return not _intervals(text)  # `1 to 2` has letters, yet is no label
    return True


def _intervals(text: str) -> list[Interval]:
    text = _without_brackets(_LEAD.sub("", text))
    for sign in "<>":
        if len(terms := text.split(sign)) == 3 and is_label(terms[1].strip()):
            return _pairs(terms[0], terms[2])
    if len(terms := split(_PLUS_MINUS, text)) == 2 and ("±" in text or ", " not in text):
        return _around(*terms)
    errors: list[Unreadable] = []
    for separator, only_finished in _SEPARATORS:
        if found := list(_splits(text, separator, only_finished, errors)):
            return found[:_MOST_READINGS]
    cause = f"{errors[0]} " if len(errors) == 1 else ""
    raise Unreadable(f"{cause}An interval has two ends: type it like (1.2, 3.4) or 2.3 ± 1.1.")


def _splits(
    text: str, separator: re.Pattern[str], only_finished: bool, errors: list[Unreadable]
) -> Iterator[Interval]:
    for match in islice(outside_brackets(separator, text), _MOST_SPLITS):
        try:
            pairs = _pairs(text[: match.start()], text[match.end() :])
        except Unreadable as error:
            errors.extend([] if only_finished else [error])
            continue
        for first, second in pairs:
            if not only_finished or all(side.finished for side in first + second):
                yield first, second


def _pairs(first: str, second: str) -> list[Interval]:
    pairs = product(readings(first.strip()), readings(second.strip()))
    return list(islice(pairs, _MOST_READINGS))


def _around(centre: str, margin: str) -> list[Interval]:
    return [
        ((_end(middle[-1], "-", reach[-1]),), (_end(middle[-1], "+", reach[-1]),))
        for middle, reach in _pairs(centre, margin)
    ]


def _end(centre: Side, sign: str, margin: Side) -> Side:
    value = value_of(call(sign, Constant(centre.value), Constant(margin.value)))
    reach = f"({margin.text})" if re.search("[+−]", margin.text) else margin.text
    text = f"{centre.text} {sign.replace('-', '−')} {reach}"
    return Side(value, None, centre.finished and margin.finished, text)


def _without_brackets(text: str) -> str:
    """Without the interval's own brackets, which need not match: `(1, 2]`, `]1; 2[`."""
    if len(text) < 2 or text[0] not in "([{]" or text[-1] not in ")]}[":
        return text
    level = 0
    for character in text[1:-1]:
        level += (character in "([{") - (character in ")]}")
        if level < 0:  # as in (1 + 2)/3, (4 + 5)
            return text
    return text[1:-1].strip()

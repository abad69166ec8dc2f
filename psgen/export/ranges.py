"""psgen's rule for marking a number, as ranges that a system can compare an answer with."""

from collections.abc import Iterator
from decimal import (
    ROUND_CEILING,
    ROUND_DOWN,
    ROUND_FLOOR,
    ROUND_HALF_DOWN,
    ROUND_HALF_UP,
    Decimal,
    InvalidOperation,
)
from fractions import Fraction
from itertools import groupby

from psgen.export.model import Band
from psgen.expressions.numbers import REALS, real
from psgen.expressions.values import elements
from psgen.marking.marks import Rules
from psgen.problems.graph import Mistake
from psgen.problems.random_values import Rejected
from psgen.problems.spreads import Spread, unit
from psgen.problems.telltales import first_seen_in, telltales
from psgen.problems.variant import Asked, Variant
lazy from psgen.marking.question import mark_question

_Slip = tuple[Mistake, tuple[Decimal, ...]]  # with what it gives for each end

_FULL = Fraction(1)
_NOISE = 20  # places beyond which two routes to one value may differ


def bands_of(
    variant: Variant, asked: Asked, reach: Spread, rules: Rules, decimals: int | None
) -> list[tuple[Band, ...]]:
    """For a number, or each end of an interval. `reach` bounds the results of careful rounding.

    `decimals` is the most that the system keeps. Raises `Rejected` if a mistake would be rewarded.
    """
    places = asked.precision.places
    grid = places if places == decimals else places + 1
    count = len(elements(asked.key))
    found = telltales(variant, asked, first_hand=False)
    slips = [(slip, values) for slip, value in found if len(values := elements(value)) == count]
    share = rules.share("mistake")
    # A mistake is explained where it first shows. Later, it matters only if it earns something.
    first = set(first_seen_in(variant.problem, asked.name))
    listed = slips if share != rules.share("wrong") else [s for s in slips if s[0] in first]
    ends = []
    for end, key in enumerate(_keys(variant, asked)):
        careful = [key, *(_clean(elements(value)[end]) for value in reach)]
        shown = _round(key, places)
        full = _full_credit(key, careful, places, grid)
        earning = [Band(shown, shown, _FULL), full, *_imprecise(asked, careful, full, rules)]
        _screen(variant, asked, slips, end, [band for band in earning if band.credit > share])
        ends.append((*earning, *_mistakes(variant, listed, end, places, grid, share)))
    return ends


def _full_credit(key: Decimal, careful: list[Decimal], places: int, grid: int) -> Band:
    """Under one unit from the key; or a careful result, as it is, rounded or cut off."""
    edges = list(_within_a_unit(key, places, grid))
    for value in (min(careful), max(careful)):
        edges += [_round(value, grid, way) for way in (ROUND_FLOOR, ROUND_CEILING)]
        edges += [_round(value, places, way) for way in (ROUND_HALF_UP, ROUND_DOWN)]
    return Band(min(edges), max(edges), _FULL)


def _imprecise(asked: Asked, careful: list[Decimal], full: Band, rules: Rules) -> Iterator[Band]:
    """Right answers rounded to fewer places than asked, keeping two significant figures."""
    points = []  # not a set, as a decimal is slow to hash
    for value in (careful[0], min(careful), max(careful)):
        for fewer in range(asked.precision.places):
            up = _round(value, fewer)
            if up and up.adjusted() + fewer >= 1:
                points += [up, _round(value, fewer, ROUND_HALF_DOWN)]
    credit = rules.share("imprecise")
    advice = f"This is rounded too far. Give at least {asked.precision}."
    for point, _ in groupby(sorted(points)):
        if not full.low <= point <= full.high:
            yield Band(point, point, credit, advice)


def _mistakes(
    variant: Variant, slips: list[_Slip], end: int, places: int, grid: int, credit: Fraction
) -> Iterator[Band]:
    seen = []  # not a set, as a decimal is slow to hash
    for mistake, values in slips:
        edges = _within_a_unit(_clean(values[end]), places, grid)
        if edges not in seen:
            seen.append(edges)
            yield Band(*edges, credit, variant.text(mistake.message))


def _screen(
    variant: Variant, asked: Asked, slips: list[_Slip], end: int, earning: list[Band]
) -> None:
    """No known mistake may earn credit, unless psgen too would take its value as correct."""
    if not earning:
        return
    places, step = asked.precision.places, unit(asked.precision.places)
    least, most = min(b.low for b in earning) - step, max(b.high for b in earning) + step
    for mistake, values in slips:
        if not least < values[end] < most:
            continue
        exact = list(map(_clean, values))
        if exact[end] == _keys(variant, asked)[end]:  # it spoils only the interval's other end
            continue
        for typed in (exact, [_round(each, places) for each in exact]):
            rewarded = any(band.low <= typed[end] <= band.high for band in earning)
            if rewarded and not _is_correct(variant, asked, typed):
                raise Rejected(f"the mistake at {mistake.place} would pass as `{asked.name}`")


def _is_correct(variant: Variant, asked: Asked, typed: list[Decimal]) -> bool:
    """Searching careful results costs more than drawing again, so it is kept for where that would
    not help: a rough route that bypasses a mistake gives a right answer in every variant."""
    step, graph = unit(asked.precision.places), variant.problem.graph
    if all(abs(a - b) < step for a, b in zip(typed, _keys(variant, asked), strict=True)):
        return True
    if not any(graph.definitions[name].rough for name in graph.upstream((asked.name,))):
        return False
    answers = {asked.name: tuple(f"{each:f}" for each in typed)}
    return any(mark.status == "correct" for mark in mark_question(variant, answers))


def _keys(variant: Variant, asked: Asked) -> list[Decimal]:
    return list(map(_clean, elements(variant.reals[asked.name])))


def _within_a_unit(value: Decimal, places: int, grid: int) -> tuple[Decimal, Decimal]:
    """The first and last numbers of `grid` places that are less than one unit away."""
    inset = unit(places) - unit(grid)
    low, high = _round(value, grid, ROUND_FLOOR), _round(value, grid, ROUND_CEILING)
    return REALS.subtract(low, inset), REALS.add(high, inset)


def _clean(value: Decimal | int) -> Decimal:
    """Without the last digits, in which 7.5 may have become 7.4999…"""
    number = real(value)
    return _round(number, _NOISE - number.adjusted())


def _round(value: Decimal, places: int, way: str = ROUND_HALF_UP) -> Decimal:
    try:
        return value.quantize(unit(places), way, REALS)
    except InvalidOperation:  # it has no digits so far down
        return value

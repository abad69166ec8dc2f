"""What careful work can come to, when the values written down on the way are rounded.

The results are a small set of values, never a widened tolerance. Bounds on the whole set are
quick to find, so the search through it leaves every branch whose bounds miss the answer.
"""

from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_DOWN, Context, Decimal
from functools import lru_cache
from itertools import chain, islice, product, repeat
from typing import NamedTuple

from psgen.expressions.functions import QUANTILES
from psgen.expressions.numbers import REALS
from psgen.expressions.precision import FIGURES
from psgen.expressions.tree import Call
from psgen.expressions.values import Value, elements, same_kind
from psgen.problems.alternatives import Routes, attempt
from psgen.problems.graph import Definition, Route
from psgen.problems.problem import Problem
from psgen.problems.spreads import (
    NOISELESS,
    Spread,
    Spreads,
    Window,
    around,
    distinct,
    extremes,
    meets,
    unit,
    widened,
)
from psgen.problems.variant import Reals, Variant

EXTRA_PLACES = 3  # a careful student keeps the places asked, or up to this many more
TABLE_PLACES = 3  # of a printed table's quantiles
MAX_CORNERS = 256
MAX_FORKS = 2000  # of one search
_ABOUT = Decimal("0.02")
_NARROW = Decimal("0.002")
_HALVES_DOWN = Context(REALS.prec, ROUND_HALF_DOWN, REALS.Emin, REALS.Emax)


class _Step(NamedTuple):
    """A definition that can come out otherwise than in the key."""

    name: str
    routes: Sequence[Route]
    usual: Route
    rough: bool
    written: bool  # whether it may be rounded before it is used
    places: int | None  # its own, where they may be fewer than the question's
    live: tuple[str, ...]  # the names before it that it or a later step reads


def reach(variant: Variant, targets: tuple[str, ...]) -> dict[str, Spread] | None:
    """Bounds on every careful result of each target, or None if one of them has no value."""
    work = _Work(variant, {})
    found = work.bounds(_plan(variant.problem, targets, frozenset(), True), {})
    return None if work.failed else {name: work.value(name, found) for name in targets}


def careful_result(
    variant: Variant, target: str, window: Window, pins: Spreads, routes: Routes, offers: Spreads
) -> Spread | None:
    """One that lies in the window, by those routes. `offers` are further values to go on from."""
    steps = _narrowed(_plan(variant.problem, (target,), frozenset(pins), True), routes)
    # Where there are too many mixtures to try, there remain those of one number of places.
    for only in (None, *range(variant.places, variant.places + EXTRA_PLACES + 1)):
        work = _Work(variant, offers, only)
        if (found := work.search(target, steps, pins, window)) or (
            only is None and not work.ran_out
        ):
            break
    return found


def unrounded_result(variant: Variant, target: str, pins: Spreads, routes: Routes) -> Spread:
    """The target's extremes by those routes, as each pin moves between its own."""
    work, steps = _Work(variant, {}), _plan(variant.problem, (target,), frozenset(pins), False)
    return work.value(target, work.bounds(_narrowed(steps, routes), pins))


class _Work:
    def __init__(self, variant: Variant, offers: Spreads, only: int | None = None) -> None:
        self._only = only  # the one number of places to round to, if not any
        self.failed = False  # whether something that was tried had no value
        self._places, self._offers = variant.places, offers
        self._key, self._scope = variant.reals, Reals(variant.reals)
        self._scope.update(self._key)
        self._tried: set[tuple[str, str]] = set()

    @property
    def ran_out(self) -> bool:
        return len(self._tried) >= MAX_FORKS

    def value(self, name: str, spreads: Spreads) -> Spread:
        return spreads.get(name) or (self._key[name],)

    def search(
        self, target: str, steps: Sequence[_Step], spreads: Spreads, window: Window
    ) -> Spread | None:
        bounds = self.value(target, self.bounds(steps, spreads))
        if not meets(bounds, window, slack=bool(steps)):
            return None
        spreads = dict(spreads)
        for index, step in enumerate(steps):
            values = self._by_each_route(step, spreads)
            options = distinct(each for value in values for each in self._as_written(step, value))
            if index + 1 == len(steps) or not options:
                return next((option for option in options if meets(option, window)), None)
            if len(options) == 1:
                self._note(spreads, step.name, options[0])
                continue
            for option in options:
                self._note(fork := dict(spreads), step.name, option)
                state = step.name, repr([fork.get(name) for name in steps[index + 1].live])
                if self.ran_out:
                    return bounds if _is_narrow(bounds, window) else None
                if state not in self._tried:
                    self._tried.add(state)
                    if found := self.search(target, steps[index + 1 :], fork, window):
                        return found
            return None
        return bounds

    def bounds(self, steps: Sequence[_Step], spreads: Spreads) -> dict[str, Spread]:
        """Each name's extremes before it is rounded, taking every choice at once."""
        spreads, found = dict(spreads), dict(spreads)
        for step in steps:
            if not (values := self._by_each_route(step, spreads)):
                break
            spread = values[0] if len(values) == 1 else extremes([*chain(*values)])
            found[step.name] = spread
            if step.written:
                spread = extremes([*chain(*self._as_written(step, spread))])
            self._note(spreads, step.name, spread)
        return found

    def _by_each_route(self, step: _Step, spreads: Spreads) -> list[Spread]:
        """A formula is monotone over so small a box, so its extremes are at the corners."""
        results, scope = [], self._scope
        for route in step.routes:
            moved = [name for name in route.inputs if name in spreads]
            if not moved and not step.rough:
                results.append((self._key[step.name],))
                continue
            values = []
            for corner in islice(product(*[spreads[name] for name in moved]), MAX_CORNERS):
                scope.update(zip(moved, corner))  # noqa: B905
                if (value := attempt(route, scope)) is None:
                    self.failed = True
                else:
                    values.append(value)
            for name in moved:
                del scope[name]
            if values and (route is step.usual or _is_like(values[0], self._key[step.name])):
                results.append(extremes(values))
        return results

    def _as_written(self, step: _Step, spread: Spread) -> Iterator[Spread]:
        yield spread
        if step.written and step.name in self._offers and self._is_about_right(step, spread):
            yield self._offers[step.name]
        if not (step.written and {Decimal, int}.issuperset(map(type, spread))):
            return
        clean = tuple(map(NOISELESS.plus, spread))
        size = clean[0].adjusted()
        fewest = min(self._places, self._places if step.places is None else step.places)
        most = max(self._places, step.places or 0, FIGURES - 1 - size) + EXTRA_PLACES
        room = NOISELESS.prec - max(size, clean[-1].adjusted()) - 2
        most = min(most, room)
        may_tie = not all(map(REALS.remainder, clean, repeat(unit(most + 1))))
        for places in range(fewest, most + 1):
            last = repeat(unit(places))
            if (up := tuple(map(REALS.quantize, clean, last))) == clean:
                return
            if all(up) and self._only in (None, places):
                yield up
                if may_tie and (down := tuple(map(_HALVES_DOWN.quantize, clean, last))) != up:
                    yield down  # a half rounds either way

    def _is_about_right(self, step: _Step, spread: Spread) -> bool:
        """A right answer as typed can stand in only on a way that would have reached it."""
        return meets(spread, widened(around(self._key[step.name], unit(self._places)), _ABOUT))

    def _note(self, spreads: dict[str, Spread], name: str, spread: Spread) -> None:
        """Unless it is the key's, from which nothing need be worked again."""
        if len(spread) > 1 or spread[0] != self._key[name]:
            spreads[name] = spread


def _is_like(value: Value, key: Value) -> bool:
    """A route that gives another kind of value is an author's slip, which `psgen check` reports."""
    if type(value) is type(key) is Decimal:
        return True
    return len(elements(value)) == len(elements(key)) and same_kind(value, key)


def _is_narrow(bounds: Spread, window: Window) -> bool:
    """Where there are too many roundings to try, any value in so narrow a span gets the benefit."""
    return all(meets((end,), widened(window, _NARROW)) for end in bounds)


def _narrowed(steps: list[_Step], routes: Routes) -> list[_Step]:
    return [s._replace(routes=routes.get(s.name, s.routes)) if s.routes[1:] else s for s in steps]


@lru_cache(maxsize=8192)
def _plan(
    problem: Problem, targets: tuple[str, ...], pinned: frozenset[str], rounding: bool
) -> list[_Step]:
    graph = problem.graph
    names = (name for name in graph.upstream(targets, pinned) if name not in graph.roots | pinned)
    definitions = [graph.definitions[name] for name in names]
    used = {name for definition in definitions for name in definition.inputs}
    places = {part.name: part.places for part in problem.parts if not part.options}
    steps, moving = [], list(pinned)
    for index, definition in enumerate(definitions):
        name, rough = definition.name, definition.rough and rounding
        written = rounding and name in used and (name in graph.written_down or name in places)
        if written or rough or any(each in moving for each in definition.inputs):
            ahead = {each for later in definitions[index:] for each in later.inputs}
            own = TABLE_PLACES if _is_quantile(definition) else places.get(name)
            live = tuple(each for each in moving if each in ahead)
            routes = definition.routes
            steps.append(_Step(name, routes, routes[0], rough, written, own, live))
            moving.append(name)
    return steps


def _is_quantile(definition: Definition) -> bool:
    tree = definition.routes[0].tree
    return isinstance(tree, Call) and tree.function in QUANTILES

"""The graph evaluated again, as a student might have worked it.

A student may take any route of an `either()`, may round what they write down, and may carry a
value of their own. Follow-through, diagnosis and fair rounding all ask `Work` what can come out.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from psgen.expressions.functions import QUANTILES
from psgen.expressions.numbers import REALS
from psgen.expressions.precision import FIGURES
from psgen.expressions.tree import Call
from psgen.expressions.values import Value
from psgen.problems.graph import Definition, Mistake, Route
from psgen.problems.problem import Problem
from psgen.problems.spreads import (
    NOISELESS,
    Spread,
    Spreads,
    Window,
    distinct,
    extremes,
    meets,
    unit,
    without_noise,
)
from psgen.problems.variant import Reals, Variant, approximate

EXTRA_PLACES = 3  # a careful student keeps the places asked, or up to this many more
TABLE_PLACES = 3  # of a printed table's quantiles
MAX_CORNERS = 256
MAX_WAYS = 500
MAX_FORKS = 2000  # of one search among roundings


class Step(NamedTuple):
    """A definition that can come out otherwise than in the key."""

    name: str
    routes: Sequence[Route]
    rough: bool
    written: bool  # whether it may be rounded before it is used
    places: int | None  # its own, where they may be fewer than the question's
    live: tuple[str, ...]  # the names before it that it or a later step reads


class Work:
    """The ways to some targets, with `pins` in place of their definitions.

    With `rounding`, values written down on the way may be rounded, or be those in `offers`.
    """

    def __init__(
        self,
        variant: Variant,
        targets: tuple[str, ...],
        pins: Spreads | None = None,
        rounding: bool = False,
        offers: Spreads | None = None,
    ) -> None:
        self.targets, self.pins, self.offers = targets, pins or {}, offers or {}
        self.failed = False  # whether some way that was tried had no value
        self._steps = _plan(variant.problem, targets, frozenset(self.pins), rounding)
        self._rounding, self._places = rounding, variant.places
        self._key, self._scope = variant.reals, Reals(variant.reals)
        self._tried: set[object] = set()

    def results(self) -> Iterator[Spread]:
        """What the (last) target comes to by each way that has a value, with nothing rounded."""
        return (result for result, _ in islice(self._ways(0, dict(self.pins), []), MAX_WAYS))

    def meeting(self, window: Window) -> Spread | None:
        """A result inside the window, if there is one."""
        for result, steps in islice(self._ways(0, dict(self.pins), []), MAX_WAYS):
            if meets(result, window):
                return result
            self._tried.clear()
            if self._rounding and (found := self._search(steps, self.pins, window)):
                return found
        return None

    def reach(self) -> dict[str, Spread] | None:
        """Bounds on every result of each target, or None if some way has no value."""
        found = self._bounds(self._steps, self.pins)
        return None if self.failed else {name: self._value(name, found) for name in self.targets}

    def _ways(
        self, start: int, spreads: dict[str, Spread], taken: list[Step]
    ) -> Iterator[tuple[Spread, list[Step]]]:
        """Each result, with the steps to it. Routes that agree stay together as one way."""
        for index in range(start, len(self._steps)):
            step = self._steps[index]
            values = [self._along(route, step, spreads) for route in step.routes]
            if len(values) == 1 and values[0]:
                groups = [(values[0], step)]
            else:
                groups = _grouped(step, values)
            if not groups:
                return
            for spread, narrowed in groups[:-1]:
                fork = self._with(dict(spreads), step.name, spread)
                yield from self._ways(index + 1, fork, [*taken, narrowed])
            self._with(spreads, step.name, groups[-1][0])
            taken.append(groups[-1][1])
        yield self._value(self.targets[-1], spreads), taken

    def _search(self, steps: Sequence[Step], spreads: Spreads, window: Window) -> Spread | None:
        """Try each rounding in turn, leaving any branch whose bounds miss the window."""
        bounds = self._value(self.targets[-1], self._bounds(steps, spreads))
        if not meets(bounds, window, slack=True):
            return None
        spreads = dict(spreads)
        for index, step in enumerate(steps):
            values = filter(None, (self._along(route, step, spreads) for route in step.routes))
            options = distinct(each for value in values for each in self._as_written(step, value))
            if index + 1 == len(steps) or not options:
                return next((option for option in options if meets(option, window)), None)
            if len(options) == 1:
                self._with(spreads, step.name, options[0])
                continue
            for option in options:
                fork = self._with(dict(spreads), step.name, option)
                state = step.name, repr([fork.get(name) for name in steps[index + 1].live])
                if len(self._tried) >= MAX_FORKS:
                    return bounds  # too fine to settle, and inside what careful work spans
                if state not in self._tried:
                    self._tried.add(state)
                    if found := self._search(steps[index + 1 :], fork, window):
                        return found
            return None
        return None

    def _bounds(self, steps: Sequence[Step], spreads: Spreads) -> dict[str, Spread]:
        """Each name's extremes before it is rounded, taking every choice at once."""
        spreads, found = dict(spreads), dict(spreads)
        for step in steps:
            values = [value for r in step.routes if (value := self._along(r, step, spreads))]
            if not values:
                break
            found[step.name] = spread = extremes([end for value in values for end in value])
            if step.written:
                ends = (
                    end
                    for value in spread
                    for each in self._as_written(step, (value,))
                    for end in each
                )
                spread = extremes(list(ends))
            self._with(spreads, step.name, spread)
        return found

    def _along(self, route: Route, step: Step, spreads: Spreads) -> Spread | None:
        """A formula is monotone over so small a box, so its extremes are at the corners."""
        moved = [name for name in route.inputs if name in spreads]
        if not moved and not step.rough:
            return (self._key[step.name],)
        scope, values = self._scope, []
        try:
            for corner in islice(product(*[spreads[name] for name in moved]), MAX_CORNERS):
                scope.update(zip(moved, corner, strict=True))
                value = route.run(scope)
                values.append(value if type(value) is Decimal else approximate(value))
        except ArithmeticError:
            self.failed = True
        for name in moved:
            del scope[name]
        return extremes(values) if values else None

    def _as_written(self, step: Step, spread: Spread) -> Iterator[Spread]:
        yield spread
        if step.written and step.name in self.offers:
            yield self.offers[step.name]
        if not step.written or type(spread[0]) is not Decimal:
            return
        clean = without_noise(spread)
        size = clean[0].adjusted()
        fewest = min(self._places, self._places if step.places is None else step.places)
        most = max(self._places, step.places or 0, FIGURES - 1 - size) + EXTRA_PLACES
        for places in range(fewest, min(most, NOISELESS.prec - size - 2) + 1):
            up = tuple([v.quantize(unit(places), ROUND_HALF_UP, REALS) for v in clean])
            if up == clean:
                return
            if all(up):
                yield up
                down = tuple([v.quantize(unit(places), ROUND_HALF_DOWN, REALS) for v in clean])
                if down != up:
                    yield down  # a half rounds either way

    def _with(self, spreads: dict[str, Spread], name: str, spread: Spread) -> dict[str, Spread]:
        """Note a value, unless it is the key's, from which nothing need be worked again."""
        if len(spread) > 1 or spread[0] != self._key[name]:
            spreads[name] = spread
        return spreads

    def _value(self, name: str, spreads: Spreads) -> Spread:
        return spreads.get(name) or (self._key[name],)


def mistaken(mistake: Mistake, scope: Mapping[str, Value]) -> dict[str, Spread] | None:
    """The pins that put a known mistake in place, or None if it has no value here."""
    try:
        return {name: (approximate(r.run(scope)),) for name, r in mistake.replacements.items()}
    except ArithmeticError:
        return None


def _grouped(step: Step, values: list[Spread | None]) -> list[tuple[Spread, Step]]:
    """Each distinct value, with the step narrowed to the routes that give it."""
    clean = [value and without_noise(value) for value in values]
    return [
        (
            value,
            step._replace(
                routes=[r for r, c in zip(step.routes, clean, strict=True) if c == clean[i]]
            ),
        )
        for i, value in enumerate(values)
        if value and clean.index(clean[i]) == i
    ]


@lru_cache(maxsize=8192)
def _plan(
    problem: Problem, targets: tuple[str, ...], pinned: frozenset[str], rounding: bool
) -> list[Step]:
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
            steps.append(Step(name, definition.routes, definition.rough, written, own, live))
            moving.append(name)
    return steps


def _is_quantile(definition: Definition) -> bool:
    tree = definition.routes[0].tree
    return isinstance(tree, Call) and tree.function in QUANTILES

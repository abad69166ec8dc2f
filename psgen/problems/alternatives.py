"""The graph evaluated again, as a student might have worked it.

A student may take any route of an `either()`, may round what they write down, and may carry a
value of their own. Follow-through, diagnosis and fair rounding all ask `Work` what can come out.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from functools import cache, lru_cache
from itertools import product

from psgen.expressions.functions import QUANTILES
from psgen.expressions.numbers import REALS
from psgen.expressions.precision import FIGURES
from psgen.expressions.tree import Call
from psgen.expressions.values import Value, elements, is_number
from psgen.problems.graph import Definition, Mistake, Route
from psgen.problems.problem import Problem
from psgen.problems.variant import Reals, Variant, approximate

EXTRA_PLACES = 3  # a careful student keeps the places asked, or up to this many more
TABLE_PLACES = 3  # of a printed table's quantiles
MAX_CORNERS = 256
MAX_STEPS = 20_000  # of one search

Spread = tuple[Value, ...]  # one value, or the extremes between which a value lies
Spreads = Mapping[str, Spread]
Window = tuple[tuple[Decimal, Decimal], ...]  # an open interval for each element of an answer

_NOISELESS = Context(prec=28, Emax=REALS.Emax, Emin=REALS.Emin)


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
        self.variant, self.targets = variant, targets
        self.pins, self.offers = dict(pins or {}), offers or {}
        self.steps, self.rounded = _plan(variant.problem, targets, frozenset(self.pins), rounding)
        self._scope = Reals(variant.reals)
        self._budget = MAX_STEPS
        self.failed = False  # whether some way that was tried had no value

    def results(self) -> Iterator[Spread]:
        """What the (last) target can come to, by each way that has a value."""
        return self._search(0, self.pins, None)

    def meeting(self, window: Window) -> Spread | None:
        """A result inside the window, if there is one."""
        return next((s for s in self._search(0, self.pins, window) if meets(s, window)), None)

    def reach(self) -> dict[str, Spread] | None:
        """Bounds on every result of each target, or None if some way has no value."""
        found = self._bounds(0, self.pins)
        if found is None:
            return None
        return {name: found.get(name) or (self.variant.reals[name],) for name in self.targets}

    def _search(self, start: int, spreads: Spreads, window: Window | None) -> Iterator[Spread]:
        target, spreads = self.targets[-1], dict(spreads)
        for index in range(start, len(self.steps)):
            definition = self.steps[index]
            ways = [s for s in self._by_each_route(definition, spreads) if s is not None]
            options = _distinct(w for way in ways for w in self._as_written(definition, way))
            self._budget -= 1
            if not options or self._budget < 0:
                return
            if len(options) > 1 and index + 1 < len(self.steps):
                bounds = window and self.rounded and self._bounds(index, spreads)
                if window and bounds and not meets(self._result(bounds), window, slack=True):
                    return
                for option in options:
                    yield from self._search(index + 1, {**spreads, definition.name: option}, window)
                return
            if definition.name == target:
                yield from options
                return
            spreads[definition.name] = options[0]
        yield self._result(spreads)

    def _result(self, spreads: Spreads) -> Spread:
        return spreads.get(self.targets[-1]) or (self.variant.reals[self.targets[-1]],)

    def _bounds(self, start: int, spreads: Spreads) -> dict[str, Spread] | None:
        """Each name's extremes before it is rounded, taking every choice from `start` at once."""
        spreads, found = dict(spreads), dict(spreads)
        for definition in self.steps[start:]:
            ways = self._by_each_route(definition, spreads)
            if None in ways:
                return None
            found[definition.name] = _extremes([value for way in ways for value in way or ()])
            written = (w for way in ways if way for w in self._as_written(definition, way))
            spread = _extremes([value for option in written for value in option])
            if len(spread) > 1 or spread[0] != self.variant.reals[definition.name]:
                spreads[definition.name] = spread
        return found

    def _by_each_route(self, definition: Definition, spreads: Spreads) -> list[Spread | None]:
        return [self._along(route, definition, spreads) for route in definition.routes]

    def _along(self, route: Route, definition: Definition, spreads: Spreads) -> Spread | None:
        """A formula is monotone over so small a box, so its extremes are at the corners."""
        reals, scope = self.variant.reals, self._scope
        moved = [name for name in route.inputs if name in spreads]
        if not moved and not definition.rough:
            return (reals[definition.name],)
        values = []
        try:
            for corner in product(*[spreads[name] for name in moved]):
                scope.update(zip(moved, corner, strict=True))
                value = route.run(scope)
                values.append(value if type(value) is Decimal else approximate(value))
                if len(values) >= MAX_CORNERS:
                    break
        except ArithmeticError:
            self.failed = True
            return None
        finally:
            for name in moved:
                del scope[name]
        return _extremes(values)

    def _as_written(self, definition: Definition, spread: Spread) -> Iterator[Spread]:
        yield spread
        if definition.name not in self.rounded:
            return
        if definition.name in self.offers:
            yield self.offers[definition.name]
        if type(spread[0]) is not Decimal:
            return
        clean = [_NOISELESS.plus(value) for value in spread]
        fewest = self.rounded[definition.name] or self.variant.places
        fewest = min(fewest, self.variant.places)
        most = max(self.variant.places, FIGURES - 1 - clean[0].adjusted()) + EXTRA_PLACES
        for places in range(fewest, min(most, _NOISELESS.prec - clean[0].adjusted() - 2) + 1):
            up = tuple([v.quantize(unit(places), ROUND_HALF_UP, REALS) for v in clean])
            if list(up) == clean:
                return
            if all(up):
                yield up
                down = tuple([v.quantize(unit(places), ROUND_HALF_DOWN, REALS) for v in clean])
                yield from [down] if down != up else []  # a half rounds either way


def mistaken(mistake: Mistake, scope: Mapping[str, Value]) -> dict[str, Spread] | None:
    """The pins that put a known mistake in place, or None if it has no value here."""
    try:
        return {
            name: (approximate(route.run(scope)),) for name, route in mistake.replacements.items()
        }
    except ArithmeticError:
        return None


def meets(spread: Spread, window: Window, slack: bool = False) -> bool:
    """Whether the spread reaches into the window. `slack` allows for bounds that are too tight."""
    for values, (low, high) in zip(zip(*map(elements, spread), strict=False), window, strict=False):
        if not is_number(values[0]):
            return False
        least, most = min(values), max(values)
        margin = (Decimal(most) - least) / 16 if slack else 0
        if (most + margin if slack else most) <= low or (
            least - margin if slack else least
        ) >= high:
            return False
    return len(elements(spread[0])) == len(window)


@lru_cache(maxsize=8192)
def _plan(
    problem: Problem, targets: tuple[str, ...], pinned: frozenset[str], rounding: bool
) -> tuple[list[Definition], dict[str, int | None]]:
    """The definitions that can differ from the key's, in order; and those that may be rounded,
    each with the places that it has of its own."""
    graph = problem.graph
    names = [n for n in graph.upstream(targets, pinned) if n not in graph.roots | pinned]
    used = {each for name in names for each in graph.definitions[name].inputs}
    places = {part.name: part.places for part in problem.parts if not part.options}
    rounded = {
        name: TABLE_PLACES if _is_quantile(graph.definitions[name]) else places.get(name)
        for name in names
        if rounding and name in used and (name in graph.written_down or name in places)
    }
    moving = set(pinned)
    for name in names:
        definition = graph.definitions[name]
        if (
            name in rounded
            or (rounding and definition.rough)
            or moving.intersection(definition.inputs)
        ):
            moving.add(name)
    return [graph.definitions[name] for name in names if name in moving], rounded


def _is_quantile(definition: Definition) -> bool:
    tree = definition.routes[0].tree
    return isinstance(tree, Call) and tree.function in QUANTILES


def _extremes(values: list[Value]) -> Spread:
    """The least and the greatest; of vectors, those that are so in some element."""
    if len(values) == 1:
        return (values[0],)
    if is_number(values[0]):
        least, most = min(values), max(values)
        return (least,) if least == most else (least, most)
    rows = [elements(value) for value in values]
    if not all(is_number(item) and len(row) == len(rows[0]) for row in rows for item in row):
        return tuple(value for i, value in enumerate(values) if value not in values[:i])
    chosen = {
        column.index(pick(column)) for column in zip(*rows, strict=True) for pick in (min, max)
    }
    return tuple(values[i] for i in sorted(chosen))


def _distinct(spreads: Iterable[Spread]) -> list[Spread]:
    """Routes that agree differ only in their last digits; keep one of them."""
    kept, seen = [], []
    for spread in spreads:
        mark = [_NOISELESS.plus(v) if type(v) is Decimal else v for v in spread]
        if mark not in seen:
            seen.append(mark)
            kept.append(spread)
    return kept


@cache
def unit(places: int) -> Decimal:
    return Decimal(1).scaleb(-places)

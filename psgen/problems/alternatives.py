"""The graph evaluated again, as a student might have worked it.

A student may take any route of an `either()` and may carry values of their own, which are
*pinned* in place of their definitions. Follow-through and diagnosis ask what can then come out.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from psgen.expressions.values import Value
from psgen.problems.graph import Mistake, Route
from psgen.problems.problem import Problem
from psgen.problems.spreads import NOISELESS, Spread, Spreads, middle
from psgen.problems.variant import Reals, Variant, approximate

MAX_WAYS = 500

Routes = Mapping[str, Sequence[Route]]
_Choice = tuple[Value, Sequence[Route]]  # a value, and the routes that give it


class Way(NamedTuple):
    """A result, and the routes that lead to it. Routes that agree count as one way."""

    result: Value  # None where a step has no value
    routes: Routes  # only of the names that were worked again


class _Step(NamedTuple):
    name: str
    routes: Sequence[Route]
    inputs: frozenset[str]


class _Branch(dict[str, Value]):
    """The values along one way so far. Those that have not moved are the key's."""

    __slots__ = ("failed", "key", "moved", "routes")

    def __init__(
        self,
        key: Reals,
        values: Mapping[str, Value],
        moved: set[str],
        routes: dict[str, Sequence[Route]],
    ) -> None:
        self.update(values)
        self.key, self.moved, self.routes, self.failed = key, moved, routes, False

    def __missing__(self, name: str) -> Value:
        return self.key[name]

    def fork(self) -> "_Branch":
        return _Branch(self.key, self, self.moved.copy(), self.routes.copy())

    def follow(self, name: str, value: Value, routes: Sequence[Route]) -> None:
        self[name], self.routes[name] = value, routes
        if value is None:
            self.failed = True
        elif value is not self.key[name]:
            self.moved.add(name)


class Reworking:
    """A variant worked again from the middle of each pin, for one target after another."""

    def __init__(self, variant: Variant, pins: Spreads) -> None:
        self._variant, self._pins, self._pinned = variant, pins, frozenset(pins)
        self._start()

    def ways(self, target: str) -> list[Way]:
        """What the target comes to by each choice of routes."""
        return [
            Way(None if b.failed else b[target], b.routes.copy()) for b in self._branches_to(target)
        ]

    def results(self, target: str) -> list[Value]:
        """Those of the ways, without their routes."""
        return [None if b.failed else b[target] for b in self._branches_to(target)]

    def _start(self) -> None:
        key = self._variant.reals
        branch = _Branch(key, key, set(self._pinned), {})
        for name, spread in self._pins.items():
            branch[name] = middle(spread)
        self._branches, self._done = [branch], set[str]()
        self._turns: set[str] = set()  # the steps at which ways parted or ended

    def _branches_to(self, target: str) -> list[_Branch]:
        steps = _plan(self._variant.problem, target, self._pinned)
        if not self._turns <= steps.keys():  # the ways so far part where this target's do not
            self._start()
        for name, step in steps.items():
            if name not in self._done:
                self._done.add(name)
                self._take(step)
        return self._branches

    def _take(self, step: _Step) -> None:
        name, routes, inputs = step
        branches: list[_Branch] = []
        worked: dict[tuple[int, ...], Sequence[_Choice]] = {}  # by inputs, which branches share
        for branch in self._branches:
            if not (branch.failed or branch.moved.isdisjoint(inputs)):
                same = tuple(map(id, map(branch.get, inputs))) if self._turns else ()
                if same not in worked:
                    worked[same] = _by_each(routes, name, branch)
                *others, last = worked[same]
                for way in others if len(branches) < MAX_WAYS else ():
                    branches.append(fork := branch.fork())
                    fork.follow(name, *way)
                branch.follow(name, *last)
                if others or branch.failed:
                    self._turns.add(name)
            branches.append(branch)
        self._branches = branches


def ways(variant: Variant, target: str, pins: Spreads) -> list[Way]:
    return Reworking(variant, pins).ways(target)


def attempt(route: Route, scope: Mapping[str, Value]) -> Value:
    """The route's value in decimals, or None if it has none."""
    try:
        value = route.run(scope)
    except ArithmeticError:
        return None
    return value if type(value) is Decimal else approximate(value)


def mistaken(mistake: Mistake, scope: Mapping[str, Value]) -> dict[str, Spread] | None:
    """The pins that put a known mistake in place, or None if it has no value here."""
    pins = {name: (attempt(route, scope),) for name, route in mistake.replacements.items()}
    return None if (None,) in pins.values() else pins


def _by_each(routes: Sequence[Route], name: str, branch: _Branch) -> Sequence[_Choice]:
    if len(routes) == 1:
        return [(attempt(routes[0], branch), routes)]
    groups: list[tuple[Value, list[Route]]] = []
    seen: list[Value] = []
    unmoved = branch.moved.isdisjoint
    for route in routes:
        value = branch.key[name] if unmoved(route.inputs) else attempt(route, branch)
        if (clean := NOISELESS.plus(value) if type(value) is Decimal else value) in seen:
            groups[seen.index(clean)][1].append(route)
        else:
            seen.append(clean)
            groups.append((value, [route]))
    return groups


@lru_cache(maxsize=8192)
def _plan(problem: Problem, target: str, pinned: frozenset[str]) -> dict[str, _Step]:
    """The definitions on the way to the target that a pin reaches, in order."""
    graph, steps, moved = problem.graph, {}, set(pinned)
    for name in graph.upstream((target,), pinned):
        if name not in graph.roots and name not in pinned:
            definition = graph.definitions[name]
            if inputs := frozenset(moved.intersection(definition.inputs)):
                steps[name] = _Step(name, definition.routes, inputs)
                moved.add(name)
    return steps

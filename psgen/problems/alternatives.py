"""The graph evaluated again, as a student might have worked it.

A student may take any route of an `either()` and may carry values of their own, which are
*pinned* in place of their definitions. Follow-through and diagnosis ask what can then come out.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from psgen.expressions.evaluate import Evaluator
from psgen.expressions.values import Value
from psgen.problems.graph import Mistake, Route
from psgen.problems.problem import Problem
from psgen.problems.spreads import NOISELESS, Spread, Spreads, middle
from psgen.problems.variant import Reals, Variant, approximate

MAX_WAYS = 500

type Routes = Mapping[str, Sequence[Route]]


class Way(NamedTuple):
    """A result, and the routes that lead to it. Routes that agree count as one way."""

    result: Value  # None where a step has no value
    routes: Routes  # only of the names at which there was a choice


class _Step(NamedTuple):
    name: str
    routes: list[tuple[Route, set[str]]]  # each with those of its inputs that a pin reaches
    reached: set[str]  # of all the routes
    inputs: Evaluator  # the values of those


class _Branch(dict[str, Value]):
    """The values along one way so far, and otherwise the key's."""

    __slots__ = ("failed", "key", "routes", "unmoved")
    key: Reals
    routes: Routes
    unmoved: frozenset[str]  # within a pin's reach, but worked by routes that it does not touch
    failed: bool

    def __missing__(self, name: str) -> Value:
        return self.key[name]

    def fork(self) -> _Branch:
        fork = _Branch(self)
        fork.key, fork.routes = self.key, self.routes
        fork.unmoved, fork.failed = self.unmoved, self.failed
        return fork

    def choices(self, step: _Step) -> list[tuple[Value, list[Route]]]:
        """Each value that the step can have, with the routes that give it."""
        choices: list[tuple[Value, list[Route]]] = []
        seen: list[Value] = []
        for route, reached in step.routes:
            value = self.key[step.name] if reached <= self.unmoved else attempt(route, self)
            if (clean := NOISELESS.plus(value) if type(value) is Decimal else value) in seen:
                choices[seen.index(clean)][1].append(route)
            else:
                seen.append(clean)
                choices.append((value, [route]))
        return choices

    def choose(self, name: str, value: Value, routes: list[Route]) -> None:
        self[name], self.routes, self.failed = value, {**self.routes, name: routes}, value is None
        if value is self.key[name]:
            self.unmoved |= {name}


def ways(variant: Variant, target: str, pins: Spreads) -> list[Way]:
    """What the target comes to by each choice of routes, from the middle of each pin."""
    first = _Branch(variant.reals)
    first.key, first.routes, first.unmoved, first.failed = variant.reals, {}, frozenset(), False
    for name, spread in pins.items():
        first[name] = middle(spread)
    branches = [first]
    for step in _plan(variant.problem, target, frozenset(pins)):
        if len(step.routes) == 1:
            _go_on(branches, step)
        else:
            branches = _branched(branches, step)
    return [Way(None if each.failed else each[target], each.routes) for each in branches]


def _go_on(branches: list[_Branch], step: _Step) -> None:
    """By the only route. Neighbouring branches often have the same inputs to it."""
    name, ((route, reached),), _, inputs_of = step
    last = value = None
    for branch in branches:
        if branch.failed:
            continue
        if reached <= branch.unmoved:
            branch.unmoved |= {name}
            continue
        if (inputs := inputs_of(branch)) != last:
            last, value = inputs, attempt(route, branch)
        branch[name], branch.failed = value, value is None


def _branched(branches: list[_Branch], step: _Step) -> list[_Branch]:
    grown: list[_Branch] = []
    last = None
    for branch in branches:
        if not branch.failed:
            if (inputs := (step.inputs(branch), branch.unmoved & step.reached)) != last:
                last, (*others, final) = inputs, branch.choices(step)
            for choice in others if len(grown) < MAX_WAYS else ():
                grown.append(fork := branch.fork())
                fork.choose(step.name, *choice)
            branch.choose(step.name, *final)
        grown.append(branch)
    return grown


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


@lru_cache(maxsize=8192)
def _plan(problem: Problem, target: str, pinned: frozenset[str]) -> list[_Step]:
    """The definitions on the way to the target that a pin reaches, in order."""
    graph, steps, moved = problem.graph, [], set(pinned)
    for name in graph.upstream((target,), pinned):
        if name not in graph.roots and name not in pinned:
            routes = [(r, moved.intersection(r.inputs)) for r in graph.definitions[name].routes]
            if reached := {each for _, inputs in routes for each in inputs}:
                steps.append(_Step(name, routes, reached, itemgetter(*reached)))
                moved.add(name)
    return steps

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

Routes = Mapping[str, Sequence[Route]]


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

    def fork(self) -> "_Branch":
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


class Reworking:
    """A variant worked again from the middle of each pin, for one target after another."""

    def __init__(self, variant: Variant, pins: Spreads) -> None:
        self._variant, self._pins, self._pinned = variant, pins, frozenset(pins)
        self._start()

    def ways(self, target: str) -> list[Way]:
        """What the target comes to by each choice of routes."""
        return [Way(None if b.failed else b[target], b.routes) for b in self._branches_to(target)]

    def results(self, target: str) -> list[Value]:
        """Those of the ways, without their routes."""
        return [None if b.failed else b[target] for b in self._branches_to(target)]

    def _start(self) -> None:
        first = _Branch(key := self._variant.reals)
        first.key, first.routes, first.unmoved, first.failed = key, {}, frozenset(), False
        for name, spread in self._pins.items():
            first[name] = middle(spread)
        self._branches = [first]
        self._done: set[str] = set()
        self._turns: set[str] = set()  # the steps at which ways parted or ended

    def _branches_to(self, target: str) -> list[_Branch]:
        steps = _plan(self._variant.problem, target, self._pinned)
        if self._turns and not self._turns <= steps.keys():  # turns that this target lacks
            self._start()
        for name, step in steps.items():
            if name not in self._done:
                self._done.add(name)
                if len(step.routes) == 1:
                    self._go_on(step)
                else:
                    self._branch_out(step)
        return self._branches

    def _go_on(self, step: _Step) -> None:
        """By the only route. Neighbouring branches often have the same inputs to it."""
        name, ((route, reached),), _, inputs_of = step
        last = value = None
        for branch in self._branches:
            if branch.failed:
                continue
            if reached <= branch.unmoved:
                branch.unmoved |= {name}
                continue
            if (inputs := inputs_of(branch)) != last:
                last, value = inputs, attempt(route, branch)
            branch[name] = value
            if value is None:
                branch.failed = True
                self._turns.add(name)

    def _branch_out(self, step: _Step) -> None:
        branches: list[_Branch] = []
        last = None
        for branch in self._branches:
            if not branch.failed:
                if (inputs := (step.inputs(branch), branch.unmoved & step.reached)) != last:
                    last, (*others, final) = inputs, branch.choices(step)
                for choice in others if len(branches) < MAX_WAYS else ():
                    branches.append(fork := branch.fork())
                    fork.choose(step.name, *choice)
                branch.choose(step.name, *final)
                if others or branch.failed:
                    self._turns.add(step.name)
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


@lru_cache(maxsize=8192)
def _plan(problem: Problem, target: str, pinned: frozenset[str]) -> dict[str, _Step]:
    """The definitions on the way to the target that a pin reaches, in order."""
    graph, steps, moved = problem.graph, {}, set(pinned)
    for name in graph.upstream((target,), pinned):
        if name not in graph.roots and name not in pinned:
            routes = [(r, moved.intersection(r.inputs)) for r in graph.definitions[name].routes]
            if reached := {each for _, inputs in routes for each in inputs}:
                steps[name] = _Step(name, routes, reached, itemgetter(*reached))
                moved.add(name)
    return steps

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


class Way(NamedTuple):
    """A result, and the routes that lead to it. Routes that agree count as one way."""

    result: Value  # None where a step has no value
    routes: Routes  # only of the names at which there was a choice


_Step = tuple[str, list[tuple[Route, list[str]]]]  # each route, with the inputs that a pin reaches


def ways(variant: Variant, target: str, pins: Spreads) -> list[Way]:
    """What the target comes to by each choice of routes, from the middle of each pin."""
    steps, key = _plan(variant.problem, target, frozenset(pins)), variant.reals
    scope, found = Reals(key), list[Way]()
    for name, spread in pins.items():
        scope[name] = middle(spread)

    def by(name: str, route: Route, reached: list[str]) -> Value:
        for each in reached:
            if scope[each] is not key[each]:
                return attempt(route, scope)
        return key[name]

    def onward(start: int, taken: Routes) -> None:
        for index in range(start, len(steps)):
            name, routes = steps[index]
            if len(routes) == 1:
                scope[name] = by(name, *routes[0])
            else:
                *others, last = _grouped([(by(name, *each), each[0]) for each in routes])
                for scope[name], agreeing in others if len(found) < MAX_WAYS else ():
                    if scope[name] is None:
                        found.append(Way(None, taken))
                    else:
                        onward(index + 1, {**taken, name: agreeing})
                scope[name], taken = last[0], {**taken, name: last[1]}
            if scope[name] is None:
                return found.append(Way(None, taken))
        return found.append(Way(scope[target], taken))

    onward(0, {})
    return found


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


def _grouped(results: list[tuple[Value, Route]]) -> list[tuple[Value, list[Route]]]:
    groups: list[tuple[Value, list[Route]]] = []
    seen: list[Value] = []
    for value, route in results:
        if (clean := NOISELESS.plus(value) if type(value) is Decimal else value) in seen:
            groups[seen.index(clean)][1].append(route)
        else:
            seen.append(clean)
            groups.append((value, [route]))
    return groups


@lru_cache(maxsize=8192)
def _plan(problem: Problem, target: str, pinned: frozenset[str]) -> list[_Step]:
    """The definitions on the way to the target that a pin reaches, in order."""
    graph, steps, moved = problem.graph, [], set(pinned)
    for name in graph.upstream((target,), pinned):
        if name not in graph.roots and name not in pinned:
            routes = graph.definitions[name].routes
            reached = [(r, [each for each in r.inputs if each in moved]) for r in routes]
            if any(inputs for _, inputs in reached):
                steps.append((name, reached))
                moved.add(name)
    return steps

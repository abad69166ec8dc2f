"""The wrong answers that a variant's known mistakes lead to."""

from functools import lru_cache
from typing import NamedTuple

from psgen.expressions.budget import budgeted
from psgen.expressions.values import Formula, Value, agree
from psgen.problems.alternatives import attempt, ways
from psgen.problems.graph import Mistake, Route
from psgen.problems.problem import Problem
from psgen.problems.variant import Asked, Reals, Variant, last_line

_KEPT = 128  # mistakes: enough for the variant in hand


class Telltale(NamedTuple):
    mistake: Mistake
    value: Value  # a number or two ends, as decimals; or a formula's tree


@budgeted
def telltales(variant: Variant, asked: Asked, first_hand: bool = True) -> list[Telltale]:
    """For one part. `first_hand` keeps to the mistakes that reach no earlier part."""
    if not (asked.is_numeric or asked.kind == "formula"):
        return []
    problem, name = variant.problem, asked.name
    behind = mistakes_behind(problem, name, frozenset())
    return [
        Telltale(mistake, value)
        for mistake in (first_seen_in(problem, name) if first_hand else behind)
        for value in wrong_values(variant, name, mistake) or ()
    ]


def wrong_values(variant: Variant, name: str, mistake: Mistake) -> list[Value] | None:
    """What a mistake gives when it is carried on by the usual routes or, where those hide it, by
    the others. None if they all give the key."""
    if (carried := _carried(variant, mistake)) is None:
        return []
    key = variant.reals[name]
    if agree(value := carried[name], key):
        pins = {each: (carried[each],) for each in mistake.replacements}
        spoilt = [way.result for way in ways(variant, name, pins) if not agree(way.result, key)]
    elif value is None or type(value) is Formula:
        spoilt = [value]
    else:
        return [value]
    wrong = [last_line(v) if type(v) is Formula else v for v in spoilt if v is not None]
    return wrong if spoilt else None


class _Carried(dict[str, Value]):
    """Values with a mistake in place, worked when first needed; None where there is none."""

    __slots__ = ("key", "routes")
    key: Reals
    routes: dict[str, Route]

    def __missing__(self, name: str) -> Value:
        if (route := self.routes.get(name)) is None:
            value = self[name] = self.key[name]
            return value
        for each in route.inputs:
            if each in self.routes and self[each] is None:
                self[name] = None
                return None
        value = self[name] = attempt(route, self)
        return value


@lru_cache(maxsize=_KEPT)
def _carried(variant: Variant, mistake: Mistake) -> _Carried | None:
    """Kept, so that a later part goes on from the work done for an earlier one."""
    carried = _Carried()
    carried.key, carried.routes = variant.reals, _routes_from(variant.problem, mistake)
    for name, route in mistake.replacements.items():
        if (value := attempt(route, carried.key)) is None:
            return None
        carried[name] = value
    return carried


@lru_cache(maxsize=4096)
def _routes_from(problem: Problem, mistake: Mistake) -> dict[str, Route]:
    """For each name that a mistake reaches, the first route by which it does."""
    graph, routes, moved = problem.graph, {}, set(mistake.replacements)
    for name in graph.upstream(problem.asked):
        if name not in graph.roots and name not in moved:
            reached = (r for r in graph.definitions[name].routes if moved.intersection(r.inputs))
            if route := next(reached, None):
                routes[name] = route
                moved.add(name)
    return routes


@lru_cache(maxsize=4096)
def first_seen_in(problem: Problem, name: str) -> list[Mistake]:
    """The mistakes for which this is the first part that they reach, or one that they replace."""
    earlier = set(problem.graph.upstream(problem.asked[: problem.asked.index(name)]))
    behind = mistakes_behind(problem, name, frozenset())
    return [m for m in behind if name in m.replacements or earlier.isdisjoint(m.replacements)]


@lru_cache(maxsize=4096)
def mistakes_behind(problem: Problem, name: str, settled: frozenset[str]) -> list[Mistake]:
    """Those that reach a name other than through the settled ones."""
    open_names = set(problem.graph.upstream((name,), settled)) - settled
    return [mistake for mistake in problem.mistakes if open_names & mistake.replacements.keys()]


@lru_cache(maxsize=1024)  # so that a whole class shares one copy
def label(message: str) -> str:
    """A mistake's short name: the first sentence of its feedback."""
    return message.partition(". ")[0].removesuffix(".")

"""Which definitions a key shows, by which routes, under which methods."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from psgen.errors import InputError, suggest
from psgen.expressions.tree import Call, Constant, Name
from psgen.problems.graph import Definition, Graph, Route
from psgen.problems.problem import Problem
from psgen.solver import ROUTES

DEFAULT_METHODS = ("cramer", "substitution")
SHORTCUT = "shortcut"  # a route that the key shows as well, after a longer one
TITLES = {
    "cramer": "By Cramer's rule",
    "substitution": "By substitution",
    "elimination": "By elimination",
    "inverse": "By the inverse matrix",
    "centred": "By the centred sums",
}


class Stop(NamedTuple):
    """A definition on the way, with the route taken and, for a system, the solver's method."""

    name: str
    route: int
    solver: str = ""


type Walk = list[Stop]


def methods_of(problem: Problem) -> list[str]:
    """The methods by which a key can reach what is asked."""
    graph, offered = problem.graph, list[str]()
    for name in problem.asked:
        for route in graph.definitions[name].routes:
            solves = system_behind(graph, route) is not None and not route.method
            offered += ROUTES if solves else [route.method]
    return [method for method in TITLES if method in offered]


def check_methods(methods: Sequence[str]) -> None:
    for method in methods:
        if method not in TITLES:
            raise InputError(f"`{method}` is not a method. {suggest(method, TITLES)}")


@lru_cache(maxsize=1024)
def outline(problem: Problem, methods: tuple[str, ...]) -> list[tuple[str, Walk]]:
    """What all the methods begin with, each method's own stops, and what follows from them all."""
    offered = methods_of(problem)
    chosen = [method for method in dict.fromkeys(methods) if method in offered] or offered[:1]
    walks = [_walk(problem, method) for method in chosen or [""]]
    before, own, after = _divided(problem.graph, walks)
    own[0] = _with_shortcuts(problem, own[0], [stop for walk in walks for stop in walk])
    titled = zip([TITLES[method] for method in chosen] or [""], own, strict=True)
    return [("", before), *titled, ("Then, by any method", after)]


def _divided(graph: Graph, walks: list[Walk]) -> tuple[Walk, list[Walk], Walk]:
    """The shared stops that come before the methods part, each one's own, and those after."""
    shared = [stop for stop in walks[0] if len(walks) > 1 and all(stop in walk for walk in walks)]
    own = [[stop for stop in walk if stop not in shared] for walk in walks]
    differing = {stop.name for stops in own for stop in stops}

    def follows(stop: Stop) -> bool:
        later = (each for walk in walks for each in walk[walk.index(stop) :])
        is_last = bool(differing) and all(each in shared for each in later)
        return is_last or not differing.isdisjoint(graph.upstream((stop.name,)))

    return [s for s in shared if not follows(s)], own, [s for s in shared if follows(s)]


def _walk(problem: Problem, method: str) -> Walk:
    """Part by part, what each needs that has not been shown yet."""
    stops: Walk = []
    for name in (part.name for part in problem.parts if part.name in problem.graph.definitions):
        stops += _way_to(problem, [name], method, {stop.name for stop in stops})
    return stops


def _way_to(problem: Problem, names: Iterable[str], method: str, known: set[str]) -> Walk:
    """The stops that the names need beyond those known, in the file's order where that can be."""
    graph = problem.graph

    def visit(name: str, stops: dict[str, Stop]) -> None:
        if name not in stops and name not in known and name not in graph.roots:
            definition = graph.definitions[name]
            index = _route_for(graph, definition, method if name in problem.asked else "")
            for each in definition.routes[index].inputs:
                visit(each, stops)
            solver = method if method in ROUTES else "cramer"
            stops[name] = Stop(name, index, solver * _is_system(definition.routes[index]))

    needed, ordered = dict[str, Stop](), dict[str, Stop]()
    for name in names:
        visit(name, needed)
    for name in graph.definitions:
        if name in needed:
            visit(name, ordered)
    return list(ordered.values())


def _route_for(graph: Graph, definition: Definition, method: str) -> int:
    for index, route in enumerate(definition.routes):
        if method and route.method == method:
            return index
    solved = (
        i for i, r in enumerate(definition.routes) if not r.method and system_behind(graph, r)
    )
    return next(solved, 0) if method in ROUTES else 0


def _with_shortcuts(problem: Problem, stops: Walk, shown: Walk) -> Walk:
    """After each answer's longer route, its shortcut, unless some method shows that already."""
    result: Walk = []
    for stop in stops:
        result.append(stop)
        routes = problem.graph.definitions[stop.name].routes
        if stop.name not in problem.asked or not routes[stop.route].method:
            continue
        for index, route in enumerate(routes):
            if route.method == SHORTCUT and (short := Stop(stop.name, index)) not in shown:
                known = {each.name for each in (*shown, *result)}
                result += [*_way_to(problem, route.inputs, "", known), short]
    return result


def _is_system(route: Route) -> bool:
    tree = route.tree
    return isinstance(tree, Call) and tree.function == "solve" and len(tree.arguments) == 2


def system_behind(graph: Graph, route: Route) -> tuple[str, int] | None:
    """For a route such as `beta[2]` into `beta <- solve(A, b)`, that name and position."""
    if isinstance(route.tree, Call) and route.tree.function == "[":
        match route.tree.arguments:
            case Name(name), Constant(int(position)) if name not in graph.roots:
                return (name, position) if _is_system(graph.definitions[name].routes[0]) else None
    return None

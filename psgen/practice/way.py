"""The way to one part by one method, which hints lead along and checks of working follow."""

from psgen.problems.as_written import is_layout
from psgen.problems.calculation import Calculation
from psgen.problems.outline import Stop, outline, system_behind
from psgen.problems.problem import Problem
from psgen.problems.variant import Variant


def way_to(problem: Problem, part: str, method: str) -> list[Stop]:
    """In the key's order, from what is given or asked elsewhere, ending with the part itself."""
    stops: dict[str, Stop] = {}
    for stop in (stop for _, section in outline(problem, (method,)) for stop in section):
        stops.setdefault(stop.name, stop)
    needed, waiting = set[str](), [part]
    while waiting:
        name = waiting.pop()
        if name in stops and name not in needed and (name == part or name not in problem.asked):
            needed.add(name)
            waiting += problem.graph.definitions[name].routes[stops[name].route].inputs
    return [stop for name, stop in stops.items() if name in needed]


def formula_at(variant: Variant, stop: Stop) -> str:
    """The TeX of a step, in symbols alone; empty if there is nothing to calculate."""
    graph = variant.problem.graph
    route = graph.definitions[stop.name].routes[stop.route]
    if stop.solver or is_layout(route.tree) or system_behind(graph, route):
        return ""
    return Calculation(variant, stop.name, route).formula()

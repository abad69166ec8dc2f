"""The way to one part by one method, which hints lead along and checks of working follow."""

from psgen.problems.calculation import Calculation, is_layout
from psgen.problems.outline import Stop, outline, system_behind
from psgen.problems.problem import Problem
from psgen.problems.variant import Variant


def way_to(problem: Problem, part: str, method: str, shortcuts: bool = False) -> list[Stop]:
    """In the key's order, from what is given or asked elsewhere, ending with the part itself."""
    stops: dict[str, list[Stop]] = {}
    for stop in (stop for _, section in outline(problem, (method,)) for stop in section):
        if shortcuts or stop.name not in stops:
            stops.setdefault(stop.name, []).append(stop)
    needed, waiting = set[str](), [part]
    while waiting:
        name = waiting.pop()
        if name in stops and name not in needed and (name == part or name not in problem.asked):
            needed.add(name)
            routes = problem.graph.definitions[name].routes
            waiting += (each for stop in stops[name] for each in routes[stop.route].inputs)
    on_the_way = [each[0] for name, each in stops.items() if name in needed and name != part]
    return on_the_way + stops.get(part, [])[:1]


def formula_at(variant: Variant, stop: Stop) -> str:
    """The TeX of a step, in symbols alone; empty if there is nothing to calculate."""
    graph = variant.problem.graph
    route = graph.definitions[stop.name].routes[stop.route]
    if stop.solver or is_layout(route.tree) or system_behind(graph, route):
        return ""
    return Calculation(variant, stop.name, route).formula()

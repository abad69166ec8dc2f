"""Every way to a value must lead to the same one."""

from collections.abc import Iterator

from psgen.authoring.faults import Flaw, from_error, from_message, top_of
from psgen.expressions.equivalence import same_value
from psgen.expressions.evaluate import evaluator
from psgen.expressions.numbers import real
from psgen.expressions.tree import Call, Tree, names_in
from psgen.expressions.values import Formula, Matrix, Value, agree, elements, is_number
from psgen.problems.graph import Definition
from psgen.problems.library import LIBRARY
from psgen.problems.template import located
from psgen.problems.variant import Variant, last_line
from psgen.solver import ROUTES
from psgen.solver.system import System
lazy from psgen.problems.verification import unproved_lines

_WORKED_SIZES = (2, 3)


def disagreements(variant: Variant) -> Iterator[Flaw]:
    """Among the routes of each `either()` behind an answer, and the solver's for each system."""
    graph = variant.problem.graph
    for name in graph.upstream(variant.problem.asked):
        if name in graph.roots:
            continue
        definition = graph.definitions[name]
        try:
            for route, value in _other_ways(variant, definition):
                if not _same(value, usual := variant.values[name]):
                    message = f"{route} gives {_brief(value)} for `{name}`, not {_brief(usual)}."
                    yield Flaw("routes", definition.place, message)
        except ArithmeticError as error:
            yield from_error(located(error, definition.place, f"a route to `{name}`"), "")


def unproved_steps(variant: Variant) -> Iterator[Flaw]:
    """Lines of a `derive()` that SymPy cannot show to equal the line before."""
    trees = (each.routes[0].tree for each in variant.problem.graph.definitions.values())
    if any(map(_is_derivation, trees)):
        for message in unproved_lines(variant):
            yield from_message("unproved", message, top_of(variant.problem))


def _is_derivation(tree: Tree) -> bool:
    match tree:
        case Call("quote", (Call("derive"),)):
            return True
    return False


def _other_ways(variant: Variant, definition: Definition) -> Iterator[tuple[str, Value]]:
    for number, route in enumerate(definition.routes, 1):
        if number > 1:
            value = route.run(variant.values)
            if not definition.rough:  # draws are screened so that rough routes nearly agree
                yield f"route {f'`{route.method}`' if route.method else number}", value
        match route.tree:
            case Call("solve", (_, _) as arguments) if not definition.rough:
                a, b = (evaluator(each, LIBRARY)(variant.values) for each in arguments)
                if len(a.rows) in _WORKED_SIZES and not isinstance(b, Matrix):
                    system = System.of(a, b, "xyz"[: len(a.rows)])
                    for method, solve in ROUTES.items():
                        yield f"the solver's `{method}`", solve(system).values


def _same(a: Value, b: Value) -> bool:
    if isinstance(a, Formula) and isinstance(b, Formula):
        first, second = last_line(a), last_line(b)
        return same_value(first, second, tuple({*names_in(first), *names_in(second)} - {"pi"}))
    return agree(a, b)


def _brief(value: Value) -> str:
    if isinstance(value, Formula):
        return "one formula"
    items = elements(value)
    shown = (
        f"{real(v):.7g}" if is_number(v) and type(v) is not bool else str(v) for v in items[:4]
    )
    return ", ".join(shown) + ", …" * (len(items) > 4)

"""The worked solution: the definitions between what is given and what is asked, by each method."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from psgen.expressions.budget import budgeted
from psgen.expressions.tree import Call
from psgen.expressions.values import Formula, agree
from psgen.problems.answers import answer_of
from psgen.problems.as_written import is_layout, value_of
from psgen.problems.calculation import Calculation
from psgen.problems.content import Section, Solution, Step
from psgen.problems.derivations import derived
from psgen.problems.graph import Definition
from psgen.problems.outline import DEFAULT_METHODS, Stop, outline, system_behind
from psgen.problems.problem import Problem
from psgen.problems.template import Located, located
from psgen.problems.variant import Asked, Variant
from psgen.solver import ROUTES
from psgen.solver.system import System


@budgeted
def solution_of(variant: Variant, methods: Sequence[str] = DEFAULT_METHODS) -> Solution:
    """Shows those of the methods that the problem offers, or else its usual one."""
    problem, parts = variant.problem, {asked.name: asked for asked in variant.asked}
    sections, earlier = [], ""
    for title, stops in outline(problem, tuple(methods)):
        steps = []
        for stop in stops:
            for step in _steps(variant, stop, parts.get(stop.name), earlier):
                steps.append(step)
                earlier += " ".join(step.maths)
        sections.append(Section(title, _joined(steps, problem.asked)))
    if remarks := variant.fill(problem.remarks):
        sections.append(Section("", (Step(remarks),)))
    answers = tuple(answer_of(variant, asked) for asked in variant.asked)
    return Solution(answers, tuple(section for section in sections if section.steps))


def _joined(steps: Iterable[Step], asked: Sequence[str]) -> tuple[Step, ...]:
    """Maths with no sentence goes on from the step before, and names it by where it now ends.

    A step that ends in an answer takes in nothing further, so that it is a hint for that part.
    """
    joined: list[Step] = []
    for step in steps:
        last = joined[-1] if joined else None
        if last and not step.text and (last.name not in asked or last.name == step.name):
            joined[-1] = Step(last.text, last.maths + step.maths, step.name)
        else:
            joined.append(step)
    return tuple(joined)


def _steps(variant: Variant, stop: Stop, asked: Asked | None, earlier: str) -> Iterator[Step]:
    graph, name = variant.problem.graph, stop.name
    definition = graph.definitions[name]
    route = definition.routes[stop.route]
    text, value = variant.fill(route.sentence), variant.values[name]
    try:
        if system_behind(graph, route):
            return  # the solver's own steps end with it
        if asked and asked.order:
            right = [o for o, flag in zip(asked.part.options, value, strict=True) if flag]
            yield from (Step(note, name=name) for o in right if (note := variant.fill(o.note)))
        elif stop.solver:
            yield from [Step(text, name=name)] if text else []
            yield from _solved(variant, definition, stop.solver)
        elif isinstance(value, Formula):
            yield from [Step(text, name=name)] if text else []
            yield from derived(variant, name, value, shown=asked is not None)
        elif is_layout(route.tree) and not asked:
            yield from [Step(text, name=name)] if text else []
        else:
            calculation = Calculation(variant, name, route)
            if stop.route and not definition.rough and not agree(calculation.value, value):
                raise Located(f"{definition.place}: the routes to `{name}` disagree")
            shown = text or asked or calculation.printable
            places = asked.precision.places if asked and asked.is_numeric else None
            line = calculation.line(places, earlier) if shown else ""
            if text or line:
                yield Step(text, (line,) if line else (), name)
    except ArithmeticError as error:
        raise located(error, definition.place, f"`{name}`") from error


def _solved(variant: Variant, definition: Definition, method: str) -> Iterator[Step]:
    tree = definition.routes[0].tree
    assert isinstance(tree, Call)
    a, b = (value_of(argument, variant.values) for argument in tree.arguments)
    names = _unknowns(variant.problem, definition.name, len(a.rows))
    worked = ROUTES[method](System.of(a, b, [variant.symbol(n) for n in names], variant.places))
    if not agree(worked.values, variant.values[definition.name]):
        raise Located(f"{definition.place}: {method} disagrees with the key to `{definition.name}`")
    yield from (Step((move.sentence,), move.maths, definition.name) for move in worked.moves)


@lru_cache(maxsize=1024)
def _unknowns(problem: Problem, system: str, count: int) -> list[str]:
    """The names that the problem gives to the elements of a system's solution."""
    behind = {
        system_behind(problem.graph, route): name
        for name, each in problem.graph.definitions.items()
        for route in each.routes
    }
    return [behind.get((system, k), f"x{k}") for k in range(1, count + 1)]

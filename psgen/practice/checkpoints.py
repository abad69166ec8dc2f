"""Checks the values that a student found on the way, such as Δ or Sxx.

Each is made a part of a copy of the problem, so that it is read, rounded and diagnosed by the
same rules as an answer.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from psgen.expressions.evaluate import Scope, evaluator
from psgen.expressions.functions import QUANTILES
from psgen.expressions.matrices import determinant
from psgen.expressions.tree import Call, Constant, walk
from psgen.expressions.typed import read_number
from psgen.expressions.values import Value, is_number
from psgen.marking.claims import Claim
from psgen.marking.diagnosis import diagnose
from psgen.marking.marks import Mark, Typed, Verdict
from psgen.marking.question import mark_question
from psgen.marking.trail import Trail
from psgen.practice.way import formula_at, way_to
from psgen.problems.graph import Definition, Route
from psgen.problems.library import LIBRARY
from psgen.problems.outline import SHORTCUT, Stop, system_behind
from psgen.problems.parse import MAX_PARTS
from psgen.problems.problem import Part
from psgen.problems.rounding import TABLE_PLACES
from psgen.problems.template import Template
from psgen.problems.variant import Variant


@dataclass(frozen=True, slots=True)
class Checkpoint:
    definition: Definition
    symbol: str  # TeX
    meaning: str  # Markdown, with no value in it

    @property
    def name(self) -> str:
        return self.definition.name


def checkpoints_for(variant: Variant, part: str, method: str) -> list[Checkpoint]:
    """The single numbers on the way to a part, in the order in which they are found."""
    problem, found = variant.problem, list[Checkpoint]()
    stops = {stop.name: stop for stop in way_to(problem, part, method)}
    for route in problem.graph.definitions[part].routes:
        if route.method == SHORTCUT:  # students take it whatever their method was until then
            for name in route.inputs:
                if name not in problem.graph.roots:
                    stops.setdefault(name, Stop(name, 0))
    for stop in (stop for name, stop in stops.items() if name not in problem.asked):
        value, definition = variant.values[stop.name], problem.graph.definitions[stop.name]
        if stop.solver:
            found += _determinants(variant, stop, part)
        elif is_number(value) and type(value) is not bool:
            symbol, formula = variant.symbol(stop.name), formula_at(variant, stop)
            is_read_off = stop.name in problem.graph.symbols and definition.inputs
            if formula or is_read_off:
                found.append(Checkpoint(definition, symbol, f"${formula or symbol}$"))
    return found[: MAX_PARTS - len(problem.parts)]


def mark_checkpoints(
    variant: Variant, checkpoints: list[Checkpoint], typed: Mapping[str, Typed]
) -> list[Mark]:
    """`typed` may hold answers to earlier parts too, from which a checkpoint can follow."""
    problem, graph = variant.problem, variant.problem.graph
    definitions = graph.definitions | {each.name: each.definition for each in checkpoints}
    extended = replace(
        problem,
        parts=(*problem.parts, *map(_as_part, checkpoints)),
        graph=replace(graph, definitions=definitions, _upstream={}),
    )
    # Not `drawn`, since no screening has seen to it that rounding spares these values.
    copy = replace(variant, problem=extended, marks=None, drawn=False)
    return [_diagnosed(copy, mark) for mark in mark_question(copy, typed)[len(problem.parts) :]]


def _diagnosed(variant: Variant, mark: Mark) -> Mark:
    """180 for Sxx = 179.6 earns half marks as rounding, but if Σx² is 180, that is the news."""
    if mark.status == "imprecise":
        asked = next(asked for asked in variant.asked if asked.name == mark.name)
        claim = Claim(read_number(mark.typed)[0][-1:], asked.precision.places)
        if found := diagnose(Trail(variant), mark.name, claim):
            return replace(mark, verdict=Verdict("mistake", variant.text(found[0].message)))
    return mark


def _as_part(checkpoint: Checkpoint) -> Part:
    nodes = walk(checkpoint.definition.routes[0].tree)
    from_table = any(isinstance(node, Call) and node.function in QUANTILES for node in nodes)
    places = TABLE_PLACES if from_table else None
    return Part(checkpoint.name, Template(), Fraction(1), checkpoint.definition.place, places)


def _determinants(variant: Variant, stop: Stop, part: str) -> Iterator[Checkpoint]:
    """Those of a solver's route. Substitution and elimination leave no value that all would share,
    as any multiple of an equation will do."""
    graph = variant.problem.graph
    system = graph.definitions[stop.name]
    route = system.routes[stop.route]
    assert isinstance(route.tree, Call)
    matrix, constants = (evaluator(argument, LIBRARY) for argument in route.tree.arguments)

    def checkpoint(column: int, symbol: str, meaning: str) -> Checkpoint:
        def run(scope: Scope) -> Value:
            rows = zip(matrix(scope).rows, constants(scope), strict=True)
            return determinant(
                [tuple(b if j == column else a for j, a in enumerate(r, 1)) for r, b in rows]
            )

        worked = Route("", Constant(0), run, route.inputs)
        definition = Definition(f"{stop.name}.det{column}", (worked,), system.place)
        return Checkpoint(definition, symbol, f"${symbol}$, the determinant {meaning}")

    if stop.solver in ("cramer", "inverse"):
        symbol = r"\Delta" if stop.solver == "cramer" else r"\det A"
        yield checkpoint(0, symbol, "of the coefficients")
    for each in graph.definitions[part].routes if stop.solver == "cramer" else ():
        if unknown := system_behind(graph, each):
            meaning = f"with the right-hand sides in column {unknown[1]}"
            yield checkpoint(unknown[1], rf"\Delta_{{{variant.symbol(part)}}}", meaning)

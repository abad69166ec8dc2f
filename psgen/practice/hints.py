"""Hints, in Markdown. Each names one step, and none holds the answer to a part."""

from collections.abc import Iterator
from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

from psgen.expressions.evaluate import inputs
from psgen.expressions.tree import Call
from psgen.expressions.values import Formula
from psgen.marking.feedback import parts_named
from psgen.practice.way import formula_at, way_to
from psgen.problems.outline import Stop, system_behind
from psgen.problems.template import Template
from psgen.problems.variant import Asked, Variant

_SOLVING = {
    "cramer": (
        r"Find $\Delta$, the determinant of the equations' coefficients.",
        "Put the right-hand sides in place of one unknown's column, and find that determinant.",
    ),
    "substitution": (
        "Solve one equation for one unknown, in terms of the rest.",
        "Put that into each other equation, and collect terms.",
    ),
    "elimination": (
        "Multiply two equations so that one unknown has the same coefficient in both.",
        "Take one from the other, to remove that unknown.",
    ),
    "inverse": (
        "Write the equations with a matrix $A$ of coefficients, and find its determinant.",
        "Find $A^{-1}$: the transposed matrix of cofactors, divided by the determinant.",
    ),
}
_SOLVE_AND_PUT_BACK = "Solve for the one unknown that is left, and put it back to find any other."
_FINISHING = {
    "cramer": r"Divide the determinant for this unknown by $\Delta$.",
    "substitution": _SOLVE_AND_PUT_BACK,
    "elimination": _SOLVE_AND_PUT_BACK,
    "inverse": "Multiply the right-hand sides by $A^{-1}$.",
}
_BEGIN = "Write down what is given, and the definition of what is asked for."


class Hint(NamedTuple):
    step: str  # the definition that it leads to
    text: str


def hints_for(variant: Variant, asked: Asked, method: str) -> list[Hint]:
    """Every step to a part, first to last."""
    hints: list[Hint] = []
    way = way_to(variant.problem, asked.name, method)
    solver = next((stop.solver for stop in way if stop.solver), "cramer")
    for stop in way:
        hints += (Hint(stop.name, text) for text in _at(variant, stop, solver) if text)
    hints += (Hint(asked.name, text) for text in _narrowing(variant, asked))
    return hints or [Hint(asked.name, _BEGIN)]


def _at(variant: Variant, stop: Stop, solver: str) -> Iterator[str]:
    graph, value = variant.problem.graph, variant.values[stop.name]
    route = graph.definitions[stop.name].routes[stop.route]
    sentence = _discreet(variant, route.sentence)
    if system_behind(graph, route):
        yield _FINISHING[solver]
    elif stop.solver:
        yield from (sentence, *_SOLVING[solver])
    elif isinstance(value, Formula):  # its lines are the answer, so only their reasons are told
        yield f"{sentence} …" if sentence[-1:].isalpha() else sentence
        if isinstance(value.tree, Call) and value.tree.function == "derive":
            yield from (reason for reason, _ in value.tree.labelled())
    else:
        formula = formula_at(variant, stop)
        yield f"{sentence or 'Work this out.'}\n\n$${formula}$$" if formula else sentence


def _discreet(variant: Variant, sentence: Template) -> str:
    """A step's sentence without any printout or table; nothing, if it would state an answer."""
    problem, pieces = variant.problem, list(sentence.pieces)
    keys = [asked.key for asked in variant.asked if asked.is_numeric and type(asked.key) is not int]
    for index, hole in enumerate(pieces):
        if isinstance(hole, str):
            continue
        behind = problem.graph.upstream(inputs(hole.tree))
        if not hole.formula and "\n" in variant.text(Template(("", hole, ""))):
            pieces[index] = replace(hole, run=lambda _: "")
        elif hole.run(variant.values) in keys or any(name in behind for name in problem.asked):
            return ""
    return variant.text(replace(sentence, pieces=tuple(pieces)))


def _narrowing(variant: Variant, asked: Asked) -> Iterator[str]:
    """For parts that are not calculated. A choice is never narrowed to a single option."""
    others = frozenset(variant.problem.asked) - {asked.name}
    behind = variant.problem.graph.upstream((asked.name,), others) if asked.order else ()
    if deciding := [name for name in variant.problem.asked if name in others and name in behind]:
        yield f"Look at what you found in {parts_named(variant, deciding)}."
    wrong = [ascii_uppercase[i] for i, option in enumerate(asked.order) if not asked.key[option]]
    if asked.kind == "choice" and len(wrong) > 1:
        yield f"You can rule out option {wrong[-1]}. Why is it wrong?"
    elif asked.kind == "multiple" and wrong:
        yield f"Judge each option by itself. You should choose {len(asked.letters)} of them."
    elif asked.kind == "written" and len(asked.part.rubric) > 1:
        yield f"A full answer makes {len(asked.part.rubric)} points."

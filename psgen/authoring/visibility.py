"""A student can only work from what the sheet shows."""

from collections.abc import Iterator
from functools import cache

from psgen.authoring.faults import Flaw
from psgen.expressions.evaluate import inputs
from psgen.expressions.numerals import Numerals
from psgen.expressions.precision import DEFAULT_PLACES
from psgen.expressions.tree import Name
from psgen.expressions.values import Value, elements, is_number
from psgen.problems.graph import DRAW
from psgen.problems.problem import Problem
from psgen.problems.template import Hole
from psgen.problems.variant import Variant


def unshown_values(variant: Variant) -> Iterator[Flaw]:
    problem, graph = variant.problem, variant.problem.graph
    printed = [name for hole in _holes(problem) for name in inputs(hole.tree)]
    shown = _revealed(variant, printed)
    # A choice may rest on what is only to be seen in the numbers, such as the shape of a plot.
    hinted = set(graph.ordered([(printed, "")], frozenset()))

    @cache
    def known(name: str) -> bool:
        if name == DRAW or name in shown:
            return name != DRAW
        return any(all(map(known, route.inputs)) for route in graph.definitions[name].routes)

    for asked in variant.asked:
        if asked.kind == "written" or known(asked.name):
            continue
        for name in graph.upstream((asked.name,), frozenset(shown)):
            if name in graph.roots and not known(name) and not (asked.order and name in hinted):
                yield Flaw(
                    "unshown",
                    graph.given.get(name, graph.definitions[name].place),
                    f"`{asked.name}` rests on `{name}`, which the sheet never shows. "
                    "Print it in the question, or name what is printed in `given()`.",
                )


def unshown_digits(variant: Variant) -> Iterator[Flaw]:
    """A given number that is rounded for printing, while the key uses all of it."""
    problem, graph = variant.problem, variant.problem.graph
    printed = {hole.tree.name for hole in _holes(problem) if isinstance(hole.tree, Name)}
    numeric = tuple(asked.name for asked in variant.asked if asked.is_numeric)
    for name in graph.upstream(numeric, frozenset(printed)):
        if name in printed and name in graph.roots and _is_numeric(value := variant.values[name]):
            numerals = Numerals.for_values(elements(value), DEFAULT_PLACES)
            if not all(map(numerals.is_exact, elements(value))):
                message = (
                    f"the key uses more digits of `{name}` than the sheet shows. Use `round()`."
                )
                yield Flaw("unshown", graph.given.get(name, graph.definitions[name].place), message)


def _holes(problem: Problem) -> list[Hole]:
    """Those on the sheet."""
    texts = [problem.body, *(part.text for part in problem.parts)]
    texts += [option.text for part in problem.parts for option in part.options]
    return [hole for text in texts for hole in text.holes]


def _revealed(variant: Variant, printed: list[str]) -> set[str]:
    """Those names, with the ones that a reader can tell from them."""
    shown, waiting = set[str](), list(printed)
    while waiting:
        if (name := waiting.pop()) in shown:
            continue
        shown.add(name)
        value = _value(variant, name)
        sources = set(variant.problem.graph.definitions[name].inputs)
        is_random, sources = DRAW in sources, sources - {DRAW}
        if not _is_numeric(value):  # text, a table or a plot shows what it is made from
            waiting += sources
        elif len(elements(value)) > 1 and is_random:  # a vector shows its length
            waiting += [each for each in sources if _value(variant, each) == len(elements(value))]
        elif len(sources) == 1 and not is_random:  # as 95% shows 0.05
            waiting += [each for each in sources if _is_alike(_value(variant, each), value)]
    return shown


def _value(variant: Variant, name: str) -> Value:
    try:
        return variant.values[name]
    except ArithmeticError:
        return None


def _is_numeric(value: Value) -> bool:
    return all(is_number(item) and type(item) is not bool for item in elements(value))


def _is_alike(a: Value, b: Value) -> bool:
    return _is_numeric(a) and len(elements(a)) == len(elements(b))

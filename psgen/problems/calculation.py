"""One definition as a line of working: its formula, the numbers put in, and the result."""

import re
from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache

from psgen.expressions.display import decimal_places, fraction_tex
from psgen.expressions.evaluate import Scope
from psgen.expressions.numerals import (
    GUARD_DIGITS,
    SMALL_DENOMINATOR,
    Link,
    Numerals,
    chain,
    final,
    in_lowest_terms,
    is_handy,
    result_links,
    working_places,
)
from psgen.expressions.tex import Typesetter, bracketed
from psgen.expressions.tree import Call, Constant, Tree, names_in, walk
from psgen.expressions.values import Matrix, Value, elements, is_number
from psgen.problems.as_written import DISTRIBUTION, AsWritten, is_layout, literal
from psgen.problems.graph import Graph, Route
from psgen.problems.problem import Problem
from psgen.problems.stages import MAX_TERMS, Stage, shape_of, stages_of
from psgen.problems.variant import Variant

_MOST_PLACES = 10  # of a given number that counts as a decimal
_PRINTABLE = re.compile(
    rf"[-+*/^]|neg|sqrt|abs|log|exp|sum|mean|det|rbind|c|t|%\*%|solve|min|max|{DISTRIBUTION.pattern}"
)


class _Form:
    """What a definition's lines have in common, whatever the numbers."""

    def __init__(self, problem: Problem, tree: Tree) -> None:
        self.tree, self.names = tree, names_in(tree)
        self.worked_out = [name for name in self.names if _is_worked_out(problem.graph, name)]
        functions = (node.function for node in walk(tree) if isinstance(node, Call))
        self.printable = all(map(_PRINTABLE.fullmatch, functions))
        self._stages: dict[Hashable, list[Stage]] = {}

    def stages(self, scope: Scope) -> list[Stage]:
        if (shapes := tuple(map(shape_of, scope.values()))) not in self._stages:
            self._stages[shapes] = stages_of(self.tree, scope)
        return self._stages[shapes]


_form_of = lru_cache(maxsize=4096)(_Form)


@lru_cache(maxsize=4096)
def _in_symbols(form: _Form, symbol: str, symbols: tuple[str, ...]) -> str:
    written = Typesetter(dict(zip(form.names, symbols, strict=True)).__getitem__, Numerals(6))
    tex = written(form.tree)
    return symbol if _bare(symbol) == _bare(tex) else f"{symbol} = {tex}"


class Calculation:
    def __init__(self, variant: Variant, name: str, route: Route) -> None:
        self.variant, self.name, values = variant, name, variant.values
        is_usual = route is values.definitions[name].routes[0] and name not in variant.given
        self.value = values[name] if is_usual else route.run(values)
        self._written = AsWritten(variant, route)
        self._form = _form_of(variant.problem, self._written.tree)
        self.tree, self.printable = self._form.tree, self._form.printable

    def formula(self) -> str:
        """Such as `S_{xx} = …`, with no number put in; empty if it has no form in symbols."""
        if not self.printable or isinstance(self.tree, Constant):
            return ""
        symbols = tuple(map(self._written.symbol, self._form.names))
        return _in_symbols(self._form, self.variant.symbol(self.name), symbols)

    def line(self, places: int | None, earlier: str) -> str:
        """The whole calculation, to the places asked; None where the value is only on the way.

        `earlier` is the TeX of the lines before it.
        """
        ends = elements(self.value)
        start = self.formula() or self.variant.symbol(self.name)
        if isinstance(self.value, Matrix):
            numerals = Numerals.for_values(ends, self.variant.places)
            exact = all(map(numerals.is_exact, filter(is_number, ends)))
            tex = Typesetter(str, numerals)(literal(self.value))
            return chain(start, [("=" if exact else r"\approx", tex)])
        if not all(map(is_number, ends)) or not 0 < len(ends) <= MAX_TERMS:
            return self.formula()
        links = self._with_numbers(earlier) if self.printable and len(ends) <= 2 else []
        result = self._result(places)
        if not self.printable or (links and links[-1][0] != "="):
            result = [(r"\approx" if links else result[-1][0], result[-1][1])]
        already = start.split(" = ")
        return chain(start, [link for link in links + result if link[1] not in already])

    def _result(self, asked_places: int | None) -> list[Link]:
        ends, places = elements(self.value), asked_places
        if places is None:
            places = min([working_places(end, self.variant.places + GUARD_DIGITS) for end in ends])
        if len(ends) > 1:
            return [ends_link(ends, places)]
        if asked_places is not None:
            return answer_links(self.variant, self.value, places)
        links = result_links(self.value, places)
        return links if is_handy(self.value) and not _in_decimals(self.variant) else links[-1:]

    def _with_numbers(self, earlier: str) -> list[Link]:
        scope = {name: self._written.value(name) for name in self._form.names}
        # Inputs whose fraction the reader has not been shown.
        decimals = [
            value
            for name in self._form.worked_out
            if type(value := scope[name]) is Fraction
            and fraction_tex(value).lstrip("-") not in earlier
        ]

        def will_do(value: Value) -> bool:
            return is_handy(value) and value not in decimals

        links, exact = [], True
        for stage in (stages := self._form.stages(scope)):
            numbers = stage.numbers(scope)
            numerals = Numerals.for_values(numbers, self.variant.places, will_do)
            numerals.as_decimals = decimals
            numerals.fractions &= exact and not _in_decimals(self.variant)
            texts = list(map(numerals, numbers))
            if numerals.fractions and any("frac" in texts[index] for index in stage.stacked):
                texts = list(map(numerals := Numerals(numerals.places), numbers))
            exact = exact and all(map(numerals.is_exact, numbers))
            links.append(("=" if exact else r"\approx", stage.tex(texts)))
        if exact and stages and stages[-1].is_quotient:
            links += [("=", tex) for tex in in_lowest_terms(*numbers)]
        return links


def answer_links(variant: Variant, value: Value, places: int) -> list[Link]:
    """A key's exact value and its rounding. A long fraction means nothing after decimal data."""
    links = result_links(value, places)
    is_long = type(value) is Fraction and value.denominator > SMALL_DENOMINATOR
    return links[-1:] if is_long and _in_decimals(variant) else links


def ends_link(ends: tuple[Value, ...], places: int) -> Link:
    """An interval or a short vector, as the end of a calculation."""
    numerals = Numerals(places, Numerals.for_values(ends, places).fractions and len(ends) > 2)
    exact = all(map(numerals.is_exact, ends))
    written = map(numerals, ends) if exact else (final(e, places) for e in ends)
    return "=" if exact else r"\approx", bracketed(r",\; ".join(written))


@lru_cache(maxsize=1)
def _in_decimals(variant: Variant) -> bool:
    """Whether the question's numbers are decimals, as against whole numbers or fractions."""
    given = (item for value in variant.given.values() for item in elements(value))
    places = [decimal_places(item, _MOST_PLACES) for item in given if type(item) is Fraction]
    return any(places) and None not in places


def _bare(tex: str) -> str:
    return re.sub(r"\\,|[{}\s]", "", tex)


def _is_worked_out(graph: Graph, name: str) -> bool:
    is_defined = name in graph.definitions and name not in graph.roots
    return is_defined and not is_layout(graph.definitions[name].routes[0].tree)

"""One definition as a line of working: its formula, the numbers put in, and the result."""

import re
from fractions import Fraction
from functools import lru_cache, partial, reduce

from psgen.expressions.display import decimal_places, fraction_tex
from psgen.expressions.functions import ARITHMETIC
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
from psgen.expressions.tex import PLUS_MINUS, Typesetter, bracketed, half_width, matrix_tree
from psgen.expressions.tree import Call, Constant, Name, Tree, call, names_in, rewrite, walk
from psgen.expressions.values import Matrix, Value, elements, is_number
from psgen.problems.as_written import AsWritten, is_layout, value_of
from psgen.problems.graph import Route
from psgen.problems.variant import Variant
from psgen.solver.determinants import expansions

MAX_TERMS = 12  # of a sum that is written out
_STEPPED = {*ARITHMETIC, "sqrt"}
_MOST_PLACES = 10  # of a given number that counts as a decimal
_DISTRIBUTION = re.compile(r"[pq](t|f|norm|chisq)")
_PRINTABLE = re.compile(
    rf"[-+*/^]|neg|sqrt|abs|log|exp|sum|mean|det|rbind|c|t|%\*%|solve|min|max|{_DISTRIBUTION.pattern}"
)


class _Form:
    """What a definition's lines have in common, whatever the numbers."""

    def __init__(self, written: Tree) -> None:
        self.tree = rewrite(written, _with_arguments_worked)
        self.names = names_in(self.tree)
        functions = [each.function for each in _calls(self.tree)]
        self.printable = all(map(_PRINTABLE.fullmatch, functions))
        self.reads_a_table = any(map(_DISTRIBUTION.fullmatch, functions))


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
        self._written = AsWritten(variant, route.tree)
        self._form = _form_of(self._written.tree)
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
            return chain(start, [_link(_literal(self.value), [*filter(is_number, ends)], numerals)])
        if not all(map(is_number, ends)) or not 0 < len(ends) <= MAX_TERMS:
            return self.formula()
        links = self._with_numbers(earlier) if self.printable and len(ends) <= 2 else []
        result = self._result(places)
        if not self.printable or any(relation != "=" for relation, _ in links):
            result = [(r"\approx" if links else result[-1][0], result[-1][1])]
        already = set(start.split(" = "))
        return chain(start, [link for link in (*links, *result) if link[1] not in already])

    def _result(self, asked_places: int | None) -> list[Link]:
        ends, places = elements(self.value), asked_places
        if places is None:
            places = min(working_places(end, self.variant.places + GUARD_DIGITS) for end in ends)
        if len(ends) > 1:
            return [ends_link(ends, places)]
        if asked_places is not None:
            return answer_links(self.variant, self.value, places)
        links = result_links(self.value, places)
        return links if is_handy(self.value) and not _in_decimals(self.variant) else links[-1:]

    def _with_numbers(self, earlier: str) -> list[Link]:
        try:
            tree = rewrite(self.tree, self._put_in)
        except OverflowError:  # a sum too long to write out
            return []
        if self._form.reads_a_table:
            tree = rewrite(tree, _with_arguments_worked)
        if isinstance(tree, Call) and tree.function == "det":
            forms = expansions(value_of(tree.arguments[0]).rows)
        else:
            forms = [tree, _one_step_on(tree)]
        links: list[Link] = []
        exact = True
        decimals = self._seen_only_as_decimals(earlier)
        for form in forms:
            if not isinstance(form, Constant):
                numbers = _numbers(form)
                numerals = Numerals.for_values(
                    numbers, self.variant.places, lambda v: is_handy(v) and v not in decimals
                )
                numerals.as_decimals = decimals
                if numerals.fractions and (
                    not exact or _in_decimals(self.variant) or _stacks_fractions(form, numerals)
                ):
                    numerals = Numerals(numerals.places)
                relation, tex = _link(form, numbers, numerals)
                exact = exact and relation == "="
                links.append((relation if exact else r"\approx", tex))
        if exact and type(last := forms[-1]) is Call and last.function == "/" and _is_flat(last):
            links += [("=", tex) for tex in in_lowest_terms(*_numbers(last))]
        return links

    def _seen_only_as_decimals(self, earlier: str) -> list[Fraction]:
        """Inputs worked out earlier whose fraction the reader has not been shown."""
        graph, values = self.variant.problem.graph, self.variant.values
        return [
            value
            for name in self._form.names
            if name in graph.definitions and name not in graph.roots
            if type(value := values[name]) is Fraction
            and not is_layout(graph.definitions[name].routes[0].tree)
            and fraction_tex(value).lstrip("-") not in earlier
        ]

    def _put_in(self, node: Tree, element: int | None = None) -> Tree | None:
        """Values in place of names, with sums written out."""
        if isinstance(node, Name):
            value = self._written.value(node.name)
            is_whole = element is None or type(value) is not tuple
            return _literal(value if is_whole else value[element])
        if isinstance(node, Call) and node.function in ("sum", "mean") and len(node.arguments) == 1:
            (summand,) = node.arguments
            vectors = (elements(self._written.value(name)) for name in names_in(summand))
            if (count := max(map(len, vectors), default=1)) > MAX_TERMS:
                raise OverflowError
            terms = [rewrite(summand, partial(self._put_in, element=i)) for i in range(count)]
            total = reduce(partial(call, "+"), terms)
            return total if node.function == "sum" else call("/", total, Constant(count))
        return None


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


def _link(form: Tree, numbers: list[Value], numerals: Numerals) -> Link:
    exact = all(map(numerals.is_exact, numbers))
    return "=" if exact else r"\approx", Typesetter(str, numerals)(form)


def _calls(tree: Tree) -> list[Call]:
    return [node for node in walk(tree) if isinstance(node, Call)]


def _numbers(tree: Tree) -> list[Value]:
    if type(tree) is not Call:
        return [tree.value] if type(tree) is Constant and is_number(tree.value) else []
    numbers = []
    for argument in tree.arguments:
        numbers += _numbers(argument)
    return numbers


def _is_flat(tree: Tree) -> bool:
    """Whether it is one operation on plain numbers."""
    return type(tree) is Call and all([type(each) is Constant for each in tree.arguments])


def _stacks_fractions(tree: Tree, numerals: Numerals) -> bool:
    """Whether a fraction would stand over or under a bar. A lone quotient is set with ÷ instead."""
    return not _is_flat(tree) and any(
        type(number) is Fraction and "frac" in numerals(number)
        for node in _calls(tree)
        if node.function == "/"
        for number in _numbers(node)
    )


def _literal(value: Value) -> Tree:
    if isinstance(value, Matrix):
        return matrix_tree(map(Constant, row) for row in value.rows)
    return Call("c", tuple(map(Constant, value))) if type(value) is tuple else Constant(value)


def _worked(tree: Tree) -> Tree:
    return tree if isinstance(tree, Constant) else _literal(value_of(tree))


def _with_arguments_worked(node: Tree) -> Tree | None:
    """A table is read at 0.975 and at 1.04, not at 1 − 0.05/2 and |−1.04|."""
    if not (isinstance(node, Call) and _DISTRIBUTION.fullmatch(node.function)):
        return None
    worked = tuple(a if names_in(a) else _worked(a) for a in node.arguments)
    return Call(node.function, worked, node.labels)


def _one_step_on(tree: Tree) -> Tree:
    """The last operation, with each of its sides worked out: 180 − 2²/10 becomes 180 − 0.4."""
    if not isinstance(tree, Call) or tree.function not in _STEPPED:
        return tree
    if tree.function == "+" and (half := half_width(tree.arguments[1])) is not None:
        centre = Constant(value_of(tree.arguments[0]))
        return call("+", centre, call("*", PLUS_MINUS, Constant(value_of(half))))
    first = tree.arguments[0]
    if tree.function in "+-" and isinstance(first, Call) and first.function in "+-":
        return call(tree.function, _one_step_on(first), _worked(tree.arguments[1]))
    return Call(tree.function, tuple(map(_worked, tree.arguments)))

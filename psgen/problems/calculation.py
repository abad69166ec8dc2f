"""One definition as a line of working: its formula, the numbers put in, and the result."""

import re
from functools import reduce

from psgen.expressions.evaluate import evaluator
from psgen.expressions.functions import ARITHMETIC
from psgen.expressions.numerals import GUARD_DIGITS, Numerals, chain, result_links, working_places
from psgen.expressions.tex import PLUS_MINUS, Typesetter, bracketed, half_width, matrix_tree
from psgen.expressions.tree import Call, Constant, Name, Tree, call, rewrite, walk
from psgen.expressions.values import Matrix, Value, elements, is_number
from psgen.problems.graph import Route
from psgen.problems.library import LIBRARY
from psgen.problems.variant import Variant
from psgen.solver.determinants import expansions

MAX_TERMS = 12  # of a sum that is written out
_PRINTABLE = re.compile(
    r"[-+*/^]|neg|sqrt|abs|log|exp|sum|mean|det|rbind|c|t|%\*%|solve|min|max|[pq](t|f|norm|chisq)"
)


class Calculation:
    def __init__(self, variant: Variant, name: str, route: Route) -> None:
        self.variant, self.name, self.value = variant, name, route.run(variant.values)
        self._elements: dict[str, tuple[str, Value]] = {}  # x[3] as a name: its symbol and value
        tree = rewrite(route.tree, self._as_written)
        self.printable = all(
            _PRINTABLE.fullmatch(n.function) for n in walk(tree) if type(n) is Call
        )
        self.tree = tree

    def formula(self) -> str:
        """Such as `S_{xx} = …`, with no number put in; empty if it has no form in symbols."""
        if not self.printable or isinstance(self.tree, Constant):
            return ""
        written = Typesetter(self._symbol, Numerals(6))(self.tree)
        return chain(self.variant.symbol(self.name), [("=", written)])

    def line(self, places: int | None) -> str:
        """The whole calculation, to the places asked; None where the value is only on the way."""
        ends = elements(self.value)
        start = self.formula() or self.variant.symbol(self.name)
        if isinstance(self.value, Matrix):
            numerals = Numerals.for_values(ends, self.variant.places)
            exact = all(map(numerals.is_exact, ends))
            tex = Typesetter(str, numerals)(_literal(self.value))
            return chain(start, [("=" if exact else r"\approx", tex)])
        if not all(map(is_number, ends)) or len(ends) > MAX_TERMS:
            return self.formula()
        links = self._with_numbers() if self.printable and len(ends) <= 2 else []
        if places is None:
            places = min(working_places(end, self.variant.places + GUARD_DIGITS) for end in ends)
        result = result_links(self.value, places) if len(ends) == 1 else [ends_link(ends, places)]
        if any(relation != "=" for relation, _ in links):
            result = [(r"\approx", result[-1][1])]
        elif links and "frac" not in links[-1][1] and result[-1][0] == "=":
            result = result[-1:]  # working in decimals needs no fraction on the way
        already = set(start.split(" = "))
        return chain(start, [link for link in (*links, *result) if link[1] not in already])

    def _with_numbers(self) -> list[tuple[str, str]]:
        if (tree := self._substituted(self.tree)) is None:
            return []
        if isinstance(tree, Call) and tree.function == "det":
            forms = expansions(_value(tree.arguments[0]).rows)
        else:
            forms = [tree, _one_step_on(tree)]
        links: list[tuple[str, str]] = []
        for form in forms:
            numbers = [
                n.value for n in walk(form) if isinstance(n, Constant) and is_number(n.value)
            ]
            numerals = Numerals.for_values(numbers, self.variant.places)  # type: ignore[arg-type]
            exact = all(map(numerals.is_exact, numbers)) and all(r == "=" for r, _ in links)  # type: ignore[arg-type]
            if not isinstance(form, Constant):
                links.append(("=" if exact else r"\approx", Typesetter(str, numerals)(form)))
        return links

    def _substituted(self, tree: Tree) -> Tree | None:
        """Values in place of names, with short sums written out; None if a vector is too long."""

        def put_in(node: Tree, element: int | None = None) -> Tree | None:
            match node:
                case Name(name):
                    value = self._lookup(name)
                    whole = element is None or type(value) is not tuple
                    return _literal(value if whole else value[element])
                case Call("sum" | "mean" as function, (summand,)):
                    names = (self._lookup(n.name) for n in walk(summand) if isinstance(n, Name))
                    count = max((len(elements(value)) for value in names), default=1)
                    if count > MAX_TERMS:
                        raise OverflowError
                    terms = [rewrite(summand, lambda n, i=i: put_in(n, i)) for i in range(count)]  # type: ignore[misc]
                    total = reduce(lambda a, b: call("+", a, b), terms)
                    return total if function == "sum" else call("/", total, Constant(count))
            return None

        try:
            return rewrite(tree, put_in)
        except OverflowError:
            return None

    def _as_written(self, node: Tree) -> Tree | None:
        """What a textbook would print: a matrix in full, the branch taken, x₃ for `x[3]`."""
        values, graph = self.variant.values, self.variant.problem.graph
        match node:
            case Call("if", (condition, yes, no)):
                return rewrite(yes if _value(condition, values) else no, self._as_written)
            case Call("det", (Name(name),)) if name not in graph.roots:
                inner = graph.definitions[name].routes[0].tree
                return rewrite(call("det", inner), self._as_written) if is_layout(inner) else None
            case Call("matrix", (Call("c", entries), *_)):
                numbered = Call("c", tuple(map(Constant, range(len(entries)))))
                layout = _value(
                    Call("matrix", (numbered, *node.arguments[1:]), node.labels), values
                )
                if len(elements(layout)) == len(entries):
                    written = [rewrite(entry, self._as_written) for entry in entries]
                    return matrix_tree([written[i] for i in row] for row in layout.rows)
            case Call("[", (Name(name), *subscripts)) if is_number(value := _value(node, values)):
                at = "".join(str(_value(each, values)) for each in subscripts)
                symbol, count = re.subn(r"_i\b|_\{i\}", f"_{{{at}}}", self.variant.symbol(name))
                if at.isdigit():
                    symbol = symbol if count else f"{_as_base(symbol)}_{{{at}}}"
                    self._elements[f"{name}[{at}]"] = symbol, value
                    return Name(f"{name}[{at}]")
            case Name(name) if name not in graph.roots and name not in graph.symbols:
                first = graph.definitions[name].routes[0]
                if isinstance(first.tree, Constant) and len(name) > 1 and name != "pi":
                    return first.tree
        return None

    def _symbol(self, name: str) -> str:
        return self._elements[name][0] if name in self._elements else self.variant.symbol(name)

    def _lookup(self, name: str) -> Value:
        return self._elements[name][1] if name in self._elements else self.variant.values[name]


def is_layout(tree: Tree) -> bool:
    """Whether a definition only arranges or picks values, so that there is nothing to work out."""
    arranges = ("matrix", "c", "rbind", "cbind", "list", "$", "nth", "length")
    return isinstance(tree, Constant) or (isinstance(tree, Call) and tree.function in arranges)


def ends_link(ends: tuple[Value, ...], places: int) -> tuple[str, str]:
    """An interval or a short vector, as the end of a calculation."""
    numerals = Numerals(places, Numerals.for_values(ends, places).fractions and len(ends) > 2)
    exact = all(map(numerals.is_exact, ends))
    written = map(numerals, ends) if exact else (result_links(e, places)[-1][1] for e in ends)
    return "=" if exact else r"\approx", bracketed(r",\; ".join(written))


def _as_base(symbol: str) -> str:
    return bracketed(symbol) if re.search(r"[_^']", symbol) else symbol


def _value(tree: Tree, scope: dict[str, Value] | None = None) -> Value:
    return evaluator(tree, LIBRARY)({} if scope is None else scope)


def _literal(value: Value) -> Tree:
    if isinstance(value, Matrix):
        return matrix_tree(map(Constant, row) for row in value.rows)
    return Call("c", tuple(map(Constant, value))) if type(value) is tuple else Constant(value)


def _one_step_on(tree: Tree) -> Tree:
    """The last operation, with each of its sides worked out: 180 − 2²/10 becomes 180 − 0.4."""
    if not isinstance(tree, Call) or tree.function not in (*ARITHMETIC, "sqrt"):
        return tree
    if tree.function == "+" and (half := half_width(tree.arguments[1])) is not None:
        centre = Constant(_value(tree.arguments[0]))
        return call("+", centre, call("*", PLUS_MINUS, Constant(_value(half))))
    first = tree.arguments[0]
    if tree.function in "+-" and isinstance(first, Call) and first.function in "+-":
        return call(tree.function, _one_step_on(first), _literal(_value(tree.arguments[1])))
    return Call(tree.function, tuple(_literal(_value(side)) for side in tree.arguments))

"""A definition as a textbook would print it: a matrix in full, the branch taken, x₃ for `x[3]`."""

import re
from collections.abc import Mapping
from functools import lru_cache

from psgen.expressions.evaluate import evaluate
from psgen.expressions.tex import bracketed, matrix_tree
from psgen.expressions.tree import Call, Constant, Name, Tree, call, names_in, rewrite
from psgen.expressions.values import Matrix, Value, elements, is_number
from psgen.problems.graph import Graph, Route
from psgen.problems.library import LIBRARY
from psgen.problems.problem import Problem
from psgen.problems.variant import Variant

_ARRANGING = ("matrix", "c", "rbind", "cbind", "list", "$", "nth", "length")
type Elements = dict[str, tuple[str, str, Value]]  # for `x[3]`: "x", "3" and its value

DISTRIBUTION = re.compile(r"[pq](t|f|norm|chisq)")


class AsWritten:
    """The tree, in which an element such as `x[3]` is a name with a symbol and a value."""

    def __init__(self, variant: Variant, route: Route) -> None:
        self._variant = variant
        self._elements: Elements = {}
        self.tree = _for_every_variant(variant.problem, route) or _Rewriter(
            variant.problem.graph, variant.values, self._elements
        )(route.tree)

    def symbol(self, name: str) -> str:
        if name not in self._elements:
            return self._variant.symbol(name)
        whole, at, _ = self._elements[name]
        return _subscripted(self._variant.symbol(whole), at)

    def value(self, name: str) -> Value:
        return self._elements[name][2] if name in self._elements else self._variant.values[name]


class _Rewriter:
    def __init__(self, graph: Graph, values: Mapping[str, Value], met: Elements) -> None:
        self.graph, self.values, self.elements = graph, values, met

    def __call__(self, tree: Tree) -> Tree:
        return rewrite(tree, self._rewritten)

    def _rewritten(self, node: Tree) -> Tree | None:
        graph, values = self.graph, self.values
        if not isinstance(node, Call):
            return _constant_behind(graph, node)
        match node.function, node.arguments:
            case "if", (condition, yes, no):
                return self(yes if value_of(condition, values) else no)
            case "det", (Name(name),) if name not in graph.roots:
                inner = graph.definitions[name].routes[0].tree
                return self(call("det", inner)) if is_layout(inner) else None
            case "matrix", (Call("c", entries), *shape):
                numbered = Call("c", tuple(map(Constant, range(len(entries)))))
                layout = value_of(Call("matrix", (numbered, *shape), node.labels), values)
                if len(elements(layout)) == len(entries):
                    return matrix_tree([self(entries[i]) for i in row] for row in layout.rows)
            case "[", (Name(name), *places) if is_number(value := value_of(node, values)):
                at = "".join(str(value_of(each, values)) for each in places)
                if at.isdigit():
                    self.elements[f"{name}[{at}]"] = name, at, value
                    return Name(f"{name}[{at}]")
            case function, arguments if DISTRIBUTION.fullmatch(function):
                # A table is read at 0.975, not at 1 − 0.05/2.
                worked = (a if names_in(a) else literal(value_of(a)) for a in map(self, arguments))
                return Call(function, tuple(worked), node.labels)
        return None


@lru_cache(maxsize=4096)
def _for_every_variant(problem: Problem, route: Route) -> Tree | None:
    """None if the numbers bear on how it is written."""
    try:
        return _Rewriter(problem.graph, {}, {})(route.tree)
    except KeyError:
        return None


def _constant_behind(graph: Graph, node: Tree) -> Tree | None:
    """A word that only names a number is written as that number."""
    match node:
        case Name(name) if name in graph.definitions and name not in graph.roots:
            first = graph.definitions[name].routes[0].tree
            is_word = len(name) > 1 and name != "pi" and name not in graph.symbols
            if is_word and isinstance(first, Constant):
                return first
    return None


def is_layout(tree: Tree) -> bool:
    """Whether a definition only arranges or picks values, so that there is nothing to work out."""
    return isinstance(tree, Constant) or (isinstance(tree, Call) and tree.function in _ARRANGING)


def literal(value: Value) -> Tree:
    if isinstance(value, Matrix):
        return matrix_tree(map(Constant, row) for row in value.rows)
    return Call("c", tuple(map(Constant, value))) if type(value) is tuple else Constant(value)


def value_of(tree: Tree, scope: Mapping[str, Value] | None = None) -> Value:
    return evaluate(tree, {} if scope is None else scope, LIBRARY)


@lru_cache(maxsize=1024)
def _subscripted(symbol: str, at: str) -> str:
    """x_i becomes x_3, and X'y becomes (X'y)_3."""
    replaced, count = re.subn(r"_i\b|_\{i\}", f"_{{{at}}}", symbol)
    base = bracketed(symbol) if re.search(r"[_^']", symbol) else symbol
    return replaced if count else f"{base}_{{{at}}}"

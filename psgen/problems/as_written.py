"""A definition as a textbook would print it: a matrix in full, the branch taken, x₃ for `x[3]`."""

import re
from collections.abc import Mapping
from functools import lru_cache, partial

from psgen.expressions.evaluate import evaluate
from psgen.expressions.tex import bracketed, matrix_tree
from psgen.expressions.tree import Call, Constant, Name, Tree, call, rewrite, walk
from psgen.expressions.values import Value, elements, is_number
from psgen.problems.graph import Graph
from psgen.problems.library import LIBRARY
from psgen.problems.problem import Problem
from psgen.problems.variant import Variant

_ARRANGING = ("matrix", "c", "rbind", "cbind", "list", "$", "nth", "length")
_VARYING = ("if", "det", "matrix", "[")  # the calls that `AsWritten` looks into


class AsWritten:
    """The tree, in which an element such as `x[3]` is a name with a symbol and a value."""

    def __init__(self, variant: Variant, tree: Tree) -> None:
        self._variant = variant
        self._elements: dict[str, tuple[str, Value]] = {}
        self.tree = _for_every_variant(variant.problem, tree) or rewrite(tree, self._rewritten)

    def symbol(self, name: str) -> str:
        return self._elements[name][0] if name in self._elements else self._variant.symbol(name)

    def value(self, name: str) -> Value:
        return self._elements[name][1] if name in self._elements else self._variant.values[name]

    def _rewritten(self, node: Tree) -> Tree | None:
        values, graph = self._variant.values, self._variant.problem.graph
        if not isinstance(node, Call):
            return _constant_behind(graph, node)
        match node.function, node.arguments:
            case "if", (condition, yes, no):
                return rewrite(yes if value_of(condition, values) else no, self._rewritten)
            case "det", (Name(name),) if name not in graph.roots:
                inner = graph.definitions[name].routes[0].tree
                return rewrite(call("det", inner), self._rewritten) if is_layout(inner) else None
            case "matrix", (Call("c", entries), *shape):
                numbered = Call("c", tuple(map(Constant, range(len(entries)))))
                layout = value_of(Call("matrix", (numbered, *shape), node.labels), values)
                if len(elements(layout)) == len(entries):
                    written = [rewrite(entry, self._rewritten) for entry in entries]
                    return matrix_tree([written[i] for i in row] for row in layout.rows)
            case "[", (Name(name), *places) if is_number(value := value_of(node, values)):
                at = "".join(str(value_of(each, values)) for each in places)
                if at.isdigit():
                    symbol = _subscripted(self._variant.symbol(name), at)
                    self._elements[f"{name}[{at}]"] = symbol, value
                    return Name(f"{name}[{at}]")
        return None


@lru_cache(maxsize=4096)
def _for_every_variant(problem: Problem, tree: Tree) -> Tree | None:
    """None if the numbers may bear on how it is written."""
    if any(isinstance(node, Call) and node.function in _VARYING for node in walk(tree)):
        return None
    return rewrite(tree, partial(_constant_behind, problem.graph))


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


def value_of(tree: Tree, scope: Mapping[str, Value] | None = None) -> Value:
    return evaluate(tree, {} if scope is None else scope, LIBRARY)


def _subscripted(symbol: str, at: str) -> str:
    """x_i becomes x_3, and X'y becomes (X'y)_3."""
    replaced, count = re.subn(r"_i\b|_\{i\}", f"_{{{at}}}", symbol)
    base = bracketed(symbol) if re.search(r"[_^']", symbol) else symbol
    return replaced if count else f"{base}_{{{at}}}"

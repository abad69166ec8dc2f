"""Proves each line of a derivation with SymPy.

A name stands for its definition in the graph. One with none, or one that is drawn at random, is
a free symbol; if it is printed with the subscript i, it has a symbol for each data point.
"""

import operator
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import count, pairwise
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

import sympy

from psgen.errors import Undefined
from psgen.expressions.tree import Call, Constant, Name, Tree
from psgen.expressions.values import Formula
from psgen.problems.graph import DRAW, Graph
from psgen.problems.problem import Problem
from psgen.problems.variant import Variant, last_line, lines_of

POINTS = (3, 4)  # two sizes of data set, so that no fixed number passes for n; n − 2 is not 0
MAX_POWER = 20
MAX_CALLS = 10_000_000  # to prove one line

type Expression = Any  # SymPy has no type annotations

_too_long = WeakKeyDictionary[Problem, set[str]]()  # lines not to try again in later variants

_FUNCTIONS: dict[str, Callable[..., Expression]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": lambda base, exponent: _power(base, exponent),
    "neg": operator.neg,
    "sqrt": sympy.sqrt,
    "abs": sympy.Abs,
    "exp": sympy.exp,
    "log": sympy.log,
    "deriv": sympy.diff,
    "c": lambda *entries: sympy.Matrix(entries),
    "rbind": lambda *rows: sympy.Matrix.vstack(*(row.T for row in rows)),
    "cbind": sympy.Matrix.hstack,
    "matrix": lambda entries, rows: entries.reshape(len(entries) // rows, rows).T,
    "%*%": operator.mul,
    "t": sympy.transpose,
    "det": sympy.det,
    "solve": lambda a, b=1: a.inv() * b,
    "E": lambda value: _expectation(value),
    "Var": lambda value: _expectation(value**2) - _expectation(value) ** 2,
}


def unproved_lines(variant: Variant) -> list[str]:
    """A message for each line of a `derive()` that is not shown to equal the line before it."""
    definitions = variant.problem.graph.definitions
    quoted = (name for name, each in definitions.items() if _is_quoted(each.routes[0].tree))
    formulas = tuple((name, variant.values[name]) for name in quoted)
    return list(_unproved(_Claims(variant.problem, formulas, variant)))


@dataclass(frozen=True)
class _Claims:
    """Variants with the same formulas make the same claims, which need proving only once."""

    problem: Problem
    formulas: tuple[tuple[str, Formula], ...]
    variant: Variant = field(compare=False)


@lru_cache(maxsize=256)
def _unproved(claims: _Claims) -> list[str]:
    messages = []
    for name, formula in claims.formulas:
        place = claims.problem.graph.definitions[name].place
        for number, ((_, before), (_, line)) in enumerate(pairwise(lines_of(formula)), 2):
            which = f"{place}: line {number} of `{name}`"
            if fault := _fault(claims.variant, which, before, line):
                messages.append(f"{which} {fault}.")
    return messages


def _fault(variant: Variant, which: str, before: Tree, line: Tree) -> str:
    too_long = _too_long.setdefault(variant.problem, set())
    if which not in too_long:
        try:
            with _calls_limited():
                follows = _follows(variant, before, line)
            return "" if follows else "does not follow from the line before it"
        except ZeroDivisionError:
            return "divides by zero"
        except (ArithmeticError, TypeError, ValueError, AttributeError, IndexError) as error:
            return f"cannot be checked, as {error}"
        except _TooLong:
            too_long.add(which)
    return "is too much work to prove. Reach it in smaller steps"


def _follows(variant: Variant, before: Tree, line: Tree) -> bool:
    """A wrong line is the slowest to simplify, so numbers are tried first."""
    translators = (_Translator(variant, points) for points in POINTS)
    gaps = [gap for each in translators for gap in sympy.Matrix([each(before) - each(line)])]
    return not any(_sample(gap).is_nonzero for gap in gaps) and all(map(_is_zero, gaps))


def _sample(gap: Expression) -> Expression:
    """Its exact value, with an arbitrary fraction for each symbol."""
    numerators = {symbol: Random(symbol.name).randrange(1, 1009) for symbol in gap.free_symbols}
    return gap.xreplace({symbol: sympy.Rational(n, 1009) for symbol, n in numerators.items()})


class _TooLong(BaseException):
    """Not an `Exception`, which SymPy would catch in places."""


@contextmanager
def _calls_limited() -> Iterator[None]:
    """SymPy has no limit of its own, so its function calls are counted as a debugger would."""
    calls, usual = count(), sys.gettrace()

    def on_call(*_: object) -> None:
        if next(calls) > MAX_CALLS:
            raise _TooLong

    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(usual)


def _power(base: Expression, exponent: Expression) -> Expression:
    if exponent.is_number and abs(exponent) > MAX_POWER:
        raise Undefined(f"it has a power over {MAX_POWER}")
    return base**exponent


@lru_cache(maxsize=256)  # a preview reads its problem afresh at each change
def _is_zero(gap: Expression) -> bool:
    """By ever slower means."""
    means = (_cancelled, sympy.cancel, lambda gap: sympy.simplify(sympy.expand_log(gap)))
    return any(reduced(gap) == 0 for reduced in means)


def _cancelled(value: Expression) -> Expression:
    """With each ratio of polynomials in it in lowest terms."""
    try:
        return sympy.QQ.frac_field(*sympy.ordered(value.free_symbols)).field(value).as_expr()
    except ValueError:
        return value.func(*map(_cancelled, value.args)) if value.args else value


def _is_quoted(tree: Tree) -> bool:
    return isinstance(tree, Call) and tree.function == "quote"


@dataclass(frozen=True)
class _Translator:
    variant: Variant
    points: int

    def __call__(self, tree: Tree, i: int = 0) -> Expression:
        """The tree at data point i."""
        match tree:
            case Constant(int() | Fraction() as value):
                return sympy.Rational(value.numerator, value.denominator)
            case Name(name):
                return self._name(name, i)
            case Call("length", (_,)):
                return sympy.Integer(self.points)
            case Call("sum" | "mean" | "prod" as function, (term,)):
                terms = [self(term, each) for each in range(self.points)]
                if function == "prod":
                    return sympy.Mul(*terms)
                return sympy.Add(*terms) / (self.points if function == "mean" else 1)
            case Call("[", (whole, *subscripts)):
                position = tuple(int(self(each, i)) - 1 for each in subscripts)
                return self(whole, i)[position if position[1:] else position[0]]
            case Call(function, arguments, ()) if function in _FUNCTIONS:
                return _FUNCTIONS[function](*(self(argument, i) for argument in arguments))
        what = f"this use of `{tree.function}`" if isinstance(tree, Call) else "an inexact number"
        raise Undefined(f"{what} has no symbolic form")

    def _name(self, name: str, i: int) -> Expression:
        graph = self.variant.problem.graph
        if name == "pi":
            return sympy.pi
        label = f"{name}[{i}]" if re.search(r"_\{?i\b", self.variant.symbol(name)) else name
        if _is_free(graph, name):
            return sympy.Symbol(label, **{"positive" if name.startswith("sigma") else "real": True})
        tree = graph.definitions[name].routes[0].tree
        if _is_quoted(tree):
            tree = last_line(self.variant.values[name])
        if isinstance(tree, Call) and tree.function == "N":  # mean and variance
            mean, variance = (self(argument, i) for argument in tree.arguments)
            return mean + sympy.sqrt(variance) * _Score(label)
        return self(tree, i)


class _Score(sympy.Symbol):  # type: ignore[misc]
    """A standard normal variable, independent of the others."""


def _is_free(graph: Graph, name: str) -> bool:
    if name not in graph.definitions or DRAW in graph.definitions[name].inputs:
        return True
    tree = graph.definitions[name].routes[0].tree
    return isinstance(tree, Call) and tree.function == "$"


def _expectation(value: Expression) -> Expression:
    """Of a polynomial in normal scores: E[Zᵏ] is 0 for odd k, and (k − 1)!! for even k."""
    for score in value.atoms(_Score):
        if not value.is_polynomial(score):
            raise Undefined("only a polynomial in normal variables has its expectation taken")
        terms = sympy.Poly(value, score).terms()
        value = sympy.Add(*(c * sympy.factorial2(k - 1) for (k,), c in terms if k % 2 == 0))
    return value

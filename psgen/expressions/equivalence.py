"""Whether two formulas have the same value, and whether one merely repeats another."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import Any

from psgen.errors import Undefined
from psgen.expressions.budget import spend
from psgen.expressions.evaluate import Scope, evaluate, evaluator
from psgen.expressions.numbers import PI, REALS, E, Number, absolute, add, real, subtract
from psgen.expressions.repetition import repeats
from psgen.expressions.tree import Call, Constant, Name, Tree, walk
from psgen.expressions.typed import read_formula

__all__ = ["equivalent", "repeats", "same_value"]

# A sweep takes each variable through each of these ranges, with both signs.
_EDGES = "0.001 0.01 0.1 0.3 0.5 1 2 3 4 5 6 7 8 9 10 20 50 100 1e3 1e5 1e9 1e12"
_RANGES: list[tuple[Fraction, Fraction]] = list(pairwise(map(Fraction, _EDGES.split())))
_SWEEP = 2 * len(_RANGES)
_FEWEST = 3  # points that must agree; enough where neither formula can have a corner
_PLENTY = 12
_MAX_POINTS = 10 * _SWEEP
_MAX_WORK = 8000  # points times nodes, beyond the first sweep
_SMOOTH = frozenset({"+", "-", "*", "/", "neg", "log", "log10"})
_TYPEABLE = _SMOOTH | {"^", "sqrt", "abs", "exp"}

_ROUNDING = Decimal(10) ** (2 - REALS.prec)
_TOO_NOISY = Decimal("1e-25")


def equivalent(typed: str, key: str, variables: Sequence[str]) -> bool:
    """Whether two typed formulas are equal wherever both are real. Raises `Unreadable`."""
    return same_value(read_formula(typed, variables), read_formula(key, variables), variables)


def same_value(a: Tree, b: Tree, variables: Sequence[str]) -> bool:
    """Whether the trees agree at every sampled point where both have a real value."""
    nodes = [*walk(a), *walk(b)]
    for node in nodes:
        if isinstance(node, Call) and node.function not in _TYPEABLE:
            raise Undefined(f"a formula that is asked for cannot use `{node.function}`")
    names = {node.name for node in nodes if isinstance(node, Name)}
    least_points, plenty = (
        (0, _FEWEST) if all(map(_is_smooth, nodes)) else (_FEWEST + _SWEEP, _PLENTY)
    )
    most_points = min(_MAX_POINTS, _FEWEST + _SWEEP + _MAX_WORK // len(nodes))
    if not names:
        least_points, plenty, most_points = 0, 1, 1
    elif a == b:
        least_points, plenty = 0, 1
    value_a, value_b, agreed = evaluator(a), evaluator(b), 0
    for index in range(most_points):
        spend(len(nodes))
        scope = _point(names, variables, index)
        try:
            y, x = value_b(scope), value_a(scope)
            if x != y and not _within_rounding(a, b, scope, x, y):
                return False
        except ArithmeticError:
            continue
        agreed += 1
        if agreed >= plenty and index + 1 >= least_points:
            return True
    return agreed >= _FEWEST


def _is_smooth(node: Tree) -> bool:
    if isinstance(node, Call) and node.function == "^":
        exponent = node.arguments[1]
        return isinstance(exponent, Constant) and type(exponent.value) is int
    return not isinstance(node, Call) or node.function in _SMOOTH


def _point(names: set[str], variables: Sequence[str], index: int) -> Scope:
    scope: dict[str, Number] = {name: _sample(name, index) for name in names}
    for name, value in (("pi", PI), ("e", E)):
        if name not in variables:
            scope[name] = value
    if "sigma" in names:  # a standard deviation, so that √(2πσ²) is σ√(2π)
        scope["sigma"] = sigma = absolute(_sample("sigma", index))
        scope["sigma2"] = sigma * sigma
    return scope


@lru_cache(maxsize=16384)
def _sample(name: str, index: int) -> int | Fraction:
    """A variable's value at one point: first a few positive ones of modest size, then sweeps."""
    random = Random(f"{name} {index}")
    share = Fraction(random.randrange(1, 10_007), 10_007)
    if index < _FEWEST:
        return share * (1 + 4 * index) + Fraction(1, 2)
    sweep, step = divmod(index - _FEWEST, _SWEEP)
    if sweep and step % 6 == 0:  # (−1)^n is real only at whole numbers
        return random.randint(-9, 9)
    order = Random(f"{name} sweep {sweep}").sample(range(_SWEEP), _SWEEP)
    negative, place = divmod(order[step], len(_RANGES))
    low, high = _RANGES[place]
    size = low + share * (high - low)
    return -size if negative and (not sweep or step % 3 != 1) else size


def _within_rounding(a: Tree, b: Tree, scope: Scope, x: Number, y: Number) -> bool:
    """Whether rounding explains the gap between x and y. Raises where it would explain anything."""
    gap, size = real(subtract(x, y)).copy_abs(), max(real(x).copy_abs(), real(y).copy_abs())
    if Decimal in (type(x), type(y)) and gap <= size * _ROUNDING:
        return True
    noise = _value_and_noise(a, scope)[1] + _value_and_noise(b, scope)[1]
    if noise > _TOO_NOISY * max(size, Decimal(1)):
        raise ArithmeticError("too many digits cancel at this point")
    return bool(noise) and gap <= 10 * noise


def _value_and_noise(tree: Tree, scope: Scope) -> tuple[Number, Decimal]:
    """The value, and a bound on its rounding error, found by nudging each inexact argument."""
    noise = Decimal(0)
    if isinstance(tree, Call):
        pairs = [_value_and_noise(argument, scope) for argument in tree.arguments]
        values = [value for value, _ in pairs]
        value = _apply(tree, values)
        if type(value) is Decimal and value.adjusted() < REALS.Emin:
            raise ArithmeticError("a value underflows at this point")
        spend(10 * len(pairs))
        for i, (argument, error) in enumerate(pairs):
            if type(value) is Decimal and type(argument) not in (int, Decimal):
                error += _ROUNDING * real(argument).copy_abs()  # it was rounded on the way in
            if error:
                nudged = _apply(tree, [*values[:i], add(argument, error), *values[i + 1 :]])
                noise += real(subtract(nudged, value)).copy_abs()
    else:
        value = evaluate(tree, scope)
    return value, noise + _ROUNDING * value.copy_abs() if type(value) is Decimal else noise


def _apply(tree: Call, values: list[Number]) -> Any:
    return evaluate(Call(tree.function, tuple(map(Constant, values)), tree.labels), {})

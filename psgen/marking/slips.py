"""One slip, one penalty: the wrong value of something shared that would explain a wrong answer.

If 950/Δ was given as 0.481, then Δ was about 1975, and 2504/1975 is a right next step.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from psgen.expressions.numbers import real
from psgen.expressions.values import Value, elements, is_number
from psgen.problems.graph import Route
from psgen.problems.problem import Problem
from psgen.problems.spreads import Spread, Spreads, Window, meets, middle
from psgen.problems.variant import Reals, Variant

MAX_FACTOR = 10
_FACTORS = [Decimal(factor) for factor in ("1.03", "1.15", "1.6", MAX_FACTOR)]
_TRIES = 9
_STEPS = 30
_FINE = Decimal("0.0001")

type Point = tuple[Decimal, Decimal]  # a value, and by how much its result misses
type Chain = list[tuple[str, Route]]


def slips_behind(
    variant: Variant, earlier: str, window: Window, later: str, own: Spreads, right: Spreads
) -> Iterator[tuple[str, Spread]]:
    """Each value that two parts share, with what it was if `earlier` came out in the window."""
    answered = frozenset({*own, *right})
    for shared, chain in _shared(variant.problem, earlier, later, answered):
        true = variant.reals[shared]
        if not is_number(true) or isinstance(true, bool) or not true:
            continue
        if not variant.problem.allows(shared, real(true) * (1 - _FINE)):
            continue  # a count, which has no values in between to search
        scope = Reals(variant.reals)
        scope.update((name, middle(spread)) for name, spread in own.items())

        def result(
            value: Decimal, shared: str = shared, chain: Chain = chain, scope: Reals = scope
        ) -> Value:
            scope[shared] = value
            for name, route in chain:
                scope[name] = route.run(scope)
            return scope[earlier]

        for direction in (1, -1):
            with suppress(ArithmeticError):
                if spread := _explaining(result, real(true), direction, window):
                    yield shared, spread


def _explaining(
    result: Callable[[Decimal], Value], true: Decimal, direction: int, window: Window
) -> Spread | None:
    """The nearest values, larger or smaller than the true one, whose result is in the window."""
    low, high = window[-1]

    def miss(value: Decimal) -> Point:
        return value, real(elements(result(value))[-1]) - (low + high) / 2

    if (bracket := _bracket(miss, true, direction)) is None:
        return None
    (a, at_a), (b, at_b) = bracket
    for _ in range(_STEPS):  # false position, the Illinois way
        c, at_c = miss(b - at_b * (b - a) / (at_b - at_a))
        a, at_a = (b, at_b) if at_b * at_c < 0 else (a, at_a / 2)
        b, at_b = c, at_c
        if abs(at_b) < (high - low) * _FINE:
            break
    doubt = abs((high - low) / 2 * b * _FINE / (miss(b + b * _FINE)[1] - at_b))
    roughly = tuple((2 * start - end, 2 * end - start) for start, end in window)
    # A value that the answer hardly depends on would explain almost anything.
    is_pinned_down = doubt < abs(b) / MAX_FACTOR
    return (b - doubt, b + doubt) if is_pinned_down and meets((result(b),), roughly) else None


def _bracket(
    miss: Callable[[Decimal], Point], true: Decimal, direction: int
) -> tuple[Point, Point] | None:
    """Step outward until the miss changes sign, and back off from where there is no value."""
    near, beyond = miss(true), None
    outward = (true * factor**direction for factor in _FACTORS)
    for _ in range(_TRIES):
        if (value := next(outward, None) if beyond is None else (near[0] + beyond) / 2) is None:
            break
        try:
            point = miss(value)
        except ArithmeticError:  # such as the root of a negative RSS
            beyond = value
            continue
        if near[1] * point[1] <= 0:
            return near, point
        near = point
    return None


@lru_cache(maxsize=4096)
def _shared(
    problem: Problem, earlier: str, later: str, answered: frozenset[str]
) -> list[tuple[str, Chain]]:
    """The nearest values behind `earlier` that `later` also uses, each with the way from it."""
    graph = problem.graph
    common = frozenset(graph.upstream((later,), answered | {earlier})) - {earlier}
    behind = graph.upstream((earlier,), (common | answered) - {earlier})
    found = []
    for shared in (name for name in behind if name in common - answered - graph.roots):
        chain: Chain = []
        moved = {shared}
        for name in behind:
            if name == earlier or name not in common | answered | graph.roots:
                using = (r for r in graph.definitions[name].routes if moved.intersection(r.inputs))
                if route := next(using, None):
                    chain.append((name, route))
                    moved.add(name)
        found.append((shared, chain))
    return found

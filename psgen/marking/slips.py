"""One slip, one penalty: the wrong value of something shared that would explain a wrong answer.

If 950/Δ was given as 0.481, then Δ was about 1975, and 2504/1975 is a right next step.
"""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache

from psgen.expressions.numbers import real
from psgen.expressions.values import Value, elements, is_number
from psgen.problems.graph import Route
from psgen.problems.problem import Problem
from psgen.problems.spreads import Spread, Spreads, Window, meets, middle
from psgen.problems.variant import Reals, Variant

MAX_FACTOR = 10
_STEPS = 30
_FINE = Decimal("0.0001")

Chain = list[tuple[str, Route]]


def slips_behind(
    variant: Variant, earlier: str, window: Window, later: str, own: Spreads, right: Spreads
) -> Iterator[tuple[str, Spread]]:
    """Each value that two parts share, with what it was if `earlier` came out in the window."""
    answered = frozenset({*own, *right})
    for shared, chain in _shared(variant.problem, earlier, later, answered):
        true = variant.reals[shared]
        if not is_number(true) or isinstance(true, bool) or not true:
            continue
        scope = Reals(variant.reals)
        scope.update((name, middle(spread)) for name, spread in own.items())

        def result(
            value: Decimal, shared: str = shared, chain: Chain = chain, scope: Reals = scope
        ) -> Value:
            scope[shared] = value
            for name, route in chain:
                scope[name] = route.run(scope)
            return scope[earlier]

        if (spread := _explaining(result, real(true), window)) is not None:
            yield shared, spread


def _explaining(result: Callable[[Decimal], Value], true: Decimal, window: Window) -> Spread | None:
    """The values within a factor of the true one whose result is in the window."""
    low, high = window[-1]

    def miss(value: Decimal) -> tuple[Decimal, Decimal]:
        return value, real(elements(result(value))[-1]) - (low + high) / 2

    for far in (true * 2, true / 2, true * MAX_FACTOR, true / MAX_FACTOR):
        try:
            (a, at_a), (b, at_b) = miss(true), miss(far)
            if at_a * at_b > 0:
                continue
            for _ in range(_STEPS):  # false position, the Illinois way
                c, at_c = miss(b - at_b * (b - a) / (at_b - at_a))
                a, at_a = (b, at_b) if at_b * at_c < 0 else (a, at_a / 2)
                b, at_b = c, at_c
                if abs(at_b) < (high - low) * _FINE:
                    break
            doubt = abs((high - low) / 2 * b * _FINE / (miss(b + b * _FINE)[1] - at_b))
            roughly = tuple((2 * start - end, 2 * end - start) for start, end in window)
            if meets((result(b),), roughly) and doubt < abs(b) / MAX_FACTOR:
                return b - doubt, b + doubt
        except ArithmeticError:
            continue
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
        chain, moved = Chain(), {shared}
        for name in behind:
            if name == earlier or name not in common | answered | graph.roots:
                using = (r for r in graph.definitions[name].routes if moved.intersection(r.inputs))
                if route := next(using, None):
                    chain.append((name, route))
                    moved.add(name)
        found.append((shared, chain))
    return found

"""The routes that remove one unknown at a time: substitution and elimination."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count

from psgen.expressions.matrices import dot
from psgen.expressions.numbers import Rational, divide
from psgen.expressions.tex import bracketed
from psgen.solver.system import Move, Row, System, Worked

Equations = dict[int, Row]  # by their printed numbers
Known = dict[int, Rational]  # by the unknown's position


def substitution(system: System) -> Worked:
    moves: list[Move] = []

    def isolated(row: Row, k: int, factors: list[str]) -> str:
        rest = [(divide(-row[j], row[k]), factors[j]) for j in range(k + 1, len(factors))]
        return system.terms([(divide(row[-1], row[k]), ""), *rest])

    def remove(
        k: int, label: int, pivot: Row, others: Equations, labels: Iterator[int]
    ) -> Equations:
        unknown, expression = system.unknowns[k], isolated(pivot, k, list(system.unknowns))
        moves.append(
            Move(f"Solve equation ({label}) for ${unknown}$.", (f"{unknown} = {expression}",))
        )
        factors = [bracketed(expression) if j == k else u for j, u in enumerate(system.unknowns)]
        reduced = {}
        for other, row in others.items():
            share = divide(row[k], pivot[k])
            new = tuple(a - share * b for a, b in zip(row, pivot, strict=True))
            reduced[new_label := next(labels)] = new
            put_in = f"{system.terms(zip(row, factors, strict=False))} = {system.number(row[-1])}"
            sentence = f"Put this into equation ({other}) and collect terms."
            moves.append(Move(sentence, (put_in, _labelled(system, new, new_label))))
        return reduced

    def back(k: int, label: int, pivot: Row, known: Known) -> Rational:
        value: Rational = divide(_moved_over(pivot, known), pivot[k])
        factors = [system.factor(known.get(j, 0)) for j in range(len(system.unknowns))]
        working = system.result(k, [isolated(pivot, k, factors)], value)
        moves.append(Move(f"Substitute back for ${system.unknowns[k]}$.", (working,)))
        return value

    return Worked(_reduce(system, moves, remove, back), moves)


def elimination(system: System) -> Worked:
    moves: list[Move] = []

    def remove(
        k: int, label: int, pivot: Row, others: Equations, labels: Iterator[int]
    ) -> Equations:
        reduced = {}
        for other, row in others.items():
            ratio = Fraction(row[k], pivot[k])  # the smallest whole multiples that cancel
            p, q = abs(ratio.numerator), ratio.denominator * (1 if ratio > 0 else -1)
            new = tuple(p * b - q * a for a, b in zip(row, pivot, strict=True))
            reduced[new_label := next(labels)] = new
            first, second = _multiple(p, label), _multiple(abs(q), other)
            action = f"take {second} from {first}" if q > 0 else f"add {second} to {first}"
            sentence = f"To remove ${system.unknowns[k]}$, {action}."
            moves.append(Move(sentence, (_labelled(system, new, new_label),)))
        return reduced

    def back(k: int, label: int, pivot: Row, known: Known) -> Rational:
        factors = [
            system.factor(known[j]) if j in known else u for j, u in enumerate(system.unknowns)
        ]
        put_in = f"{system.terms(zip(pivot, factors, strict=False))} = {system.number(pivot[-1])}"
        written, value = system.quotient(_moved_over(pivot, known), pivot[k])
        sentence = f"Put what is known into equation ({label})."
        moves.append(Move(sentence, (put_in, system.result(k, written, value))))
        return value

    return Worked(_reduce(system, moves, remove, back), moves)


def _reduce(
    system: System,
    moves: list[Move],
    remove: Callable[[int, int, Row, Equations, Iterator[int]], Equations],
    back: Callable[[int, int, Row, Known], Rational],
) -> tuple[Rational, ...]:
    """Remove the unknowns from the first onwards, solve for the last, and work back."""
    equations = dict(enumerate(system.rows, 1))
    labels = count(len(equations) + 1)
    pivots = []
    for k in range(len(system.rows) - 1):
        with_it = {label: row for label, row in equations.items() if row[k]}
        label = min(with_it, key=lambda label: abs(with_it[label][k]) != 1)  # 1 brings no fractions
        pivots.append((k, label, pivot := with_it.pop(label)))
        untouched = {label: row for label, row in equations.items() if not row[k]}
        equations = untouched | remove(k, label, pivot, with_it, labels)
    ((label, row),) = equations.items()
    last = len(pivots)
    written, value = system.quotient(row[-1], row[last])
    moves.append(Move(f"Solve equation ({label}).", (system.result(last, written, value),)))
    known = {last: value}
    for k, label, pivot in reversed(pivots):
        known[k] = back(k, label, pivot, known)
    return tuple(known[k] for k in sorted(known))


def _moved_over(row: Row, known: Known) -> Rational:
    """The right-hand side, less the terms that are known."""
    moved: Rational = dot((row[j] for j in known), known.values())
    return row[-1] - moved


def _labelled(system: System, row: Row, label: int) -> str:
    return rf"{system.equation(row)} \qquad ({label})"


def _multiple(times: int, label: int) -> str:
    return f"equation ({label})" if times == 1 else f"{times} times equation ({label})"

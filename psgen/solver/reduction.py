"""The routes that remove one unknown at a time: substitution and elimination."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from psgen.expressions.numbers import Rational, divide
from psgen.expressions.tex import bracketed
from psgen.solver.system import Move, Row, System, Worked


class Equation(NamedTuple):
    label: int  # its printed number
    row: Row


def substitution(system: System) -> Worked:
    return _Substitution(system).worked()


def elimination(system: System) -> Worked:
    return _Elimination(system).worked()


class _Reduction(ABC):
    """Remove the unknowns from the first onwards, solve for the last, and work back."""

    def __init__(self, system: System) -> None:
        self.system = system
        self.moves: list[Move] = []
        self.known: dict[int, Rational] = {}  # by the unknown's position
        self._labels = count(len(system.rows) + 1)

    @abstractmethod
    def remove(self, k: int, pivot: Equation, others: list[Equation]) -> list[Equation]:
        """The others without unknown k."""

    @abstractmethod
    def work_back(self, k: int, pivot: Equation) -> Rational:
        """Unknown k, once all the later ones are known."""

    def worked(self) -> Worked:
        system, last = self.system, len(self.system.rows) - 1
        equations = [Equation(label, row) for label, row in enumerate(system.rows, 1)]
        pivots = []
        for k in range(last):
            with_it = [each for each in equations if each.row[k]]
            pivot = min(with_it, key=lambda each: abs(each.row[k]) != 1)  # 1 brings no fractions
            with_it.remove(pivot)
            pivots.append(pivot)
            equations = [e for e in equations if not e.row[k]] + self.remove(k, pivot, with_it)
        ((label, row),) = equations
        written, self.known[last] = system.quotient(row[-1], row[last])
        self.say(f"Solve equation ({label}).", system.result(last, written, self.known[last]))
        for k in reversed(range(last)):
            self.known[k] = self.work_back(k, pivots[k])
        return Worked(tuple(self.known[k] for k in sorted(self.known)), self.moves)

    def say(self, sentence: str, *maths: str) -> None:
        self.moves.append(Move(sentence, maths))

    def new_equation(self, row: Row, sentence: str, *working: str) -> Equation:
        label = next(self._labels)
        self.say(sentence, *working, rf"{self.system.equation(row)} \qquad ({label})")
        return Equation(label, row)

    def factors(self) -> list[str]:
        """The unknowns, with each value that is known in its place."""
        return [
            bracketed(self.system.number(self.known[j])) if j in self.known else unknown
            for j, unknown in enumerate(self.system.unknowns)
        ]

    def moved_over(self, row: Row) -> Rational:
        """The right-hand side, less the terms that are known."""
        return row[-1] - sum(row[j] * value for j, value in self.known.items())


class _Substitution(_Reduction):
    def remove(self, k: int, pivot: Equation, others: list[Equation]) -> list[Equation]:
        factors = self.factors()
        unknown, expression = factors[k], self._isolated(pivot.row, k, factors)
        self.say(f"Solve equation ({pivot.label}) for ${unknown}$.", f"{unknown} = {expression}")
        factors[k] = bracketed(expression)
        reduced = []
        for label, row in others:
            share = divide(row[k], pivot.row[k])
            new = tuple(a - share * b for a, b in zip(row, pivot.row, strict=True))
            sentence = f"Put this into equation ({label}) and collect terms."
            reduced.append(self.new_equation(new, sentence, self.system.equation(row, factors)))
        return reduced

    def work_back(self, k: int, pivot: Equation) -> Rational:
        value: Rational = divide(self.moved_over(pivot.row), pivot.row[k])
        if any(pivot.row[k + 1 : -1]):  # otherwise it was found when it was isolated
            working = self.system.result(k, [self._isolated(pivot.row, k, self.factors())], value)
            self.say(f"Substitute back for ${self.system.unknowns[k]}$.", working)
        return value

    def _isolated(self, row: Row, k: int, factors: Sequence[str]) -> str:
        """Unknown k in terms of the later ones."""
        rest = [(divide(-row[j], row[k]), factors[j]) for j in range(k + 1, len(factors))]
        return self.system.terms([(divide(row[-1], row[k]), ""), *rest])


class _Elimination(_Reduction):
    def remove(self, k: int, pivot: Equation, others: list[Equation]) -> list[Equation]:
        reduced = []
        for label, row in others:
            ratio = Fraction(row[k], pivot.row[k])  # the smallest whole multiples that cancel
            p, q = abs(ratio.numerator), ratio.denominator * (1 if ratio > 0 else -1)
            new = tuple(p * b - q * a for a, b in zip(row, pivot.row, strict=True))
            first, second = _multiple(p, pivot.label), _multiple(abs(q), label)
            action = f"take {second} from {first}" if q > 0 else f"add {second} to {first}"
            sentence = f"To remove ${self.system.unknowns[k]}$, {action}."
            reduced.append(self.new_equation(new, sentence))
        return reduced

    def work_back(self, k: int, pivot: Equation) -> Rational:
        system, (label, row) = self.system, pivot
        written, value = system.quotient(self.moved_over(row), row[k])
        result = system.result(k, written, value)
        if any(row[k + 1 : -1]):
            put_in = system.equation(row, self.factors())
            self.say(f"Put what is known into equation ({label}).", put_in, result)
        else:
            self.say(f"Solve equation ({label}).", result)
        return value


def _multiple(times: int, label: int) -> str:
    return f"equation ({label})" if times == 1 else f"{times} times equation ({label})"

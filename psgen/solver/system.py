"""A linear system, and the ways of writing one down that the routes share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from psgen.expressions.display import decimal_places, fixed, fraction_tex
from psgen.expressions.numbers import Rational, divide, is_rational, rational
from psgen.expressions.numerals import chain, in_lowest_terms, result_links
from psgen.expressions.precision import DEFAULT_PLACES, Precision
from psgen.expressions.tex import Typesetter
from psgen.expressions.tree import Constant, Tree, call
from psgen.expressions.values import Matrix, Value, elements

type Row = tuple[Rational, ...]  # an equation: its coefficients, then its right-hand side


class Move(NamedTuple):
    """One step of a route: a sentence in Markdown, and lines of TeX."""

    sentence: str
    maths: tuple[str, ...]


class Worked(NamedTuple):
    values: tuple[Rational, ...]
    moves: list[Move]


@dataclass(frozen=True)
class System:
    rows: tuple[Row, ...]
    unknowns: tuple[str, ...]  # as TeX
    places: int = DEFAULT_PLACES

    @staticmethod
    def of(a: Matrix, b: Value, unknowns: Sequence[str], places: int = DEFAULT_PLACES) -> System:
        rows = zip(a.rows, elements(b), strict=True)
        return System(
            tuple(tuple(map(rational, (*r, c))) for r, c in rows), tuple(unknowns), places
        )

    @property
    def coefficients(self) -> list[Row]:
        return [row[:-1] for row in self.rows]

    @property
    def constants(self) -> Row:
        return tuple(row[-1] for row in self.rows)

    @cached_property
    def _has_decimals(self) -> bool:
        return any(entry.denominator > 1 for row in self.rows for entry in row)

    def number(self, value: object) -> str:
        """Always exact: a fraction, unless the system itself is written in decimals."""
        assert is_rational(value)
        ends = decimal_places(value, 6) if self._has_decimals else None
        return fraction_tex(value) if ends is None else fixed(value, ends)

    def tex(self, tree: Tree) -> str:
        return Typesetter(str, self.number)(tree)

    def terms(self, terms: Iterable[tuple[Rational, str]]) -> str:
        """A sum such as 3 − x + 2y from (coefficient, TeX) pairs; a constant's TeX is empty."""
        tex = ""
        for coefficient, factor in terms:
            if coefficient:
                size = "" if abs(coefficient) == 1 and factor else self.number(abs(coefficient))
                sign = (" - " if tex else "-") if coefficient < 0 else " + " * bool(tex)
                tex += sign + size + factor
        return tex or "0"

    def equation(self, row: Row, factors: Sequence[str] = (), equals: str = "=") -> str:
        """`factors` stand in place of the unknowns."""
        left = self.terms(zip(row, factors or self.unknowns, strict=False))
        return f"{left} {equals} {self.number(row[-1])}"

    def numbered(self, rows: Sequence[Row]) -> str:
        aligned = (self.equation(row, equals="&=") for row in rows)
        lines = (rf"{equation} & \quad ({k})" for k, equation in enumerate(aligned, 1))
        return r"\begin{aligned} " + r" \\ ".join(lines) + r" \end{aligned}"

    def result(self, unknown: int, working: Iterable[str], value: Rational) -> str:
        """The line that ends in an unknown's value."""
        ending = result_links(value, Precision.of(value, self.places).places)
        return chain(self.unknowns[unknown], [*(("=", tex) for tex in working), *ending])

    def quotient(self, top: Rational, bottom: Rational) -> tuple[list[str], Rational]:
        """A division as it is written, and its value."""
        written = [self.tex(call("/", Constant(top), Constant(bottom)))] if bottom != 1 else []
        return [*written, *in_lowest_terms(top, bottom)], divide(top, bottom)

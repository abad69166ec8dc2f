"""R's model matrix: the columns that stand for each term, with treatment contrasts for factors."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import product
from math import prod
from operator import mul

from psgen.errors import InputError
from psgen.expressions.numbers import MAX_BITS
from psgen.expressions.tree import Tree
from psgen.regression.columns import Column
from psgen.regression.formula import ModelFormula
from psgen.regression.frame import Factor, Frame
from psgen.regression.names import deparse

MAX_COEFFICIENTS = 100
MAX_CELLS = 10_000_000  # rows times coefficients

INTERCEPT = "(Intercept)"


@dataclass(frozen=True, slots=True)
class Regressor:
    name: str  # such as "Bwt:SexM"
    term: str  # such as "Bwt:Sex"
    column: Column


def model_matrix(formula: ModelFormula, frame: Frame) -> list[Regressor]:
    n = len(frame.rows)
    codings = list(_codings(formula, frame))
    _check_size(formula, codings, n)
    matrix = [Regressor(INTERCEPT, INTERCEPT, Column([1] * n))] if formula.intercept else []
    for coding in codings:
        parts = [_columns(deparse(v), frame.predictors[v], codes) for v, codes in coding.items()]
        for backwards in product(*reversed(parts)):  # the first variable changes fastest
            names, columns = zip(*reversed(backwards), strict=True)
            matrix.append(Regressor(":".join(names), _label(coding), reduce(mul, columns)))
    for name, column in [*((x.name, x.column) for x in matrix), ("The response", frame.response)]:
        if max(column.denominator, *map(abs, column.units)).bit_length() > MAX_BITS:
            raise InputError(f"{name} has values too large or too small to fit. Change its units.")
    return matrix


def _codings(formula: ModelFormula, frame: Frame) -> Iterator[dict[Tree, range]]:
    """For each term, the levels of each variable that get a column.

    A factor loses its baseline if the rest of its term lies within an earlier term. With no
    intercept, the first factor keeps its baseline, which takes the intercept's place.
    """
    constant = formula.intercept
    for i, term in enumerate(formula.terms):
        coding = dict.fromkeys(term, range(1))
        for variable in term:
            if isinstance(factor := frame.predictors[variable], Factor):
                rest = set(term) - {variable}
                covered = not rest or any(rest.issubset(earlier) for earlier in formula.terms[:i])
                first = 1 if covered and constant else 0
                coding[variable] = range(first, len(factor.levels))
                constant = True
        yield coding


def _columns(name: str, variable: Column | Factor, codes: range) -> list[tuple[str, Column]]:
    if isinstance(variable, Column):
        return [(name, variable)]
    return [
        (name + variable.levels[code], Column([int(each == code) for each in variable.codes]))
        for code in codes
    ]


def _label(coding: dict[Tree, range]) -> str:
    return ":".join(map(deparse, coding))


def _check_size(formula: ModelFormula, codings: list[dict[Tree, range]], n: int) -> None:
    sizes = {_label(coding): prod(map(len, coding.values())) for coding in codings}
    count = formula.intercept + sum(sizes.values())
    if count > MAX_COEFFICIENTS:
        limit = f"the limit is {MAX_COEFFICIENTS}"
    elif count > n:
        limit = f"the data have only {n} complete row{'s' * (n > 1)}"
    elif count * n > MAX_CELLS:
        limit = f"with {n:,} rows the limit is {MAX_CELLS // n}"
    else:
        return
    largest = max(sizes, key=sizes.__getitem__, default="")
    blame = f" ({sizes[largest]:,} for {largest})" if sizes.get(largest, 0) > 1 else ""
    raise InputError(f"The model has {count:,} coefficients{blame}, but {limit}. Drop a term.")

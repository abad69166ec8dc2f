"""The form in which students give their own numbers for a problem."""

from dataclasses import dataclass

from psgen.errors import InputError
from psgen.expressions.display import decimal_places, fixed, stored
from psgen.expressions.values import Matrix, Value, elements, is_number
from psgen.problems.content import Dataset, Figure
from psgen.problems.own_numbers import with_numbers
from psgen.problems.statement import question_of
from psgen.problems.variant import Variant
from psgen.problems.working import solution_of

_EXAMPLE_PLACES = 6


@dataclass(frozen=True)
class Field:
    name: str
    symbol: str  # TeX
    shape: str  # how to type it, if it is not a single number
    example: str


def fields_for(variant: Variant) -> list[Field]:
    """Empty unless the problem can be set and solved from numbers that a student has been given."""
    problem, given = variant.problem, variant.given
    numbers = (item for value in given.values() for item in elements(value))
    if not given or given.keys() - problem.graph.given.keys():
        return []
    if not all(is_number(each) and type(each) is not bool for each in numbers):
        return []
    examples = {name: _typed(value) for name, value in given.items()}
    try:
        own = with_numbers(problem, examples)
        body = question_of(own).body
        solution_of(own)
    except InputError, ArithmeticError:  # its wording rests on other random values
        return []
    if any(isinstance(block, Figure | Dataset) for block in body):
        return []
    return [Field(n, variant.symbol(n), _shape(given[n]), text) for n, text in examples.items()]


def _shape(value: Value) -> str:
    if isinstance(value, Matrix):
        return "row by row, with ; between rows"
    return "a list, with commas or spaces" if type(value) is tuple else ""


def _typed(value: Value) -> str:
    if isinstance(value, Matrix):
        return "; ".join(map(_typed, value.rows))
    if type(value) is tuple:
        return ", ".join(map(_typed, value))
    places = decimal_places(value, _EXAMPLE_PLACES)
    if places is None:
        return stored(value)
    return fixed(value, places)

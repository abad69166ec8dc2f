"""What an author's definitions cost, in steps of the budget of work."""

import re
from functools import wraps
from inspect import isfunction
from itertools import islice

from psgen.errors import Undefined
from psgen.expressions.budget import spend
from psgen.expressions.evaluate import Evaluator, Scope
from psgen.expressions.frames import DataFrame
from psgen.expressions.functions import QUANTILES, Function, Functions
from psgen.expressions.numbers import NUMBER_TYPES, bits, is_rational
from psgen.expressions.tree import Call, Tree, depth, walk
from psgen.expressions.values import Formula, Matrix, Value
from psgen.problems.content import Dataset, Figure

MAX_FORMULA_SIZE = 1000  # names, numbers and operations, once its `.()` holes are filled
MAX_FORMULA_DEPTH = 100
SHOWING = 100  # steps to typeset one number

_FREE = ("$", "nth", "read.csv")  # two only pick a value, and the last remembers its table
_SHORT = 50  # in a longer vector, numbers are paid for by their size too
_LETTERS = 10  # of text, to a step
_USUAL = 3  # steps for each element of a function's arguments
_RATES = {
    **dict.fromkeys(QUANTILES, 1000),
    **dict.fromkeys(("pt", "pnorm", "pf", "pchisq"), 500),
    **dict.fromkeys(("log", "log10", "exp", "dnorm", "table", "columns", "equations"), 30),
    **dict.fromkeys(("sqrt", "round", "signif", "fixed", "paste", "paste0", "sort", "order"), 10),
}


def metered(run: Evaluator, tree: Tree, rate: int = 1) -> Evaluator:
    """The same evaluator, paying for the tree's nodes and for each element of its value."""
    price = rate + sum([_RATES.get(n.function, 1) if type(n) is Call else 1 for n in walk(tree)])

    def paying(scope: Scope) -> Value:
        spend(price)
        value = run(scope)
        if type(value) not in NUMBER_TYPES:
            _pay_for(value, rate)
        return value

    return paying


def metered_functions(functions: Functions) -> Functions:
    """Each pays before it starts for any argument that is more than a single number."""
    return {
        name: function if name in _FREE else _paying(name, function, _RATES.get(name, _USUAL))
        for name, function in functions.items()
    }


def _paying(name: str, function: Function, rate: int) -> Function:
    def paying(*arguments: Value, **options: Value) -> Value:
        for value in (*arguments, *options.values()) if options else arguments:
            if type(value) not in NUMBER_TYPES:
                _pay_for(value, rate)
        try:
            return function(*arguments, **options)
        except TypeError as error:
            raise Undefined(_misfit(name, error)) from error

    return wraps(function)(paying) if isfunction(function) else paying


def _misfit(name: str, error: TypeError) -> str:
    """Python's complaint about a call, in an author's words."""
    named = " and ".join(f"`{each}`" for each in re.findall(r"'(.+?)'", str(error)))
    for words, cause in (
        ("required positional", f"also needs {named}"),
        ("unexpected keyword", f"takes no {named.partition(' and ')[0]}"),
        ("multiple values", f"is given {named} twice"),
        ("positional argument", "is given too many arguments"),
    ):
        if words in str(error):
            return f"`{name}` {cause}"
    return f"`{name}` cannot take these arguments"


def _pay_for(value: Value, rate: int) -> None:
    """It pays as it goes, since a list that holds another twice is vast and takes no memory."""
    if type(value) is tuple:
        steps = len(value)
        for item in value:
            if type(item) is str:
                steps += len(item) // _LETTERS
            elif type(item) not in NUMBER_TYPES:
                _pay_for(item, rate)
        if len(value) > _SHORT:
            steps += sum(bits(item) // 100 for item in value if is_rational(item))
        spend(rate * steps)
    elif isinstance(value, dict):
        _pay_for((*value, *value.values()), rate)
    elif type(value) is Matrix:
        _pay_for(value.rows, rate)
    else:
        spend(rate * _size(value))


def _size(value: Value) -> int:
    match value:
        case str():
            return len(value) // _LETTERS
        case Formula():
            nodes = sum(1 for _ in islice(walk(value.tree), MAX_FORMULA_SIZE + 1))
            if nodes > MAX_FORMULA_SIZE or depth(value.tree) > MAX_FORMULA_DEPTH:
                raise Undefined(
                    f"a formula may have up to {MAX_FORMULA_SIZE:,} names, numbers and "
                    f"operations, nested {MAX_FORMULA_DEPTH} deep"
                )
            return nodes
        case DataFrame():
            return len(value.rows) + len(value.names)
        case Dataset():
            return len(value.rows) * len(value.header) // 2
        case Figure():
            return sum(100 + len(panel.x) for panel in value.panels)
    return 1

"""Every operator and function that an expression may call, under its R name."""

import operator
from collections.abc import Callable, Mapping
from functools import cache, partial, reduce
from importlib import import_module
from math import ceil, floor

from psgen.errors import Undefined
from psgen.expressions import frames, matrices, numbers, vectors
from psgen.expressions.numbers import rational
from psgen.expressions.values import Matrix, Value, broadcast, elements, vector
from psgen.expressions.vectors import numbers_in, sort_key, whole

type Function = Callable[..., Value]
type Functions = Mapping[str, Function]

MAX_PLACES = 30
_all_numbers = numbers.NUMBER_TYPES.issuperset
_SEVERAL = (tuple, Matrix)
_load = cache(import_module)  # most problems need no distribution

ARITHMETIC: Functions = {
    "+": numbers.add,
    "-": numbers.subtract,
    "*": numbers.multiply,
    "/": numbers.divide,
    "^": numbers.power,
}


def numeric(function: Function) -> Function:
    """Extend a function of numbers to vectors and matrices."""

    def extended(*arguments: Value, **options: Value) -> Value:
        several = False
        for argument in arguments:
            if type(argument) not in numbers.NUMBER_TYPES:
                several = True
                if not _all_numbers(map(type, elements(argument))):
                    raise Undefined("it needs numbers")
        if not several:
            return function(*arguments, **options)
        return broadcast(partial(function, **options) if options else function, *arguments)

    return extended


def _comparison(compare: Function) -> Function:
    def compared(a: Value, b: Value) -> Value:
        if isinstance(a, _SEVERAL) or isinstance(b, _SEVERAL):
            return broadcast(compared, a, b)
        return compare(sort_key(a), sort_key(b))

    return compared


def _round(x: Value, digits: Value = 0) -> Value:
    if abs(places := whole(digits)) > MAX_PLACES:
        raise Undefined(f"it rounds to more than {MAX_PLACES} places")
    return numbers.round_to(x, places)


def _signif(x: Value, digits: Value = 6) -> Value:
    return _round(x, whole(digits) - 1 - numbers.magnitude(x))


def _distribution(name: str) -> Function:
    def call(*arguments: Value, **options: Value) -> Value:
        options = {label.replace(".", "_"): value for label, value in options.items()}
        return getattr(_load("psgen.expressions.distributions"), name)(*arguments, **options)

    return numeric(call)


def _dnorm(x: Value, mean: Value = 0, sd: Value = 1) -> Value:
    z = numbers.divide(numbers.subtract(x, mean), sd)
    height = numbers.exp(numbers.divide(numbers.multiply(z, z), -2))
    return numbers.divide(
        height, numbers.multiply(sd, numbers.sqrt(numbers.multiply(2, numbers.PI)))
    )


QUANTILES = ("qt", "qnorm", "qf", "qchisq")

FUNCTIONS: Functions = {
    **{name: numeric(function) for name, function in ARITHMETIC.items()},
    "neg": numeric(numbers.negate),
    "%%": numeric(lambda a, b: rational(a) % rational(b)),
    "%/%": numeric(lambda a, b: rational(a) // rational(b)),
    "sqrt": numeric(numbers.sqrt),
    "abs": numeric(numbers.absolute),
    "sign": numeric(numbers.sign),
    "log": numeric(numbers.log),
    "log10": numeric(partial(numbers.log, base=10)),
    "exp": numeric(numbers.exp),
    "round": numeric(_round),
    "signif": numeric(_signif),
    "floor": numeric(lambda x: floor(rational(x))),
    "ceiling": numeric(lambda x: ceil(rational(x))),
    # logic
    "<": _comparison(operator.lt),
    "<=": _comparison(operator.le),
    ">": _comparison(operator.gt),
    ">=": _comparison(operator.ge),
    "==": _comparison(operator.eq),
    "!=": _comparison(operator.ne),
    "&": numeric(lambda a, b: bool(a and b)),
    "|": numeric(lambda a, b: bool(a or b)),
    "!": numeric(operator.not_),
    "%in%": lambda x, among: broadcast(set(elements(among)).__contains__, x),
    "all": lambda *values: all(numbers_in(*values)),
    "any": lambda *values: any(numbers_in(*values)),
    "ifelse": partial(broadcast, lambda test, yes, no: yes if test else no),
    "switch": vectors.switch,
    # vectors and lists
    "c": vectors.combine,
    ":": vectors.sequence,
    "seq": vectors.sequence,
    "rep": vectors.repeat,
    "[": vectors.index,
    "$": vectors.field,
    "list": dict,
    "length": lambda x: len(x if isinstance(x, dict) else elements(x)),
    "rev": lambda x: vector(elements(x)[::-1]),
    "order": vectors.order,
    "sort": lambda x, decreasing=False: vectors.index(x, vectors.order(x, decreasing)),
    "unique": lambda x: vector(tuple(dict.fromkeys(elements(x)))),
    "setdiff": vectors.difference,
    "which": lambda x: vector(tuple(i for i, flag in enumerate(elements(x), 1) if flag)),
    "paste": vectors.paste,
    "paste0": partial(vectors.paste, sep=""),
    # data frames
    "data.frame": frames.data_frame,
    "na.omit": frames.complete_rows,
    "nrow": lambda x: len(x.rows),
    # summaries
    "sum": vectors.total,
    "prod": lambda *values: reduce(numbers.multiply, numbers_in(*values), 1),
    "min": lambda *values: min(numbers_in(*values), key=rational),
    "max": lambda *values: max(numbers_in(*values), key=rational),
    "mean": vectors.mean,
    "median": lambda x: vectors.quantile(x, numbers.divide(1, 2)),
    "quantile": vectors.quantile,
    "var": vectors.covariance,
    "cov": vectors.covariance,
    "sd": lambda x: numbers.sqrt(vectors.covariance(x)),
    "cor": vectors.correlation,
    # matrices
    "matrix": matrices.matrix,
    "rbind": matrices.rbind,
    "cbind": matrices.cbind,
    "t": matrices.transpose,
    "%*%": matrices.product,
    "det": lambda a: matrices.determinant(a.rows),
    "solve": matrices.solve,
    # distributions
    "dnorm": numeric(_dnorm),
    **{name: _distribution(name) for name in ("pt", "pnorm", "pf", "pchisq", *QUANTILES)},
}

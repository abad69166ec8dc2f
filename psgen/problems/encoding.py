"""Values as JSON holds them: strings, and lists and objects of strings."""

import re
from fractions import Fraction
from typing import Any

from psgen.errors import Undefined
from psgen.expressions.numbers import is_rational
from psgen.expressions.values import Matrix, Value

type Encoded = str | list[Any] | dict[str, Any]

_RATIONAL = re.compile(r"(-?(?:0|[1-9][0-9]{0,999}))(?:/([1-9][0-9]{0,999}))?")
_LOGICAL = {"TRUE": True, "FALSE": False}


def encode(value: Value) -> Encoded:
    """Exactly: `decode` gives the same value back."""
    if is_rational(value):
        return str(value).upper()  # TRUE and FALSE too
    if isinstance(value, str):
        ambiguous = value in _LOGICAL or value.startswith("'") or _RATIONAL.fullmatch(value)
        return f"'{value}" if ambiguous else value
    if isinstance(value, tuple | Matrix):
        return [encode(item) for item in (value.rows if isinstance(value, Matrix) else value)]
    if isinstance(value, dict):
        return {name: encode(item) for name, item in value.items()}
    raise Undefined("only text and rational numbers can be stored; round this one with `round()`")


def decode(encoded: Encoded) -> Value:
    if isinstance(encoded, dict):
        return {name: decode(item) for name, item in encoded.items()}
    if isinstance(encoded, list):
        items = tuple(map(decode, encoded))
        return Matrix(items) if items and type(items[0]) is tuple else items
    if number := _RATIONAL.fullmatch(encoded):
        return Fraction(int(number[1]), int(number[2])) if number[2] else int(number[1])
    return _LOGICAL.get(encoded, encoded.removeprefix("'"))

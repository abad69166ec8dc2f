"""Whether a typed formula only copies the expression that the question shows."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from psgen.expressions.numbers import negate, sign
from psgen.expressions.tree import Call, Constant, Name, Tree
from psgen.expressions.values import is_number


class _Shape(NamedTuple):
    """A formula with its order and brackets forgotten.

    Each part has a role (a term's sign, a factor's power of ±1, an argument's place) and a count.
    """

    head: str | Constant | Name
    parts: frozenset[tuple[tuple[int, _Shape], int]] = frozenset()


_Parts = Counter[tuple[int, _Shape]]
_ZERO, _ONE = _Shape("+"), _Shape("*")


def repeats(typed: Tree, shown: Tree) -> bool:
    """Whether `typed` is or contains `shown`, up to order, brackets, `*1` and `+0`."""
    target, whole = _unsigned(_shape(shown))[1], _shape(typed)
    if not target.parts:  # a lone name or number is in many an honest answer
        return whole == _shape(shown)
    wanted = [_parts(target)]
    if target.head == "+":
        wanted.append(_flipped(wanted[0]))
    return any(
        shape.head == target.head and any(parts <= _parts(shape) for parts in wanted)
        for shape in _within(whole)
    )


def _shape(tree: Tree) -> _Shape:
    match tree:
        case Constant(0):
            return _ZERO
        case Constant(1):
            return _ONE
        case Constant(value) if is_number(value) and sign(value) < 0:  # type: ignore[arg-type]
            return _negative(_shape(Constant(negate(value))))
        case Constant() | Name():
            return _Shape(tree)
        case Call("neg", (a,)):
            return _negative(_shape(a))
        case Call("^", (a, Constant(1))):
            return _shape(a)
        case Call("+" | "-" as operator, (a, b)):
            left, right = _as("+", _shape(a)), _as("+", _shape(b))
            return _joined("+", left + (right if operator == "+" else _flipped(right)))
        case Call("*" | "/" as operator, (a, b)):
            (sign_a, first), (sign_b, second) = _unsigned(_shape(a)), _unsigned(_shape(b))
            left, right = _as("*", first), _as("*", second)
            product = _joined("*", left + (right if operator == "*" else _flipped(right)))
            return product if sign_a == sign_b else _negative(product)
    return _Shape(tree.function, frozenset(Counter(enumerate(map(_shape, tree.arguments))).items()))


def _parts(shape: _Shape) -> _Parts:
    return Counter(dict(shape.parts))


def _as(head: str, shape: _Shape) -> _Parts:
    """The terms of a shape taken as a sum, or its factors taken as a product."""
    return _parts(shape) if shape.head == head else Counter([(1, shape)])


def _joined(head: str, parts: _Parts) -> _Shape:
    match list(parts.elements()):
        case [(1, only)]:
            return only
    return _Shape(head, frozenset(parts.items()))


def _flipped(parts: _Parts) -> _Parts:
    return Counter({(-role, shape): count for (role, shape), count in parts.items()})


def _negative(shape: _Shape) -> _Shape:
    return _joined("+", _flipped(_as("+", shape)))


def _unsigned(shape: _Shape) -> tuple[int, _Shape]:
    """The sign and the rest of a lone term."""
    terms = list(_as("+", shape).elements())
    return terms[0] if len(terms) == 1 else (1, shape)


def _within(shape: _Shape) -> Iterator[_Shape]:
    yield shape
    for (_, part), _ in shape.parts:
        yield from _within(part)

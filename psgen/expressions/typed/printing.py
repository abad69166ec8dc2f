"""A tree as plain text that reads back to the same value."""

from decimal import Decimal

from psgen.expressions.display import decimal_places, fixed
from psgen.expressions.numbers import PI, Surd, negate, sign
from psgen.expressions.tree import Call, Constant, Name, Tree, call
from psgen.expressions.values import Value

_SUM, _PRODUCT, _POWER, _ATOM = range(4)  # how tightly a piece of text holds together
# Each operator's text and tightness, then the least tightness of its left and right sides.
_OPERATORS = {
    "+": (" + ", _SUM, _SUM, _SUM),
    "-": (" - ", _SUM, _SUM, _PRODUCT),
    "*": ("*", _PRODUCT, _PRODUCT, _PRODUCT),
    "/": ("/", _PRODUCT, _PRODUCT, _POWER),
    "^": ("^", _POWER, _ATOM, _ATOM),
}
_MOST_PLACES = 20


def formula_text(tree: Tree) -> str:
    return _written(tree)[0]


def _written(tree: Tree) -> tuple[str, int]:
    match tree:
        case Constant():
            return _number(tree.value)
        case Name():
            return tree.name, _ATOM
    function, arguments = tree.function, tree.arguments
    if function in _OPERATORS and len(arguments) == 2:
        return _operation(function, *arguments)
    if function == "neg":
        return "-" + _operand(arguments[0], _PRODUCT), _PRODUCT
    if function == "log" and len(arguments) == 2:
        return _written(call("/", call("log", arguments[0]), call("log", arguments[1])))
    return f"{function}({', '.join(map(formula_text, arguments))})", _ATOM


def _operation(operator: str, a: Tree, b: Tree) -> tuple[str, int]:
    symbol, tightness, left, right = _OPERATORS[operator]
    before, after = _operand(a, left, leads=True), _operand(b, right, leads=operator == "+")
    if operator == "+" and after[0] == "-":
        symbol, after = " - ", after[1:]
    if operator == "*" and before in ("1", "-1") and after[0].isalpha():
        return before[:-1] + after, tightness
    if operator == "*" and _ends_in_division(a):
        before = f"({before})"  # 1/2*x is easily misread
    return before + symbol + after, tightness


def _ends_in_division(tree: Tree) -> bool:
    match tree:
        case Call("neg", (inner,)):
            return _ends_in_division(inner)
    return isinstance(tree, Call) and tree.function == "/"


def _operand(tree: Tree, least: int, leads: bool = False) -> str:
    text, tightness = _written(tree)
    return f"({text})" if tightness < least or (text[0] == "-" and not leads) else text


def _number(x: Value) -> tuple[str, int]:
    if type(x) is int and x >= 0:
        return str(x), _ATOM
    if sign(x) < 0:
        return _written(call("neg", Constant(negate(x))))
    if isinstance(x, Surd):
        return _written(call("sqrt", Constant(x.signed_square)))
    if isinstance(x, Decimal):
        digits, _, exponent = str(x).partition("E")
        if exponent:
            return f"{digits}*10^({int(exponent)})", _PRODUCT
        return "pi" if x == PI else digits, _ATOM
    if (places := decimal_places(x, _MOST_PLACES)) is not None:
        return fixed(x, places), _ATOM
    return f"{x.numerator}/{x.denominator}", _PRODUCT

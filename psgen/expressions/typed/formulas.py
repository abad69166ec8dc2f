"""A typed formula, and the value of typed arithmetic."""

from collections.abc import Sequence
from decimal import Decimal

from psgen.errors import Undefined, Unreadable
from psgen.expressions.evaluate import evaluate
from psgen.expressions.numbers import MAX_BITS, Number, Surd, bits
from psgen.expressions.tree import Call, Constant, Name, Tree, call
from psgen.expressions.typed.names import Vocabulary, vocabulary
from psgen.expressions.typed.notation import plain
from psgen.expressions.typed.numerals import with_points
from psgen.expressions.typed.splitting import EQUALS, is_label, split

MAX_MAGNITUDE = 1200  # the power of ten of an inexact value; `MAX_BITS` bounds an exact one


def read_formula(text: str, variables: Sequence[str]) -> Tree:
    """The tree of a formula in these variables. A label such as `E[Y] =` is dropped."""
    names = vocabulary(tuple(variables))
    *labels, formula = split(EQUALS, plain(text))
    if not all(_only_names_it(label, names) for label in labels):
        raise Unreadable("Type one expression, with no equals sign.")
    tree = tree_of(with_points(formula)[-1], names)
    if _check_numbers(tree):
        value_of(tree)
    return tree


def tree_of(text: str, names: Vocabulary) -> Tree:
    from psgen.expressions.typed.grammar import parse  # plain numbers never need Lark

    return parse(text, names)


def value_of(tree: Tree) -> Number:
    """The value of a tree that holds no names."""
    try:
        value: Number = evaluate(tree, {})
    except ArithmeticError as error:
        cause = error if isinstance(error, Undefined) else "it is too large to compute"
        raise Unreadable(f"The answer has no value: {cause}.") from None
    if isinstance(value, Decimal):
        fits = abs(value.adjusted()) <= MAX_MAGNITUDE
    else:
        fits = bits(value.signed_square if isinstance(value, Surd) else value) <= MAX_BITS
    if not fits:
        raise Unreadable("The answer has too many digits to compute.")
    return value


def _only_names_it(side: str, names: Vocabulary) -> bool:
    """Whether a left side is a label, and so not a formula that the student also offers."""
    try:
        return isinstance(tree_of(side, names), Name)
    except Unreadable:
        return is_label(side)


def _check_numbers(tree: Tree) -> bool:
    """Whether the tree is free of names. Refuses the likes of x + 9^9^9 and x/0 on the way."""
    if not isinstance(tree, Call):
        return isinstance(tree, Constant)
    numeric = [_check_numbers(argument) for argument in tree.arguments]
    if all(numeric):
        return True
    if tree.function == "/" and numeric[1]:
        value_of(call("/", Constant(1), tree.arguments[1]))
    for argument, is_numeric in zip(tree.arguments, numeric, strict=True):
        if is_numeric and isinstance(argument, Call):
            value_of(argument)
    return False

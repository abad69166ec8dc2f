"""No system here compares formulas, so a formula is asked as a choice."""

from collections.abc import Iterator
from random import Random

from psgen.expressions.equivalence import same_value
from psgen.expressions.tree import Call, Constant, Tree, call
from psgen.problems.telltales import telltales
from psgen.problems.variant import Asked, Variant

FEWEST_OPTIONS = 4
MOST_OPTIONS = 8
_TRIES = 40


def formula_options(variant: Variant, asked: Asked, random: Random) -> list[tuple[Tree, str]]:
    """The key first; then known mistakes, with their feedback; then slips made up to fill in.

    Each has a value, and no two have the same one.
    """
    options: list[tuple[Tree, str]] = [(asked.key, "")]

    def offer(tree: Tree, feedback: str = "") -> None:
        names = asked.variables
        if same_value(tree, tree, names) and not any(
            same_value(tree, t, names) for t, _ in options
        ):
            options.append((tree, feedback))

    for mistake, wrong in telltales(variant, asked, first_hand=False):
        if len(options) < MOST_OPTIONS:
            tree = wrong if isinstance(wrong, Tree) else Constant(wrong)
            offer(tree, variant.text(mistake.message))
    for _ in range(_TRIES):
        # Slips on slips too, or the key would be the one that all the others resemble.
        if len(options) < FEWEST_OPTIONS and (slips := list(_slips(random.choice(options)[0]))):
            offer(random.choice(slips))
    for whole in range(1, _TRIES):
        if len(options) < FEWEST_OPTIONS:
            offer(call("*", Constant(whole + 1), asked.key))
        if len(options) < FEWEST_OPTIONS:
            offer(call("+", asked.key, Constant(whole)))
    return options


def _slips(tree: Tree) -> Iterator[Tree]:
    """The tree with one thing wrong: a sign, a factor or a power lost, a quotient upside down."""
    match tree:
        case Call("+" | "-" as sign, (a, b)):
            yield call("-" if sign == "+" else "+", a, b)
        case Call("*", (a, b)):
            yield from (a, b)
        case Call("/", (a, b)):
            yield b if a == Constant(1) else call("/", b, a)
        case Call("^" | "neg" | "sqrt", (a, *_)):
            yield a
    if isinstance(tree, Call):
        for i, argument in enumerate(tree.arguments):
            for slip in _slips(argument):
                arguments = (*tree.arguments[:i], slip, *tree.arguments[i + 1 :])
                yield Call(tree.function, arguments, tree.labels)

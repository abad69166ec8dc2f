"""Marks a formula by its value."""

from collections.abc import Iterator

from psgen.errors import Unreadable
from psgen.expressions.equivalence import repeats, same_value
from psgen.expressions.tree import Call, Name, Tree, call, names_in, rewrite, walk
from psgen.expressions.typed import formula_text, read_formula
from psgen.expressions.values import Formula
from psgen.marking import feedback
from psgen.marking.marks import Typed, Verdict
from psgen.problems.alternatives import ways
from psgen.problems.spreads import Spread
from psgen.problems.telltales import label, telltales
from psgen.problems.variant import Asked, Variant, last_line


def mark_formula(
    variant: Variant, asked: Asked, typed: Typed, own: dict[str, Spread] | None = None
) -> Verdict:
    """`own` holds the earlier answers that may be followed; this one joins them if it is wrong."""
    if not isinstance(typed, str):
        raise Unreadable("Give one formula here, not a list.")
    tree, own = _read(variant, asked, typed), {} if own is None else own
    read_as = formula_text(tree)
    if same_value(tree, asked.key, asked.variables):
        if any(repeats(tree, e) and not repeats(asked.key, e) for e in _shown(variant, asked)):
            advice = "This repeats the question. Work it into the form asked."
            return Verdict("wrong", advice, read_as)
        return Verdict("correct", read_as=read_as)
    followed = _followed(variant, asked, tree, own)
    if len(names_in(tree)) > 1:  # a number or a lone name would make later parts trivial
        own[asked.name] = (Formula(tree),)
    if followed:
        return Verdict("follow-through", feedback.follows(variant, followed), read_as)
    for mistake, wrong in telltales(variant, asked, first_hand=False):
        if same_value(tree, wrong, asked.variables):
            message = variant.text(mistake.message)
            return Verdict("mistake", message, read_as, mistake=label(message))
    if any(same_value(each, asked.key, asked.variables) for each in _with_more_below(tree)):
        advice = "Only the first factor after a slash is divided by. Bracket a longer denominator."
        return Verdict("wrong", advice, read_as, review="it is right but for a pair of brackets")
    advice = "This is not right. Put small numbers into each line of your working to find the slip."
    return Verdict("wrong", advice, read_as)


def _read(variant: Variant, asked: Asked, typed: str) -> Tree:
    """A variable `x` that is printed as xᵢ may be typed with its subscript or without."""
    bare: dict[Tree, Tree] = {
        Name(f"{name}_i"): Name(name)
        for name in asked.variables
        if variant.symbol(name) == f"{name}_i"
    }
    subscripted = [name for tree in bare for name in names_in(tree)]
    return rewrite(read_formula(typed, [*asked.variables, *subscripted]), bare.get)


def _followed(
    variant: Variant, asked: Asked, tree: Tree, own: dict[str, Spread]
) -> tuple[str, ...]:
    """The earlier parts from which the formula follows; empty if none."""
    behind = variant.problem.graph.upstream((asked.name,))
    pins = {name: spread for name, spread in own.items() if name in behind}
    results = [way.result for way in ways(variant, asked.name, pins) if way.result] if pins else []
    follows = any(same_value(tree, last_line(value), asked.variables) for value in results)
    return tuple(pins) if follows else ()


def _with_more_below(tree: Tree) -> Iterator[Tree]:
    """The formula with one a/b·c read as a/(bc), as `Q/2σ²` is on paper."""
    for node in walk(tree):
        match node:
            case Call("*", (Call("/", (top, bottom)), factor)):
                regrouped: dict[Tree, Tree] = {node: call("/", top, call("*", bottom, factor))}
                yield rewrite(tree, regrouped.get)


def _shown(variant: Variant, asked: Asked) -> list[Tree]:
    """The question's own expressions: those that its text prints from a `quote()`."""
    holes = (*variant.problem.body.holes, *asked.part.text.holes)
    values = (hole.run(variant.values) for hole in holes)
    trees = (last_line(value) for value in values if isinstance(value, Formula))
    return [tree for tree in trees if isinstance(tree, Call)]

"""Marks a formula by its value."""

from psgen.errors import Unreadable
from psgen.expressions.equivalence import repeats, same_value
from psgen.expressions.tree import Call, Tree
from psgen.expressions.typed import formula_text, read_formula
from psgen.expressions.values import Formula
from psgen.marking.marks import Typed, Verdict
from psgen.problems.telltales import label, telltales
from psgen.problems.variant import Asked, Variant


def mark_formula(variant: Variant, asked: Asked, typed: Typed) -> Verdict:
    if not isinstance(typed, str):
        raise Unreadable("Give one formula here, not a list.")
    tree = read_formula(typed, asked.variables)
    read_as = formula_text(tree)
    if same_value(tree, asked.key, asked.variables):
        if any(
            repeats(tree, each) and not repeats(asked.key, each) for each in _shown(variant, asked)
        ):
            return Verdict(
                "wrong", "This repeats the question. Work it into the form asked.", read_as
            )
        return Verdict("correct", read_as=read_as)
    for mistake, wrong in telltales(variant, asked):
        if same_value(tree, wrong, asked.variables):
            message = variant.text(mistake.message)
            return Verdict("mistake", message, read_as, mistake=label(message))
    advice = "This is not right. Put small numbers into each line of your working to find the slip."
    return Verdict("wrong", advice, read_as)


def _shown(variant: Variant, asked: Asked) -> list[Tree]:
    """The question's own expressions: those that its text prints from a `quote()`."""
    holes = (*variant.problem.body.holes, *asked.part.text.holes)
    values = (hole.run(variant.values) for hole in holes)
    return [v.tree for v in values if isinstance(v, Formula) and isinstance(v.tree, Call)]

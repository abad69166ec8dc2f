"""The sentences that tell a student what to do next, in Markdown. None gives the key away."""

import re
from collections.abc import Iterable
from decimal import Decimal
from string import ascii_lowercase

from psgen.expressions.values import elements
from psgen.marking.claims import Claim
from psgen.problems.spreads import meets
from psgen.problems.variant import Asked, Variant

_CLOSE = Decimal("0.02")


def literal(text: str) -> str:
    """Plain text as Markdown that shows just that text."""
    return re.sub(r"([\\`*_\[\]<>$&|~#!])", r"\\\1", " ".join(text.split()))


def quoted(message: str) -> str:
    """A reader's message, in which a student's own text may stand between backticks."""
    return literal(re.sub(r"`([^`]*)`", r"“\1”", message))


def parts_named(variant: Variant, names: Iterable[str]) -> str:
    order = [part.name for part in variant.problem.parts]
    return " and ".join(f"({ascii_lowercase[order.index(name)]})" for name in names)


def follows(variant: Variant, names: Iterable[str]) -> str:
    return f"This follows from your work in {parts_named(variant, names)}, so you lose no more."


def too_few_places(asked: Asked) -> str:
    return f"This is rounded too far. Give at least {asked.precision}, or the exact value."


def strayed() -> str:
    return (
        "The method is right, but rounding on the way moved the result too far. Keep more digits."
    )


def what_to_check(variant: Variant, asked: Asked, claim: Claim) -> str:
    """For a number that no known mistake explains."""
    key, window = variant.reals[asked.name], claim.within_a_unit()
    if meets((tuple(-end for end in reversed(elements(key))),), window):
        return "The size is right, but the sign is not."
    for other in variant.asked:
        if other.kind == asked.kind and meets((variant.reals[other.name],), window):
            return "This is not what the part asks for. Check that each answer is in its own box."
    pairs = zip(elements(claim.value), elements(key), strict=True)
    if all(abs(typed - right) <= _CLOSE * abs(right) for typed, right in pairs):
        return "This is close, but not right. Check the arithmetic, and round only at the end."
    from psgen.problems.calculation import Calculation  # a right answer needs no typesetting

    route = variant.problem.graph.definitions[asked.name].routes[0]
    if asked.name not in variant.problem.graph.roots and (
        formula := Calculation(variant, asked.name, route).formula()
    ):
        return f"This is not right. Check each value that goes into ${formula}$."
    return "This is not right. Work through the steps again."

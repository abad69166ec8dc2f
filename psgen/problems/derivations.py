"""Formulas and derivations in a worked solution."""

from collections.abc import Iterator

from psgen.expressions.numerals import Numerals
from psgen.expressions.tex import Typesetter
from psgen.expressions.values import Formula
from psgen.problems.content import Step
from psgen.problems.variant import Variant, lines_of


def derived(variant: Variant, name: str, formula: Formula, shown: bool) -> Iterator[Step]:
    """A derivation line by line, each after its reason; or a formula that is asked for.

    A line with no reason of its own continues the one before it.
    """
    typeset = Typesetter(variant.symbol, Numerals(6))
    (_, first), *rest = lines_of(formula)
    if not rest and shown:
        yield Step((), (f"{variant.symbol(name)} = {typeset(first)}",), name)
    steps: list[tuple[str, list[str]]] = []
    for reason, line in rest:
        if reason or not steps:
            steps.append((reason, [typeset(first)]))
        steps[-1][1].append(typeset(line))
    for reason, sides in steps:
        yield Step((reason,) if reason else (), (" = ".join(sides),), name)

"""Formulas and derivations in a worked solution."""

from collections.abc import Iterator

from psgen.expressions.numerals import Numerals
from psgen.expressions.tex import Typesetter
from psgen.expressions.tree import Call
from psgen.expressions.values import Formula
from psgen.problems.content import Step
from psgen.problems.variant import Variant


def derived(variant: Variant, name: str, formula: Formula, shown: bool) -> Iterator[Step]:
    """A derivation line by line, each after its reason; or a formula that is asked for."""
    typeset, tree = Typesetter(variant.symbol, Numerals(6)), formula.tree
    if isinstance(tree, Call) and tree.function == "derive":
        (_, first), *lines = tree.labelled()
        for number, (reason, line) in enumerate(lines):
            start = typeset(first) if number == 0 else "{}"
            yield Step((reason,) if reason else (), (f"{start} = {typeset(line)}",), name)
    elif shown:
        yield Step((), (f"{variant.symbol(name)} = {typeset(tree)}",), name)

from contextlib import suppress
from random import Random

import pytest

from psgen.errors import Unreadable
from psgen.expressions import typed
from psgen.expressions.equivalence import repeats, same_value
from psgen.expressions.tree import Name

PIECES = [
    *"0123456789" * 3,
    *"+-*/^.,;:=<>()[]{}|%_'$\\±−×·√²⁻₁½Σβπσe≈∈\u0302\u0304\u200b\ud800\x00٣①⅟ xy    ",
    *(r"\frac", r"\sqrt", r"\hat", r"\sum", r"\left(", r"\text{", "ln", "exp(", "e-", "1e400"),
    *("^999", " to ", " and ", "between ", " kg", "b1", "Apr", "000", "p", "CI"),
]
VARIABLES = ["x", "y", "b1", "sum_xx", "sigma2"]


def mark_formula(text):
    tree = typed.read_formula(text, VARIABLES)
    assert typed.formula_text(tree)
    assert repeats(tree, tree)
    same_value(tree, Name("x"), VARIABLES)


READERS = [
    typed.read_number,
    typed.read_interval,
    typed.read_bracket,
    lambda text: typed.read_letters(text, 5),
    mark_formula,
]


@pytest.mark.parametrize("seed", range(4))
def test_readers_raise_only_unreadable(seed):
    random = Random(seed)
    for _ in range(600):
        text = "".join(random.choices(PIECES, k=random.randint(1, 9)))
        if random.random() < 0.05:
            text = (text * 500)[:499] + "1"
        for read in READERS:
            with suppress(Unreadable):
                read(text)

"""Names that only help with marking must stay out of the keys."""

import re

import pytest

from psgen.problems.draw import draw
from psgen.problems.working import solution_of
from psgen.quiz.bank import Bank

BANK = Bank()
METHODS = ("cramer", "substitution", "elimination", "inverse", "centred")


@pytest.mark.parametrize("id", BANK.ids())
def test_no_name_is_printed_as_bare_words(id):
    problem = BANK.load(id)
    working = repr(solution_of(draw(problem, 1), METHODS))
    printed = set(re.findall(r"\\(?:text|mathrm)\{([a-z ]+)\}", working))
    unnamed = problem.graph.definitions.keys() - problem.graph.symbols.keys()
    assert printed & {name.replace("_", " ") for name in unnamed} == set()

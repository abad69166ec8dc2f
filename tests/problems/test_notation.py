import re

import pytest

from psgen.errors import InputError
from psgen.problems.draw import draw
from psgen.problems.notation import translator
from psgen.problems.outline import TITLES
from psgen.problems.statement import question_of
from psgen.problems.working import solution_of
from psgen.quiz.bank import Bank

OTHER = {"rss": "SSE", "fss": "SSR", "tss": "SST", "estimate": "b", "residual": "e", "sigma": "s"}
USUAL = re.compile(r"[RFT]SS|\\hat ?\{?\\+(beta|sigma)|(?<![A-Za-z\\])r_[ik\d{]")
BANK = Bank(notation=OTHER)


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        (r"\hat\beta_1 = \hat{\beta}_0", "b_1 = b_0"),
        (r"\times\hat\sigma^2", r"\times s^2"),
        (r"\mathrm{RSS} + FSS = TSS", r"\mathrm{SSE} + SSR = SST"),
        (r"\sum x_i r_i", r"\sum x_i e_i"),
        (r"\beta_1, \sigma, r, \operatorname{var}_i", r"\beta_1, \sigma, r, \operatorname{var}_i"),
    ],
)
def test_renaming(usual, other):
    assert translator(OTHER)(usual) == other


@pytest.mark.parametrize(("notation", "fix"), [({"rs": "SSE"}, "rss"), ({"rss": "S$"}, "letters")])
def test_a_bad_notation_is_refused(notation, fix):
    with pytest.raises(InputError, match=fix):
        translator(notation)


def test_a_column_of_data_keeps_its_name(problem_from):
    code = 'd <- read.csv("d.csv")\na <- sum(d$TSS) + sum(d[, c("TSS")])'
    problem = problem_from(code, files={"d.csv": "flow,TSS\n1,2\n3,4\n"}, notation=OTHER)
    assert draw(problem, 1).values["a"] == 12


@pytest.mark.parametrize(
    "id", [id for id in BANK.ids() if id.startswith(("slr/", "inference/", "multiple/", "data/"))]
)
def test_it_holds_in_the_question_the_key_and_the_feedback(id):
    variant = draw(BANK.load(id), 1)
    shown = [question_of(variant), solution_of(variant, tuple(TITLES))]
    shown += [variant.fill(text) for text in variant.problem.templates()]
    assert USUAL.findall(repr(shown)) == []

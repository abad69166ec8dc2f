"""Careful work is found even where there are too many mixtures of roundings to try."""

import pytest

from psgen.marking.question import mark_question
from psgen.problems.variant import Variant
from psgen.quiz.bank import Bank

SUMS = {"n": 9, "sum_x": 83, "sum_y": 672, "sum_xx": 855, "sum_yy": 58998, "sum_xy": 6962}
# From x̄ = 9.222 and ȳ = 74.667, by Σxy − n x̄ ȳ. The key to RSS is 2292.923.
CENTRED = {"Sxx": "89.592", "Sxy": "764.788", "Syy": "8821.552"}


@pytest.mark.parametrize(("rss", "status"), [("2293.060", "correct"), ("2330.000", "wrong")])
def test_means_kept_to_three_places(rss, status):
    variant = Variant(Bank().load("slr/fit-from-sums"), SUMS, {})
    marks = mark_question(variant, {**CENTRED, "rss": rss})
    assert [mark.status for mark in marks[:4]] == ["correct"] * 3 + [status]

"""One row for each rule of marking. Add a row for each disputed mark."""

from fractions import Fraction

import pytest

from psgen.marking.marks import Rules
from psgen.marking.question import mark_question
from psgen.problems.own_numbers import with_numbers
from psgen.problems.statement import question_of
from psgen.quiz.bank import Bank

BANK = Bank()
SUMS = {"n": "10", "sum_x": "2", "sum_y": "15", "sum_xx": "180", "sum_xy": "98"}
LINE = with_numbers(BANK.load("slr/coefficients-from-sums"), SUMS)
FIT = with_numbers(BANK.load("slr/fit-from-sums"), SUMS | {"sum_yy": "121"})
TEST = with_numbers(BANK.load("inference/slope-test"), SUMS | {"sum_yy": "121"})
AT_3 = with_numbers(
    BANK.load("inference/mean-and-prediction-intervals"), SUMS | {"sum_yy": "121", "x0": "3"}
)


def marked(variant, answers, rules=None):
    return {mark.name: mark for mark in mark_question(variant, answers, rules)}


# The keys: b1 0.52895, b0 1.39421; Sxx 179.6, Sxy 95, Syy 98.5, RSS 48.249, σ̂² 6.031, R² 0.510;
# se 0.18325, t 2.88648, p 0.0203; at 3, ŷ 2.981, CI (0.834, 5.128), PI (−3.075, 9.037).
@pytest.mark.parametrize(
    ("variant", "answers", "expected"),
    [
        (LINE, {"b1": "52.9%", "b0": "1 177/449"}, "correct correct"),
        (LINE, {"b1": "0.529", "b0": "1.39"}, "correct imprecise"),
        (LINE, {"b1": "0.52999"}, "wrong"),
        (LINE, {"b1": "0.530", "b0": "1.4"}, "imprecise imprecise"),
        (LINE, {"b1": "475/898 ≈ 0.53"}, "correct"),
        (LINE, {"b1": "0.9 = 475/898"}, "wrong"),
        (LINE, {"b1": "0.75", "b0": "1.35"}, "wrong follow-through"),
        (LINE, {"b1": "0.75", "b0": "1.353"}, "wrong wrong"),
        (LINE, {"b1": "0.75", "b0": "1.65"}, "wrong mistake"),
        (LINE, {"b1": "0.04", "b0": "1.492"}, "wrong wrong"),
        (LINE, {"b1": "950/1596", "b0": "2504/1596"}, "wrong follow-through"),
        (LINE, {"b1": "950/1804", "b0": "2504/1804"}, "mistake follow-through"),
        (LINE, {"b1": "0.529", "b0": "1604/1796"}, "correct mistake"),
        (LINE, {"b1": ("0.529", "1")}, "unreadable"),
        (FIT, {"Sxx": "176", "rss": "47.222", "sigma2": "5.903"}, "mistake follow-through follow-through"),
        (FIT, {"Sxx": "150", "rss": "48.249", "sigma2": "5.4"}, "wrong correct wrong"),
        (FIT, {"rss": "-40", "sigma2": "-5"}, "wrong wrong"),
        (FIT, {"Syy": "20", "rss": "-30.251"}, "wrong wrong"),
        (FIT, {"sigma2": "4.825", "r_squared": "0.714"}, "mistake mistake"),
        (FIT, {"sigma2": "2.456", "r_squared": "51.0%"}, "mistake correct"),
        (TEST, {"se_b1": "0.183", "t": "2.891", "p": "0.020"}, "correct correct correct"),
        (TEST, {"p": "0.02 < p < 0.05"}, "correct"),
        (TEST, {"p": "p < 0.05"}, "wrong"),
        (TEST, {"p": "< 0.001"}, "wrong"),
        (TEST, {"p": "0.010"}, "mistake"),
        (TEST, {"t": "1.5", "p": "0.1 < p < 0.2", "decision": "Do not reject $H_0$: the data are consistent"}, "wrong follow-through follow-through"),
        (TEST, {"t": "2.886", "p": "0.020", "decision": "Do not reject $H_0$: the data are consistent"}, "correct correct mistake"),
        (TEST, {"decision": "reject $H_0$: there is"}, "correct"),
        (TEST, {"decision": "reject"}, "unreadable"),
        (TEST, {"decision": "A, B"}, "unreadable"),
        (AT_3, {"mean_interval": "2.981 ± 2.147", "prediction_interval": ("9.037", "-3.075")}, "correct correct"),
        (AT_3, {"mean_interval": "(0.83, 5.13)"}, "imprecise"),
        (AT_3, {"mean_interval": "(0.834, 6)"}, "wrong"),
        (AT_3, {"mean_interval": ("0.834", "")}, "unreadable"),
        (AT_3, {"mean_interval": "(-3.075, 9.037)", "prediction_interval": "(0.834, 5.128)"}, "mistake mistake"),
        (AT_3, {"y0": "4", "mean_interval": "(1.853, 6.147)"}, "wrong follow-through"),
    ],
)  # fmt: skip
def test_status(variant, answers, expected):
    marks = marked(variant, answers)
    assert [marks[name].status for name in answers] == expected.split()


def test_credit_is_the_quiz_s_to_set():
    answers = {"b1": "0.53", "b0": "1.394"}
    assert [m.marks for m in marked(LINE, answers).values()] == [1, 2]
    rules = Rules({"imprecise": Fraction(1, 4)})
    assert [m.marks for m in marked(LINE, answers, rules).values()] == [Fraction(1, 2), 2]


def test_a_quiz_can_require_finished_numbers():
    marks = marked(
        LINE, {"b1": "(980-30)/(1800-4)", "b0": "(2700-196)/1796 = 1.394"}, Rules(finished=True)
    )
    assert [mark.status for mark in marks.values()] == ["unreadable", "correct"]


def test_follow_through_alone_is_listed_for_review():
    assert marked(LINE, {"b1": "0.75", "b0": "1.35"})["b0"].verdict.review
    assert not marked(FIT, {"Sxy": "95", "rss": "40", "sigma2": "5"})["sigma2"].verdict.review


def test_feedback_shows_the_reading_and_never_the_key():
    for typed in ("2 1/5", "0.53", "-0.529", "98/180", "0.535"):
        feedback = marked(LINE, {"b1": typed})["b1"].verdict.feedback
        assert feedback.startswith("Read as ")
        assert "475" not in feedback
        assert "0.529" not in feedback.partition(". ")[2]


def test_the_sheet_states_the_precision_that_is_applied():
    tiny = with_numbers(
        LINE.problem, {"n": "4", "sum_x": "0", "sum_y": "8", "sum_xx": "70000", "sum_xy": "4"}
    )
    slope, intercept = question_of(tiny).parts
    assert "3 significant figures" in slope.instruction
    assert "3 decimal places" in intercept.instruction
    statuses = [marked(tiny, {"b1": t})["b1"].status for t in ("0.0000571", "0.000057", "0.0001")]
    assert statuses == ["correct", "imprecise", "wrong"]

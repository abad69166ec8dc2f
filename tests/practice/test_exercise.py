import re

import pytest

from psgen.expressions.numbers import real
from psgen.marking.question import mark_question
from psgen.practice.exercise import NO_MORE_HINTS, Exercise
from psgen.practice.reading import preview
from psgen.problems.answers import answer_of, typed_key
from psgen.problems.draw import draw
from psgen.quiz.bank import Bank
from psgen.render.markup import Typesetter


def statuses(marks):
    return [(mark.name, mark.status) for mark in marks]


def all_hints(exercise, part, method=""):
    return list(iter(lambda: exercise.hint(part, method), NO_MORE_HINTS))


def test_answers_given_one_at_a_time_get_the_marks_of_a_whole_question(line):
    marks = [line.answer("b1", "898/475")[0], line.answer("b0", "1.122")[0]]
    assert statuses(marks) == [("b1", "mistake"), ("b0", "follow-through")]
    whole = mark_question(line.variant, {"b1": "898/475", "b0": "1.122"})
    assert [m.verdict.feedback for m in marks] == [m.verdict.feedback for m in whole]


def test_mending_an_answer_marks_again_what_followed_from_it(line):
    line.answer("b1", "0.6")
    line.answer("b0", "1.38")
    assert statuses(line.answer("b1", "0.529")) == [("b1", "correct"), ("b0", "wrong")]


def test_only_a_first_readable_try_counts_as_unaided(line):
    line.answer("b1", "2/")
    line.answer("b1", "0.529")
    line.answer("b0", "7")
    line.answer("b0", "1.394")
    assert line.unaided == {"b1": True, "b0": False}


def test_a_slip_of_the_keyboard_does_not_lose_follow_through(line):
    line.answer("b1", "0.6")
    line.answer("b1", "hitn")
    assert line.answer("b0", "1.38")[0].status == "follow-through"


def test_hints_go_one_step_at_a_time_by_the_method_chosen(line):
    steps = [re.search(r"\$\$(.*?) =", hint)[1] for hint in all_hints(line, "b1", "centred")]
    assert steps == ["S_{xy}", "S_{xx}", r"\hat\beta_1"]
    assert "determinant" in " ".join(all_hints(line, "b1", "cramer"))
    assert line.unaided == {"b1": False}


def test_a_hint_has_the_commands_but_not_their_printout(bank):
    hint = Exercise(draw(bank.load("data/cats"), 1)).hint("b0")
    assert "lm(" in hint and "(Intercept)" not in hint


def test_hints_pass_over_steps_that_are_known_to_be_right(line, slope_test):
    line.review("b1", {"Sxy": "95"}, "centred")
    assert "S_{xx} =" in line.hint("b1", "centred")
    slope_test.answer("se_b1", "0.183")
    assert r"\hat\beta_1 =" in slope_test.hint("t")


@pytest.mark.parametrize(
    ("method", "values", "off", "words"),
    [
        ("cramer", {"D": "1804", "D1": "1"}, "D", "added the products"),
        ("cramer", {"D": "1796", "D1": "1010"}, "D1", "added the products"),
        ("cramer", {"D1": "951"}, "D1", "close"),
        ("cramer", {"D": "17/"}, "D", "cannot be read"),
        ("cramer", {"D": "1800-4", "D1": "950"}, "", "all right"),
        ("cramer", {"D": "1796"}, "", r"Look next at $\Delta_1$"),
        ("centred", {"Sxy": "95", "Sxx": "180"}, "Sxx", "raw sum of squares"),
        ("inverse", {"beta.det0": "1804"}, "beta.det0", r"\det A"),
        ("inverse", {"beta.det0": "1796"}, "", "all right"),
    ],
)
def test_the_first_value_that_is_off_is_named(line, method, values, off, words):
    review = line.review("b1", values, method)
    assert review.off == off
    assert words in review.message


@pytest.mark.parametrize(
    ("values", "off"),
    [
        ({"rss": "48.249", "sigma2": "6.031", "sigma": "2.456"}, ""),
        ({"rss": "48.245"}, ""),  # 98.5 - 0.529 * 95, from a rounded slope
        ({"rss": "48.249", "sigma2": "4.825", "sigma": "2.197"}, "sigma2"),
        ({"sigma": "2.5"}, "sigma"),
    ],
)
def test_working_is_rounded_as_fairly_as_answers(slope_test, values, off):
    assert slope_test.review("se_b1", values).off == off


def test_the_means_can_be_checked_after_any_method(line):
    assert line.review("b0", {"xbar": "0.2", "ybar": "15"}, "substitution").off == "ybar"


def test_a_system_s_determinants_can_be_checked(exercise_on):
    system = exercise_on("algebra/system-2x2", A="2,1;1,3", b="4,7")
    names = [each.name for each in system.checkpoints("y", "cramer")]
    assert system.review("y", dict(zip(names, ["5", "10"], strict=True)), "cramer").off == ""
    assert system.review("y", dict(zip(names, ["5", "5"], strict=True)), "cramer").off == names[1]


def test_the_solution_is_by_the_method_chosen(line):
    assert [each.title for each in line.solution("elimination").sections] == ["By elimination"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("0,529", "Read as 0.529"),
        ("1,394", "Read as 1.394 or 1394"),
        ("980-30/1796", r"Read as 980 − 30/1796 $\approx 979.9833$"),
        ("  ", ""),
    ],
)
def test_the_preview_shows_each_reading(line, typed, shown):
    assert preview(line.variant, line.asked("b0"), typed) == shown
    assert line.answers == {}


@pytest.mark.parametrize("id", Bank().ids())
def test_every_problem_can_be_tutored(bank, id):
    variant, html = draw(bank.load(id), 1), Typesetter().block
    for method in Exercise(variant).methods or [""]:
        exercise = Exercise(variant)
        for asked in variant.asked:
            hints = all_hints(exercise, asked.name, method)
            assert all(map(html, hints)) and hints
            figures = re.findall(r"\d+\.\d\d+", answer_of(variant, asked).brief)
            stated = str(variant.fill(variant.problem.body))
            assert not [f for f in figures if f in " ".join(hints) and f not in stated]
            checkpoints = exercise.checkpoints(asked.name, method)
            values = {
                c.name: f"{real(c.definition.routes[0].run(variant.values)):.9f}"
                for c in checkpoints
            }
            if values:
                assert exercise.review(asked.name, values, method).right == tuple(values)
                first = checkpoints[0].name
                assert exercise.review(asked.name, {first: "98765.4"}, method).off == first
    for asked in variant.asked:
        if asked.kind == "written":
            assert exercise.model_answer(asked.name).answers[0].rubric
        else:
            key = typed_key(asked)
            typed = key if isinstance(key, str) else tuple(key)
            assert exercise.answer(asked.name, typed)[0].status == "correct"

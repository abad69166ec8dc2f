from fractions import Fraction

import pytest
import sympy

from psgen.expressions.evaluate import evaluate
from psgen.marking.question import mark_question
from psgen.problems.draw import draw
from psgen.problems.own_numbers import with_numbers
from psgen.problems.random_values import DIFFICULTIES
from psgen.problems.verification import unproved_lines
from psgen.problems.working import solution_of
from psgen.quiz.bank import Bank
from psgen.solver import ROUTES

BANK = Bank()


@pytest.mark.parametrize("id", [id for id in BANK.ids() if id.startswith("theory/")])
def test_every_derivation_is_proved(id):
    assert unproved_lines(draw(BANK.load(id), 1)) == []


def test_the_estimate_through_the_origin_is_the_least_squares_one():
    x, y = sympy.Matrix([1, 2, 4]), sympy.Matrix([3, 5, 6])
    key = draw(BANK.load("theory/through-origin"), 1).asked[1].key
    sums = {"sum_xx": int(x.dot(x)), "sum_xy": int(x.dot(y))}
    assert evaluate(key, sums) == x.solve_least_squares(y)[0]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("id", ["algebra/system-2x2", "algebra/system-3x3"])
def test_systems_agree_with_sympy(id, difficulty):
    for seed in range(15):
        variant = draw(BANK.load(id), seed, difficulty)
        keys = [asked.key for asked in variant.asked]
        a, b = sympy.Matrix(variant.given["A"].rows), sympy.Matrix(variant.given["b"])
        assert keys == list(a.LUsolve(b))
        assert all(key.denominator == 1 for key in keys) == (difficulty == "integer")
        assert all(100 % key.denominator == 0 for key in keys) == (difficulty != "fraction")
        assert len(solution_of(variant, list(ROUTES)).sections) == len(ROUTES)


@pytest.mark.parametrize(
    ("a", "b", "answers", "statuses"),
    [
        ("2,3;5,-1", "13,7", ["5", "1"], ["wrong", "follow-through"]),
        ("2,3;5,-1", "13,7", ["5", "18"], ["wrong", "follow-through"]),
        ("2,3;5,-1", "13,7", ["5", "4"], ["wrong", "wrong"]),
        ("2,3;5,-1", "13,7", ["3", "2"], ["mistake", "mistake"]),
        ("2,0;5,-1", "4,7", ["5", "18"], ["wrong", "follow-through"]),
        ("1,1,1;2,1,0;1,3,2", "9,7,19", ["1", "5", "3"], ["wrong", *["follow-through"] * 2]),
        ("1,1,1;2,1,0;1,3,2", "9,7,19", ["2", "5", "2"], ["correct", "wrong", "follow-through"]),
    ],
)
def test_an_unknown_may_follow_from_those_before_it(a, b, answers, statuses):
    size = len(answers)
    variant = with_numbers(BANK.load(f"algebra/system-{size}x{size}"), {"A": a, "b": b})
    marks = mark_question(variant, dict(zip("xyz", answers, strict=False)))
    assert [mark.status for mark in marks] == statuses


def test_a_zero_pivot_in_a_users_own_system():
    variant = with_numbers(BANK.load("algebra/system-2x2"), {"A": "0,2;3,1", "b": "1,2"})
    assert [asked.key for asked in variant.asked] == [Fraction(1, 2), Fraction(1, 2)]
    assert len(solution_of(variant, list(ROUTES)).sections) == len(ROUTES)

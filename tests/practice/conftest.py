import pytest

from psgen.practice.exercise import Exercise
from psgen.problems.own_numbers import with_numbers
from psgen.quiz.bank import Bank

SUMS = {"n": "10", "sum_x": "2", "sum_y": "15", "sum_xx": "180", "sum_xy": "98"}


@pytest.fixture(scope="session")
def bank():
    return Bank()


@pytest.fixture
def exercise_on(bank):
    return lambda id, **given: Exercise(with_numbers(bank.load(id), given))


@pytest.fixture
def line(exercise_on):
    """Δ = 1796, Δ₁ = 950, Δ₀ = 2504, Sxx = 179.6, Sxy = 95, so b1 = 475/898 and b0 = 626/449."""
    return exercise_on("slr/coefficients-from-sums", **SUMS)


@pytest.fixture
def slope_test(exercise_on):
    """RSS = 48.2494, σ̂ = 2.45585, se = 0.18325, t = 2.88648."""
    return exercise_on("inference/slope-test", **SUMS, sum_yy="121")

"""The slips that students make in this course, each worked by hand and then named by psgen."""

from math import sqrt
from statistics import NormalDist

import pytest

from psgen.marking.question import mark_question
from psgen.problems.own_numbers import with_numbers
from psgen.quiz.bank import Bank

BANK = Bank()

# The lecture's example, and what follows from it.
n, sx, sy, sxx, syy, sxy = 10, 2, 15, 180, 121, 98
Sxx, Sxy, Syy, D, D1, D0 = 179.6, 95, 98.5, 1796, 950, 2504
b1, rss, t, t_star = 475 / 898, 21664 / 449, 2.88648, 2.306
y0, h, sigma = 626 / 449 + 3 * b1, 0.1 + 2.8**2 / Sxx, sqrt(rss / 8)

FOUR = {"n": n, "sum_x": sx, "sum_y": sy, "sum_xx": sxx, "sum_xy": sxy}
FIVE = FOUR | {"sum_yy": syy}
NUMBERS = {
    "slr/coefficients-from-sums": FOUR,
    "slr/normal-equations": FOUR,
    "slr/fit-from-sums": FIVE,
    "likelihood/estimates": FIVE,
    "inference/slope-test": FIVE,
    "inference/slope-interval": FIVE | {"alpha": 0.05},
    "inference/mean-and-prediction-intervals": FIVE | {"x0": 3},
    "slr/coefficients-from-data": {"x": [1, 2, 4, 5, 8], "y": [3, 4, 9, 8, 16], "x0": 6},
    "slr/from-correlation": {"xbar": 4, "ybar": 50, "s_x": 2, "s_y": 5, "r": -0.8, "z_x": 2},
    "inference/anova-table": {"n": 12, "rss": 250, "tss": 1100},
    "likelihood/normal": {"beta0": 1, "beta1": 2, "sigma2": 4, "x": [1, 2, 3], "y": [4, 3, 9]},
}


def around(middle, half):
    return middle - half, middle + half


SLIPS = {  # the part, what the slip gives, and words of its feedback
    "slr/coefficients-from-sums": [
        ("b1", Sxx / Sxy, "upside down"),
        ("b1", D0 / D, "swapped"),
        ("b1", sxy / sxx, "raw sum"),
        ("b1", (sxy - sx * sy) / (sxx - sx**2), "left $n$ out"),
        ("b1", Sxy / (sxx - sxx / n), r"$\sum x_i^2$ for $(\sum x_i)^2$"),
        ("b0", (n * sxx - sx * sxy) / D, "part of the column"),
        ("b0", 1.5 + b1 * 0.2, "You added"),
        ("b0", sy - b1 * sx, "sums for means"),
    ],
    "slr/normal-equations": [
        ("a22", sx**2, r"$(\sum x_i)^2$ for $\sum x_i^2$"),
        ("D", n * sxx + sx**2, "added the products"),
        ("D", sx**2 - n * sxx, "wrong order"),
        ("D", sxx - sx**2, "left $n$ out"),
        ("D", n * sxx - sxx, r"$\sum x_i^2$ for $(\sum x_i)^2$"),
        ("D1", sxy - sx * sy, "left $n$ out"),
        ("D0", n * sxx - sx * sxy, "part of the column"),
    ],
    "slr/coefficients-from-data": [
        ("sum_xx", 400, "squared the total"),
        ("b1", 55 / 106, "$x$ on $y$"),
    ],
    "slr/fit-from-sums": [
        ("sigma2", rss / n, "by $n$."),
        ("sigma2", rss / (n - 1), "by $n - 1$"),
        ("sigma2", sigma, r"That is $\hat\sigma$"),
        ("r_squared", Sxy / sqrt(Sxx * Syy), "correlation"),
        ("r_squared", rss / Syy, "RSS/TSS"),
    ],
    "slr/from-correlation": [
        ("b1", -0.8 * 25 / 4, "ratio of the variances"),
        ("b1", -0.8 * (25 / 4) ** 2, "squared the ratio"),
        ("b1", 2, "sign"),
    ],
    "likelihood/estimates": [
        ("mle", rss / 8, "unbiased"),
        ("sigma2", sigma, r"estimates $\sigma$"),
    ],
    "likelihood/normal": [("Q", 2**2 + 0**2 + 5**2, r"dropped $\beta_1$")],
    "inference/anova-table": [("sigma2", 250 / 12, "by $n$"), ("r_squared", 250 / 1100, "RSS/TSS")],
    "inference/slope-test": [
        ("p", 0.020308 / 2, "one tail"),
        ("p", 2 * NormalDist().cdf(-t), "normal"),
    ],
    "inference/slope-interval": [("t_star", 1.96, "$z$ for $t$"), ("t_star", 1.86, "one-tailed")],
    "inference/mean-and-prediction-intervals": [
        ("mean_interval", around(y0, 1.96 * sigma * sqrt(h)), "$z$ for $t$"),
        ("mean_interval", around(y0, t_star * sigma * sqrt(1 + h)), "prediction interval"),
        ("prediction_interval", around(y0, t_star * sigma * sqrt(h)), "for the mean"),
    ],
}


@pytest.mark.parametrize(
    ("id", "part", "value", "words"), [(id, *slip) for id in SLIPS for slip in SLIPS[id]]
)
def test_the_slip_is_named(id, part, value, words):
    given = {k: list(map(str, v)) if type(v) is list else str(v) for k, v in NUMBERS[id].items()}
    typed = tuple(f"{end:.4f}" for end in (value if type(value) is tuple else [value]))
    marks = mark_question(with_numbers(BANK.load(id), given), {part: typed})
    (mark,) = (mark for mark in marks if mark.name == part)
    assert mark.status == "mistake"
    assert words in mark.verdict.feedback

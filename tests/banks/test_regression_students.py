"""Students who work by hand, by routes of their own: with care, or with one early slip."""

from fractions import Fraction
from math import copysign, log, pi, sqrt
from statistics import linear_regression
from types import SimpleNamespace

import numpy as np
import pytest

from psgen.expressions.distributions import pt, qt
from psgen.marking.question import mark_question
from psgen.problems.draw import draw
from psgen.problems.own_numbers import with_numbers
from psgen.quiz.bank import Bank

BANK = Bank()
SEEDS = range(4)

# Each student takes the given numbers `g`, and `w`, which writes a value down and reads it back.


def line(g, w):
    xbar, ybar = w("xbar", g.sum_x / g.n), w("ybar", g.sum_y / g.n)
    sxx = w("Sxx", g.sum_xx - g.sum_x**2 / g.n)
    sxy = w("Sxy", g.sum_xy - g.sum_x * g.sum_y / g.n)
    b1 = w("b1", sxy / sxx)
    return xbar, sxx, sxy, b1, w("b0", ybar - b1 * xbar)


def fit(g, w):
    xbar, sxx, sxy, b1, b0 = line(g, w)
    syy = w("Syy", g.sum_yy - g.sum_y**2 / g.n)
    rss = w("rss", syy - sxy**2 / sxx)
    w("r_squared", 1 - rss / syy)
    return xbar, sxx, b1, b0, w("sigma", sqrt(w("sigma2", rss / (g.n - 2))))


def slope_test(g, w):
    _, sxx, b1, _, sigma = fit(g, w)
    t = w("t", b1 / w("se_b1", sigma / sqrt(sxx)))
    w("p", 2 * float(pt(-abs(Fraction(t)), int(g.n) - 2)))


def slope_interval(g, w):
    _, sxx, b1, _, sigma = fit(g, w)
    se = w("se_b1", sigma / sqrt(sxx))
    half = se * w("t_star", float(qt(Fraction(1 - g.alpha / 2), int(g.n) - 2)))
    w("slope_interval", b1 - half, b1 + half)


def intervals(g, w):
    xbar, sxx, b1, b0, sigma = fit(g, w)
    y0, h = w("y0", b0 + b1 * g.x0), w("h", 1 / g.n + (g.x0 - xbar) ** 2 / sxx)
    star = round(float(qt(Fraction(0.975), int(g.n) - 2)), 3)
    for name, under in (("mean_interval", h), ("prediction_interval", 1 + h)):
        w(name, y0 - star * sigma * sqrt(under), y0 + star * sigma * sqrt(under))


def from_data(g, w):
    g.n, g.sum_x, g.sum_y = len(g.x), w("sum_x", sum(g.x)), w("sum_y", sum(g.y))
    g.sum_xx = w("sum_xx", sum(x * x for x in g.x))
    g.sum_xy = w("sum_xy", sum(x * y for x, y in zip(g.x, g.y, strict=True)))
    *_, b1, b0 = line(g, w)
    w("y0", b0 + b1 * g.x0)


def normal_equations(g, w):
    b, d, u, v = w("a12", g.sum_x), w("a22", g.sum_xx), w("c1", g.sum_y), w("c2", g.sum_xy)
    det = w("D", g.n * d - b * b)
    w("b1", w("D1", g.n * v - b * u) / det)
    w("b0", w("D0", u * d - b * v) / det)


def matrix_form(g, w):
    (n, b), (_, d) = g.XtX
    det, a11, a12, a22 = w("D", n * d - b * b), w("a11", d), w("a12", -b), w("a22", n)
    w("b0", (a11 * g.Xty[0] + a12 * g.Xty[1]) / det)
    w("b1", (a12 * g.Xty[0] + a22 * g.Xty[1]) / det)


def residuals(g, w):
    b0, b1, i, j = w("b0", g.b0), w("b1", g.b1), int(g.i) - 1, int(g.j) - 1
    heights = [w("fitted_value" if k == i else "", b0 + b1 * x) for k, x in enumerate(g.x)]
    left = [w("residual" if k == j else "", y - heights[k]) for k, y in enumerate(g.y)]
    w("rss", sum(each**2 for each in left))


def missing_residuals(g, w):
    u, v = sum(g.known), sum(x * r for x, r in zip(g.x, g.known, strict=False))
    w("second", -u - w("first", (g.x[-1] * u - v) / (g.x[-2] - g.x[-1])))


def from_correlation(g, w):
    b1 = w("b1", g.r * g.s_y / g.s_x)
    w("z_y", (w("b0", g.ybar - b1 * g.xbar) + b1 * (g.xbar + g.z_x * g.s_x) - g.ybar) / g.s_y)


def anova_table(g, w):
    df, fss = w("df", g.n - 2), w("fss", g.tss - g.rss)
    w("f", fss / w("sigma2", g.rss / df))
    w("r_squared", fss / g.tss)


def r_summary(g, w):
    """Goes by R², where the key goes by the standard error."""
    w("se_b0", g.b0 / g.t0)
    t = w("t", copysign(sqrt(g.df * g.r_squared / (1 - g.r_squared)), g.b1))
    w("f", t * t)
    w("r", t / sqrt(t * t + g.df))
    w("y0", w("b0", g.b0) + w("b1", g.b1) * g.x0)


def two_predictors(g, w):
    s11, s22 = w("", g.sum_11 - g.sum_1**2 / g.n), w("", g.sum_22 - g.sum_2**2 / g.n)
    s12 = w("", g.sum_12 - g.sum_1 * g.sum_2 / g.n)
    s1y, s2y = w("", g.sum_1y - g.sum_1 * g.sum_y / g.n), w("", g.sum_2y - g.sum_2 * g.sum_y / g.n)
    b1 = w("b1", (s22 * s1y - s12 * s2y) / (s11 * s22 - s12**2))
    b2 = w("b2", (s2y - s12 * b1) / s22)
    w("b0", (g.sum_y - b1 * g.sum_1 - b2 * g.sum_2) / g.n)


def one_way(g, w):
    groups, m = {"A": g.A, "B": g.B, "C": g.C}, len(g.A)
    means = {name: w(f"mean_{name}", sum(group) / m) for name, group in groups.items()}
    grand = w("", sum(means.values()) / 3)
    fss = w("fss", m * sum(w(f"effect_{name}", means[name] - grand) ** 2 for name in groups))
    rss = w("rss", sum(w("", sum((y - means[k]) ** 2 for y in groups[k])) for k in groups))
    w("f", w("", fss / 2) / w("", rss / w("df", 3 * m - 3)))


def ancova(g, w):
    w("y1", w("intercept", g.b0 + g.b2) + w("slope", g.b1 + g.b3) * g.x0)


def by_raw_sums(g, w):
    *_, b1, b0 = line(g, w)
    w("sigma2", w("rss", g.sum_yy - b0 * g.sum_y - b1 * g.sum_xy) / (g.n - 2))


def by_correlation(g, w):
    """Centres by the rounded means, and finds r, then R², then RSS."""
    xbar, ybar = w("xbar", g.sum_x / g.n), w("ybar", g.sum_y / g.n)
    sxx, syy = w("Sxx", g.sum_xx - g.n * xbar**2), w("Syy", g.sum_yy - g.n * ybar**2)
    sxy = w("Sxy", g.sum_xy - g.n * xbar * ybar)
    w("r_squared", w("r", sxy / sqrt(sxx * syy)) ** 2)
    w("rss", (1 - w("", sxy**2 / (sxx * syy))) * syy)


def by_rounded_roots(g, w):
    xbar, sxx, b1, b0, sigma = fit(g, w)
    y0, h = w("y0", b0 + b1 * g.x0), w("h", 1 / g.n + (g.x0 - xbar) ** 2 / sxx)
    star = round(float(qt(Fraction(0.975), int(g.n) - 2)), 3)
    for name, under in (("mean_interval", h), ("prediction_interval", 1 + h)):
        half = star * sigma * w("", sqrt(under))
        w(name, y0 - half, y0 + half)


def by_the_means(g, w):
    (n, b), (_, d) = g.XtX
    b1 = w("b1", (n * g.Xty[1] - b * g.Xty[0]) / w("D", n * d - b * b))
    w("b0", w("", g.Xty[0] / n) - b1 * w("", b / n))


def last_residual_first(g, w):
    u, v = sum(g.known), sum(x * r for x, r in zip(g.x, g.known, strict=False))
    second = w("second", (g.x[-2] * u - v) / (g.x[-1] - g.x[-2]))
    w("first", (-v - g.x[-1] * second) / g.x[-2] if g.x[-2] else -u - second)


def back_substitution(g, w):
    found = [w(*each) for each in zip("yz", np.linalg.solve(g.A, g.b)[1:], strict=False)]
    w("x", (g.b[0] - np.dot(g.A[0][1:], found)) / g.A[0][0])


def likelihood(g, w):
    squares = [w("", (y - g.beta0 - g.beta1 * x) ** 2) for x, y in zip(g.x, g.y, strict=True)]
    constant = w("", log(2 * pi)) + w("", log(g.sigma2))
    w("loglik", -len(squares) / 2 * constant - w("Q", sum(squares)) / (2 * g.sigma2))


OTHER_ROUTES = [
    ("slr/fit-from-sums", by_raw_sums),
    ("slr/fit-from-sums", by_correlation),
    ("likelihood/estimates", by_raw_sums),
    ("likelihood/normal", likelihood),
    ("inference/mean-and-prediction-intervals", by_rounded_roots),
    ("slr/matrix-form", by_the_means),
    ("slr/missing-residuals", last_residual_first),
    ("algebra/system-2x2", back_substitution),
    ("algebra/system-3x3", back_substitution),
]

STUDENTS = [  # the problem, the student, and the value in which they may slip
    ("slr/coefficients-from-sums", line, "b1"),
    ("slr/coefficients-from-data", from_data, "sum_xx"),
    ("slr/normal-equations", normal_equations, "a22"),
    ("slr/matrix-form", matrix_form, "D"),
    ("slr/fit-from-sums", fit, "Syy"),
    ("slr/residuals", residuals, "residual"),
    ("slr/missing-residuals", missing_residuals, "first"),
    ("slr/from-correlation", from_correlation, "b1"),
    ("inference/slope-test", slope_test, "se_b1"),
    ("inference/slope-interval", slope_interval, "se_b1"),
    ("inference/mean-and-prediction-intervals", intervals, "y0"),
    ("inference/anova-table", anova_table, "fss"),
    ("inference/read-r-summary", r_summary, "t"),
    ("multiple/two-predictors", two_predictors, "b1"),
    ("multiple/one-way-anova", one_way, "effect_A"),
    ("multiple/ancova", ancova, "slope"),
]


def floats(value):
    value = getattr(value, "rows", value)
    return [floats(item) for item in value] if isinstance(value, tuple) else float(value)


def marks_of(id, student, seed, places, slip=None):
    variant, typed = draw(BANK.load(id), seed), {}

    def write(name, *values):
        shown = [f"{value * (1.25 if name == slip else 1):.{places}f}" for value in values]
        typed[name] = tuple(shown)
        return float(shown[0])

    student(SimpleNamespace(**{k: floats(v) for k, v in variant.given.items()}), write)
    return [mark for mark in mark_question(variant, typed) if mark.name in typed]


@pytest.mark.parametrize("places", [3, 4])
@pytest.mark.parametrize(("id", "student", "_"), STUDENTS)
def test_rounding_each_step_costs_nothing(id, student, _, places):
    marks = [(seed, m) for seed in SEEDS for m in marks_of(id, student, seed, places)]
    assert marks
    assert [(seed, m.name, m.status) for seed, m in marks if m.status != "correct"] == []


@pytest.mark.parametrize(("id", "student"), OTHER_ROUTES)
def test_another_textbook_route_costs_nothing(id, student):
    marks = [(seed, m) for seed in range(15) for m in marks_of(id, student, seed, 3)]
    assert marks
    assert [(seed, m.name, m.status) for seed, m in marks if m.status != "correct"] == []


def test_printed_coefficients_may_not_be_cut_to_two_places():
    given = {"b0": "38.4286", "b1": "-1.5645", "t0": "20.366", "se_b1": "0.2858", "df": "11"}
    given |= {"r_squared": "0.7315", "x0": "12"}
    variant = with_numbers(BANK.load("inference/read-r-summary"), given)
    statuses = [mark_question(variant, {"y0": y0})[-1].status for y0 in ("19.65", "19.71")]
    assert statuses == ["correct", "wrong"]  # the second is 38.43 − 1.56 × 12


@pytest.mark.parametrize(("id", "student", "slip"), STUDENTS)
def test_one_slip_costs_one_part(id, student, slip):
    lost = {
        seed: [m.name for m in marks_of(id, student, seed, 4, slip) if m.marks < m.out_of]
        for seed in SEEDS
    }
    assert {seed: names for seed, names in lost.items() if names != [slip]} == {}


def test_regressing_the_wrong_way_round_is_named_and_then_followed():
    variant = draw(BANK.load("data/cats"), 1)
    x, y, x0 = (floats(variant.given[name]) for name in ("Bwt", "Hwt", "x0"))
    b1, b0 = linear_regression(y, x)
    typed = {"b0": f"{b0:.4f}", "b1": f"{b1:.4f}", "y0": f"{b0 + b1 * x0:.3f}"}
    marks = {mark.name: mark for mark in mark_question(variant, typed)}
    assert marks["b0"].verdict.mistake == "You regressed body weight on heart weight"
    assert marks["y0"].status == "follow-through"

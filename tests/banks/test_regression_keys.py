"""Each key against NumPy and mpmath, worked from nothing but the numbers that a student is given."""

import re
from functools import cache

import mpmath
import numpy as np
import pytest

from psgen.expressions.numbers import real
from psgen.expressions.values import Matrix, elements
from psgen.marking.question import mark_question
from psgen.problems.content import Dataset, Figure
from psgen.problems.draw import draw
from psgen.problems.random_values import DIFFICULTIES
from psgen.problems.statement import question_of
from psgen.problems.working import solution_of
from psgen.quiz.bank import Bank
from psgen.resources import BANK as FOLDER

BANK = Bank()
FOLDERS = ("slr/", "inference/", "multiple/", "data/")


def two_tails(t, df):
    return float(mpmath.betainc(df / 2, 0.5, 0, df / (df + t * t), regularized=True))


@cache
def t_star(alpha, df):
    return float(mpmath.findroot(lambda t: mpmath.log(two_tails(t, df) / alpha), 2, tol=1e-20))


def from_sums(n, sum_x, sum_y, sum_xx, sum_xy, sum_yy=None, x0=0, alpha=0.05):
    """By the general linear model's matrix formulas, which the bank does not use."""
    a, c = np.array([[n, sum_x], [sum_x, sum_xx]]), np.array([sum_y, sum_xy])
    beta, at, det = np.linalg.solve(a, c), np.array([1, x0]), np.linalg.det(a)
    keys = {"b0": beta[0], "b1": beta[1], "y0": at @ beta, "D": det}
    keys |= {"D0": beta[0] * det, "D1": beta[1] * det, "Sxx": det / n, "Sxy": beta[1] * det / n}
    keys |= {"a12": sum_x, "a22": sum_xx, "c1": sum_y, "c2": sum_xy}
    if sum_yy is None:
        return keys
    rss, syy, star = sum_yy - beta @ c, sum_yy - sum_y**2 / n, t_star(alpha, n - 2)
    sigma2, sides = rss / (n - 2), np.array([-star, star])
    covariance = sigma2 * np.linalg.inv(a)
    se, at_x0 = np.sqrt(covariance[1, 1]), at @ covariance @ at
    p = two_tails(beta[1] / se, n - 2)
    keys |= {"Syy": syy, "rss": rss, "sigma2": sigma2, "r_squared": 1 - rss / syy}
    keys |= {"se_b1": se, "t": beta[1] / se, "p": p, "t_star": star, "decision": p < alpha}
    return keys | {
        "slope_interval": beta[1] + sides * se,
        "mean_interval": at @ beta + sides * np.sqrt(at_x0),
        "prediction_interval": at @ beta + sides * np.sqrt(at_x0 + sigma2),
    }


def from_data(x, y, x0):
    sums = {"sum_x": x.sum(), "sum_y": y.sum(), "sum_xx": x @ x, "sum_xy": x @ y}
    return sums | from_sums(len(x), **sums, sum_yy=y @ y, x0=x0)


def own_sample(x, y, x0, claim):
    keys = from_data(x, y, x0)
    t = (keys["b1"] - claim) / keys["se_b1"]
    return keys | {"t": t, "decision": two_tails(t, len(x) - 2) < 0.05}


def matrix_form(XtX, Xty):
    det, (b0, b1) = np.linalg.det(XtX), np.linalg.solve(XtX, Xty)
    (a11, a12), (_, a22) = det * np.linalg.inv(XtX)
    return {"D": det, "a11": a11, "a12": a12, "a22": a22, "b0": b0, "b1": b1}


def residuals(x, y, b0, b1, i, j):
    assert np.polyfit(x, y, 1) == pytest.approx([b1, b0])
    fitted = np.polyval([b1, b0], x)
    left = y - fitted
    return {"fitted_value": fitted[int(i) - 1], "residual": left[int(j) - 1], "rss": left @ left}


def missing_residuals(x, known):
    design = np.vander(x, 2)
    first, second = np.linalg.solve(design[-2:].T, -design[:-2].T @ known)
    return {"first": first, "second": second}


def from_correlation(xbar, ybar, s_x, s_y, r, z_x):
    """Fits points that have just these means, standard deviations and correlation."""
    u, v = np.array([-1, 0, 1]), np.array([1, -2, 1]) / np.sqrt(3)
    b1, b0 = np.polyfit(xbar + s_x * u, ybar + s_y * (r * u + np.sqrt(1 - r * r) * v), 1)
    return {"b1": b1, "b0": b0, "z_y": (b0 + b1 * (xbar + z_x * s_x) - ybar) / s_y}


def interpretation(b0, b1, r_squared, kx, ky):
    x = np.arange(3)
    slope, intercept = np.polyfit(kx * x, ky * (b0 + b1 * x), 1)
    return {"new_slope": slope, "new_intercept": intercept}


def anova_table(n, rss, tss):
    r_squared = 1 - rss / tss
    keys = {"df": n - 2, "fss": tss * r_squared, "sigma2": rss / (n - 2), "r_squared": r_squared}
    return keys | {"f": (n - 2) * r_squared / (1 - r_squared)}


def r_summary(b0, b1, t0, se_b1, df, r_squared, x0):
    t, r = b1 / se_b1, np.copysign(np.sqrt(r_squared), b1)
    return {"se_b0": b0 / t0, "t": t, "f": t * t, "n": df + 2, "r": r, "y0": b0 + b1 * x0}


def two_predictors(n, sum_1, sum_2, sum_y, sum_11, sum_22, sum_12, sum_1y, sum_2y):
    a = [[n, sum_1, sum_2], [sum_1, sum_11, sum_12], [sum_2, sum_12, sum_22]]
    b0, b1, b2 = np.linalg.solve(a, [sum_y, sum_1y, sum_2y])
    return {"b0": b0, "b1": b1, "b2": b2, "df": n - 3}


def one_way(A, B, C):
    y, design = np.concatenate([A, B, C]), np.repeat([[1, 1, 0], [1, 0, 1], [1, -1, -1]], len(A), 0)
    (_, a, b), (rss,), *_ = np.linalg.lstsq(design, y)
    fss, df = len(y) * y.var() - rss, len(y) - 3
    f = fss / 2 / (rss / df)
    critical = round(df / 2 * (0.05 ** (-2 / df) - 1), 2)  # F on 2 and df has a closed form
    keys = {"effect_A": a, "effect_B": b, "effect_C": -a - b, "fss": fss, "rss": rss}
    return keys | {"df": df, "f": f, "decision": f > critical}


def ancova(b0, b1, b2, b3, x0):
    def at(x, d):
        return np.dot([b0, b1, b2, b3], [1, x, d, x * d])

    return {"y0": at(x0, 0), "intercept": at(0, 1), "slope": at(1, 1) - at(0, 1), "y1": at(x0, 1)}


SOLVERS = {
    "slr/coefficients-from-sums": from_sums,
    "slr/normal-equations": from_sums,
    "slr/coefficients-from-data": from_data,
    "slr/matrix-form": matrix_form,
    "slr/fit-from-sums": from_sums,
    "slr/residuals": residuals,
    "slr/missing-residuals": missing_residuals,
    "slr/from-correlation": from_correlation,
    "slr/interpretation": interpretation,
    "inference/slope-test": from_sums,
    "inference/slope-interval": from_sums,
    "inference/mean-and-prediction-intervals": from_sums,
    "inference/anova-table": anova_table,
    "inference/read-r-summary": r_summary,
    "multiple/two-predictors": two_predictors,
    "multiple/one-way-anova": one_way,
    "multiple/ancova": ancova,
    "data/cats": lambda Bwt, Hwt, claim, x0: own_sample(Bwt, Hwt, x0, claim),
    "data/galton": lambda parent, child, x0: own_sample(parent, child, x0, 1),
}


def floats(value):
    if isinstance(value, Matrix | tuple):
        return np.array([floats(item) for item in getattr(value, "rows", value)])
    return float(real(value))


def solved(variant):
    return SOLVERS[variant.problem.id](**{k: floats(v) for k, v in variant.given.items()})


def test_every_problem_has_an_independent_solver():
    assert sorted(SOLVERS) == [id for id in BANK.ids() if id.startswith(FOLDERS)]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("id", SOLVERS)
def test_keys(id, difficulty):
    for seed in range(5):
        variant = draw(BANK.load(id), seed, difficulty)
        expected = solved(variant)
        for asked in variant.asked:
            if asked.is_numeric:
                assert floats(asked.key) == pytest.approx(expected[asked.name], 1e-7, 1e-7), seed
            elif asked.name == "decision":  # the first option rejects
                assert asked.key[:2] == (expected["decision"], not expected["decision"]), seed


@pytest.mark.parametrize("id", SOLVERS)
def test_independent_answers_to_three_places_earn_full_marks(id):
    variant = draw(BANK.load(id), 7)
    expected = solved(variant)
    typed = {
        asked.name: tuple(f"{end:.3f}" for end in np.atleast_1d(expected[asked.name]))
        for asked in variant.asked
        if asked.is_numeric
    }
    assert {m.status for m in mark_question(variant, typed) if m.name in typed} == {"correct"}


@pytest.mark.parametrize(
    ("id", "names"),
    [
        ("slr/coefficients-from-data", ["b0", "b1", "y0"]),
        ("slr/matrix-form", ["b0", "b1"]),
        ("slr/missing-residuals", ["first", "second"]),
        ("slr/from-correlation", ["b0", "b1"]),
        ("multiple/two-predictors", ["b0", "b1", "b2"]),
        ("multiple/one-way-anova", ["effect_A", "effect_B", "fss", "rss"]),
        ("multiple/ancova", ["y0", "y1", "slope"]),
    ],
)
def test_difficulty_governs_the_answers(id, names):
    for difficulty, scale in (("integer", 1), ("decimal", 100)):
        for seed in range(10):
            values = draw(BANK.load(id), seed, difficulty).values
            assert all(values[name] * scale % 1 == 0 for name in names), (difficulty, seed)


@pytest.mark.parametrize("id", ["inference/slope-test", "multiple/one-way-anova"])
def test_a_decision_goes_both_ways(id):
    rejected = sum(draw(BANK.load(id), seed).values["decision"][0] for seed in range(100))
    assert 35 <= rejected <= 65


def test_a_summary_prints_the_given_figures_and_hides_the_rest():
    for seed in range(10):
        variant = draw(BANK.load("inference/read-r-summary"), seed)
        (text,) = question_of(variant).body
        b0, t0 = re.search(r"\(Intercept\) +(\S+) +\(a\) +(\S+)", text).groups()
        b1, se_b1 = re.search(r"\nx +(\S+) +(\S+) +\(b\)", text).groups()
        r_squared, df = re.search(r"R-squared: +(\S+),.*\n.*: \(c\) on 1 and (\d+)", text).groups()
        given = [floats(value) for value in variant.given.values()]
        assert given[:6] == [float(each) for each in (b0, b1, t0, se_b1, df, r_squared)]


@pytest.mark.parametrize("name", ["cats", "galton"])
def test_a_sample_is_rows_of_the_real_data_and_gives_the_key(name):
    variant = draw(BANK.load(f"data/{name}"), 1)
    (sample,) = (block for block in question_of(variant).body if isinstance(block, Dataset))
    rows = np.array(sample.rows, float)
    whole = np.genfromtxt(FOLDER / "data" / f"{name}.csv", delimiter=",", skip_header=1)[:, -2:]
    assert set(map(tuple, rows)) <= set(map(tuple, whole))
    assert np.polyfit(*rows.T, 1) == pytest.approx(
        floats((variant.values["b1"], variant.values["b0"]))
    )
    commands = solution_of(variant).sections[0].steps[0].text[0]
    assert "summary(model)" in commands and "Residual standard error" in commands


def test_the_key_to_a_table_plots_its_points_and_line():
    variant = draw(BANK.load("slr/coefficients-from-data"), 1)
    (figure,) = (
        b for b in solution_of(variant).sections[-1].steps[0].text if isinstance(b, Figure)
    )
    (plot,) = figure.panels
    assert (plot.x, plot.y) == (elements(variant.given["x"]), elements(variant.given["y"]))
    assert plot.line[::-1] == pytest.approx(np.polyfit(plot.x, plot.y, 1))

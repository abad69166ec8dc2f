"""Simulated students work the five main problems with SymPy, NumPy and mpmath alone.

PSGEN_DRAWS sets how many variants of each problem they sit.
"""

import os
from fractions import Fraction
from functools import cache
from random import Random

import mpmath
import numpy as np
import pytest

from psgen.marking.question import mark_question
from psgen.problems.draw import draw
from psgen.problems.record import record_of
from psgen.quiz.bank import Bank

DRAWS = int(os.environ.get("PSGEN_DRAWS", "60"))
PROBLEMS = [
    "slr/coefficients-from-sums",
    "slr/fit-from-sums",
    "slr/residuals",
    "inference/slope-test",
    "inference/mean-and-prediction-intervals",
]
UNIT = Fraction(1, 1000)
BANK = Bank()


def root(x):
    return Fraction(abs(float(x)) ** 0.5)  # a nudged coefficient can make RSS negative


def two_tails(t, df):
    return Fraction(float(mpmath.betainc(df / 2, 0.5, 0, df / (df + float(t) ** 2), True)))


@cache
def critical(df):
    return Fraction(
        float(mpmath.findroot(lambda t: float(two_tails(t, df)) - 0.05, (2.0, 2.5), tol=1e-24))
    )


def sums_of(given):
    if "x" not in given:
        return given
    x, y = given["x"], given["y"]
    dot = lambda a, b: sum(p * q for p, q in zip(a, b, strict=True))  # noqa: E731
    return {
        **given,
        "n": len(x),
        "sum_x": sum(x),
        "sum_y": sum(y),
        "sum_xx": dot(x, x),
        "sum_xy": dot(x, y),
    }


def work(given, note=lambda name, value: value, choose=lambda *ways: ways[0]):
    """Every value of the five problems, as by hand. `note` is what becomes of one written down."""
    g = {name: v if isinstance(v, tuple) else Fraction(v) for name, v in sums_of(given).items()}
    if "x" in g:
        b0, b1 = note("b0", g["b0"]), note("b1", g["b1"])
        e = [y - b0 - b1 * x for x, y in zip(g["x"], g["y"], strict=True)]
        i, j = int(g["i"]) - 1, int(g["j"]) - 1
        return {"fitted_value": g["y"][i] - e[i], "residual": e[j], "rss": sum(r * r for r in e)}
    n, sx, sy, sxx, sxy = (g[name] for name in ("n", "sum_x", "sum_y", "sum_xx", "sum_xy"))
    xbar, ybar, v = note("xbar", sx / n), note("ybar", sy / n), {}
    Sxx = v["Sxx"] = choose(sxx - sx**2 / n, sxx - n * xbar**2)
    Sxy = v["Sxy"] = choose(sxy - sx * sy / n, sxy - n * xbar * ybar)
    delta = n * sxx - sx**2
    v["b1"] = choose(Sxy / Sxx, (n * sxy - sx * sy) / delta)
    b1 = note("b1", v["b1"])
    v["b0"] = choose(ybar - b1 * xbar, (sy * sxx - sx * sxy) / delta)
    if "sum_yy" not in g:
        return v
    Syy = v["Syy"] = choose(g["sum_yy"] - sy**2 / n, g["sum_yy"] - n * ybar**2)
    from_raw_sums = g["sum_yy"] - note("b0", v["b0"]) * sy - b1 * sxy
    rss = v["rss"] = choose(Syy - Sxy**2 / Sxx, from_raw_sums, Syy - b1 * Sxy)
    v["sigma2"], v["r_squared"] = rss / (n - 2), choose(1 - rss / Syy, Sxy**2 / (Sxx * Syy))
    sigma, df = note("sigma", root(v["sigma2"])), int(n - 2)
    v["se_b1"] = sigma / root(Sxx)
    v["t"] = b1 / note("se_b1", v["se_b1"])
    v["p"] = two_tails(v["t"], df)
    if "x0" in g:
        y0 = v["y0"] = choose(note("b0", v["b0"]) + b1 * g["x0"], ybar + b1 * (g["x0"] - xbar))
        h, t = 1 / n + (g["x0"] - xbar) ** 2 / Sxx, note("t", critical(df))
        for name, se in (("mean_interval", root(h)), ("prediction_interval", root(1 + h))):
            half = t * note(name, sigma * se)
            v[name] = (y0 - half, y0 + half)
    return v


def ends(value):
    return value if isinstance(value, tuple) else (value,)


def typed(value, places):
    return " to ".join(f"{float(round(end, places)):.{places}f}" for end in ends(value))


def careful_student(rng, given):
    def note(name, value):
        return rng.choice([value, *(round(value, k) for k in (3, 3, 4, 5, 6))])

    return work(given, note, lambda *ways: rng.choice(ways))


def statuses(variant, values):
    numeric = [asked for asked in variant.asked if asked.is_numeric and asked.name in values]
    answers = {a.name: typed(values[a.name], a.precision.places) for a in numeric}
    return {m.name: m.status for m in mark_question(variant, answers) if m.name in answers}


@pytest.fixture(scope="module", params=PROBLEMS)
def variants(request):
    levels = ("fraction", "fraction", "decimal", "integer")
    return [draw(BANK.load(request.param), seed, levels[seed % 4]) for seed in range(DRAWS)]


def test_keys_agree_with_an_independent_fit(variants):
    for variant in variants:
        g, mine = sums_of(variant.given), work(variant.given)
        xtx = np.array([[g["n"], g["sum_x"]], [g["sum_x"], g["sum_xx"]]], dtype=float)
        fitted = np.linalg.solve(xtx, np.array([g["sum_y"], g["sum_xy"]], dtype=float))
        line = [variant.values["b0"], variant.values["b1"]]
        assert [float(b) for b in line] == pytest.approx(fitted, rel=1e-9)
        assert max(b.denominator for b in line) <= 20 and abs(line[1]) not in (0, 1)
        for name, key in record_of(variant)["answers"].items():
            if name in mine:
                keys = [float(Fraction(end)) for end in (key if isinstance(key, list) else [key])]
                assert keys == pytest.approx([float(e) for e in ends(mine[name])], abs=1e-8)


def test_keys_pass_their_own_grader(variants):
    for variant in variants:
        answers = {
            n: k if isinstance(k, str) else tuple(k)
            for n, k in record_of(variant)["answers"].items()
        }
        assert {mark.status for mark in mark_question(variant, answers)} == {"correct"}


def test_careful_students_are_never_rejected(variants):
    rng = Random(1)
    for seed, variant in enumerate(variants):
        for _ in range(2):
            found = statuses(variant, careful_student(rng, variant.given))
            assert set(found.values()) == {"correct"}, (seed, found)


def test_answers_just_beyond_any_careful_result_are_never_accepted(variants):
    rng = Random(2)
    for seed, variant in enumerate(variants):
        asked = rng.choice([asked for asked in variant.asked if asked.is_numeric])
        key = ends(work(variant.given)[asked.name])

        # Rounding one value at a time by the most that it could move bounds every careful result.
        reach = Fraction()
        for moved in ("xbar", "ybar", "b1", "b0", "sigma", "se_b1", "t", asked.name):
            results = [
                work(
                    variant.given,
                    lambda n, v, m=moved: v + UNIT / 2 * (n == m),
                    lambda *w: rng.choice(w),
                )
                for _ in range(12)
            ]
            reach += max(abs(ends(each[asked.name])[-1] - key[-1]) for each in results)
        if "x" in variant.given and asked.name == "rss":
            # Each residual and its square may be rounded, and those of parts (a) and (b) may come
            # from the rounded line while the others do not.
            g = variant.given
            for k, (x, y) in enumerate(zip(g["x"], g["y"], strict=True), 1):
                moves = 1 + (1 + abs(x)) * (k in (g["i"], g["j"]))
                reach += UNIT / 2 * (1 + 2 * abs(y - g["b0"] - g["b1"] * x) * moves)
        reach = min(2 * reach, abs(key[-1]) / 100)  # no draw lets careful work stray further
        beyond = rng.choice([-1, 1]) * (reach + 3 * asked.precision.unit)
        answer = typed((*key[:-1], key[-1] + beyond), asked.precision.places)
        marks = {mark.name: mark for mark in mark_question(variant, {asked.name: answer})}
        assert marks[asked.name].status not in ("correct", "follow-through"), (seed, asked.name)


@pytest.mark.parametrize(
    ("problem", "slip", "first", "later"),
    [
        ("slr/coefficients-from-sums", "b1", "b1", ["b0"]),
        ("inference/slope-test", "sigma", "se_b1", ["t", "p"]),
        ("inference/mean-and-prediction-intervals", "t", "mean_interval", ["prediction_interval"]),
        (
            "inference/mean-and-prediction-intervals",
            "b0",
            "y0",
            ["mean_interval", "prediction_interval"],
        ),
    ],
)
def test_one_slip_costs_one_answer(problem, slip, first, later):
    for seed in range(DRAWS // 2):
        variant, factor = (
            draw(BANK.load(problem), seed),
            Fraction(Random(seed).randint(1201, 1899), 1000),
        )
        values = work(
            variant.given, lambda name, value, f=factor: value * (f if name == slip else 1)
        )
        values["b1"] *= factor if slip == "b1" else 1
        ratio = abs(ends(values[first])[-1] / ends(work(variant.given)[first])[-1])
        if not Fraction(1, 9) < ratio < 9:
            continue  # so far out that it is taken as invented
        found = statuses(variant, values)
        assert found[first] not in ("correct", "follow-through"), (seed, found)
        assert {found[name] for name in later} <= {"follow-through", "correct"}, (seed, found)


def test_a_slip_in_the_slope_that_spoils_rss_costs_one_answer():
    for seed in range(DRAWS // 2):
        variant = draw(BANK.load("inference/slope-test"), seed)
        values = work(
            variant.given,
            lambda name, value: value * (Fraction(107, 100) if name == "b1" else 1),
            lambda *ways: ways[-1],  # RSS = Syy − b1·Sxy
        )
        found = statuses(variant, values)
        if found["se_b1"] == "wrong":  # and not so near the key that the slip stays hidden
            assert {found["t"], found["p"]} <= {"follow-through", "correct"}, (seed, found)


def test_a_right_answer_does_not_hide_a_mistake_that_it_could_have_bypassed():
    """Cramer's rule reaches the fitted value without Sxx, which the interval then needs."""
    problem = BANK.load("inference/mean-and-prediction-intervals")
    for seed in range(20):
        variant = draw(problem, seed)
        g, right = variant.given, work(variant.given)
        h = Fraction(1, g["n"]) + (g["x0"] - Fraction(g["sum_x"], g["n"])) ** 2 / g["sum_xx"]
        rss = right["Syy"] - right["Sxy"] ** 2 / g["sum_xx"]
        half = critical(g["n"] - 2) * root(rss / (g["n"] - 2) * h)
        answers = {"y0": right["y0"], "mean_interval": (right["y0"] - half, right["y0"] + half)}
        assert statuses(variant, answers) == {"y0": "correct", "mean_interval": "mistake"}, seed

from collections import Counter
from math import log, sqrt
from statistics import NormalDist

import numpy as np
import pytest

from psgen.expressions.numbers import real
from psgen.marking.question import mark_question
from psgen.problems.content import Figure
from psgen.problems.draw import draw
from psgen.problems.random_values import DIFFICULTIES
from psgen.problems.statement import question_of
from psgen.quiz.bank import Bank
from psgen.render.plots import describe

BANK = Bank()


def variants(id, count=30):
    return [draw(BANK.load(id), seed, DIFFICULTIES[seed % 3]) for seed in range(count)]


def given(variant, names):
    return [np.array(variant.given[name], dtype=float)[()] for name in names.split()]


def keys(variant):
    return [float(real(asked.key)) for asked in variant.asked if asked.is_numeric]


def figures(variant):
    question = question_of(variant)
    blocks = [*question.body, *(block for part in question.parts for block in part.text)]
    return [block for block in blocks if isinstance(block, Figure)]


def right_option(variant):
    asked = variant.asked[-1]
    return variant.text(asked.part.options[asked.key.index(True)].text)


def skewness(values):
    return np.mean((values - np.mean(values)) ** 3) / np.std(values) ** 3


def test_mean_variance_and_probability():
    for variant in variants("model/mean-and-variance"):
        b0, b1, variance, x, limit = given(variant, "beta0 beta1 sigma2 x0 limit")
        tail = 1 - NormalDist(b0 + b1 * x, sqrt(variance)).cdf(limit)
        assert keys(variant) == pytest.approx([b0 + b1 * x, variance, tail])


@pytest.mark.parametrize(("slip", "status"), [(0, "correct"), (1, "follow-through")])
@pytest.mark.parametrize("places", [3, 4])
def test_a_printed_normal_table_is_enough(slip, status, places):
    for variant in variants("model/mean-and-variance", 60):
        mean, variance, _ = keys(variant)
        z = (variant.given["limit"] - mean - slip) / sqrt(variance)
        tail = 1 - round(NormalDist().cdf(round(z, 2)), 4)
        typed = {"mu": f"{mean + slip:.2f}", "probability": f"{tail:.{places}f}"}
        assert mark_question(variant, typed)[-1].status == status, variant.given


def test_density_and_log_likelihood():
    for variant in variants("likelihood/normal"):
        b0, b1, variance, x, y = given(variant, "beta0 beta1 sigma2 x y")
        errors = y - b0 - b1 * x
        heights = [NormalDist(0, sqrt(variance)).pdf(error) for error in errors]
        assert keys(variant) == pytest.approx([heights[0], errors @ errors, sum(map(log, heights))])
        by_hand = sum(log(round(height, 3)) for height in heights)
        assert mark_question(variant, {"loglik": f"{by_hand:.3f}"})[-1].status == "correct"


def test_maximum_likelihood_estimates():
    for variant in variants("likelihood/estimates"):
        n, x, y, xx, yy, xy = given(variant, "n sum_x sum_y sum_xx sum_yy sum_xy")
        b0, b1 = np.linalg.solve([[n, x], [x, xx]], [y, xy])
        rss = yy - b0 * y - b1 * xy
        assert keys(variant) == pytest.approx([b1, b0, rss, rss / n, rss / (n - 2)])


def test_the_plotted_residuals_show_the_keys_fault_and_no_other():
    answers, descriptions = Counter(), set()
    for variant in variants("model/line-assumptions", 150):
        (figure,) = figures(variant)
        x, e = np.array(figure.panels[0].x), np.array(figure.panels[0].y)
        strengths = {
            "Linearity": abs(np.corrcoef((x - x.mean()) ** 2, e)[0, 1]),
            "Independence": abs(np.corrcoef(e[1:], e[:-1])[0, 1]),
            "Equality": abs(np.corrcoef(x, abs(e))[0, 1]),
            "Normality": abs(skewness(e)) / 3.2,
        }
        answer = right_option(variant).split()[0]
        for fault, strength in strengths.items():
            assert strength > 0.45 if fault == answer else strength < 0.3
        answers[answer] += 1
        descriptions.add(describe(figure))
    assert len(answers) == 5
    assert min(answers.values()) >= 18
    assert len(descriptions) == 1


def test_the_simulations_key_is_by_far_the_likeliest_model():
    for variant in variants("model/simulation"):
        data = figures(variant)[0].panels[0]
        x, y = np.array(data.x), np.array(data.y)
        models = zip(*given(variant, "beta0 beta1 sigma"), strict=True)
        scores = [-np.sum(log(s) + ((y - a - b * x) / s) ** 2 / 2) for a, b, s in models]
        assert right_option(variant).startswith(f"Model {np.argmax(scores) + 1}")
        assert max(scores) - sorted(scores)[-2] > 20


def test_the_box_plot_is_read_on_its_grid_and_the_skew_is_plain():
    for variant in variants("model/one-variable-plots"):
        box, shape = (figure.panels[0] for figure in figures(variant))
        middle, q1, q3 = np.percentile(box.x, [50, 25, 75])
        assert keys(variant) == pytest.approx([middle, q1, q3, q3 - q1])
        assert {middle, q1, q3} <= set(box.breaks)
        skew = skewness(np.array(shape.x))
        plain = {"left": skew < -1, "right": skew > 1, "symmetric": abs(skew) < 0.3}
        assert plain[right_option(variant).split()[-1]]


def test_the_kind_of_model_follows_from_the_variables_in_the_question():
    kinds = {(1, 0): "Simple", (2, 0): "Multiple", (0, 1): " variance", (1, 1): "covariance"}
    for variant in variants("model/type", 60):
        study, aim = variant.values["study"], question_of(variant).body[0].split("asks")[1]
        numbers = sum(name in aim for name in study["numbers"])
        model = variant.asked[2]
        chosen = variant.text(model.part.options[model.key.index(True)].text)
        assert kinds[numbers, study["factor"] in aim] in chosen
        assert right_option(variant) == ("Poisson" if "number of" in aim else "Normal")

import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from psgen.errors import InputError
from psgen.expressions.numbers import Surd, real
from psgen.regression.model import fit

DATA = {
    "y": [6, 6, 8, 12, 11, 17, 13, 20],
    "x": [1, 2, 3, 4, 5, 6, 7, 8],
    "z": [3, 1, 4, 1, 5, 9, 2, 0],
    "g": ["b", "A", "b", "A", "c", "c", "b", "A"],
    "per cent": [5, 3, 5, 8, 9, 7, 9, 3],
}


def names(formula):
    return [row.name for row in fit(DATA, formula).coefficients]


def test_a_fit_by_hand():
    model = fit({"x": [1, 2, 3, 4], "y": [6, 6, 8, 12]}, "y ~ x")
    assert [row.estimate for row in model.coefficients] == [3, 2]
    assert (model.fitted, model.residuals) == ((5, 7, 9, 11), (1, -1, -1, 1))
    assert (model.sigma, model.r_squared, model.f) == (Surd(2), Fraction(5, 6), 10)


def test_random_fits_agree_with_numpy():
    rng = random.Random(1)
    for _ in range(20):
        data = {c: [Fraction(rng.randint(1, 9999), 100) for _ in range(200)] for c in "yabc"}
        model = fit(data, "sqrt(y) ~ a * log(b) + I(1/c)")
        y, a, b, c = np.array(list(data.values()), dtype=float)
        x = np.column_stack([np.ones(200), a, np.log(b), 1 / c, a * np.log(b)])
        expected = np.linalg.lstsq(x, np.sqrt(y), rcond=None)[0]
        assert np.allclose([float(row.estimate) for row in model.coefficients], expected, atol=0)
        assert np.allclose(np.array(model.fitted, dtype=float), x @ expected)
        assert isinstance(model.r_squared, Decimal)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("y ~ z:x + x", ["(Intercept)", "x", "z:x"]),
        ("y ~ 0 + x + g", ["x", "gA", "gb", "gc"]),
        ("y ~ x:g", ["(Intercept)", "x:gA", "x:gb", "x:gc"]),
        ("log(y) ~ . - g - z", ["(Intercept)", "x", "`per cent`"]),
        ("y ~ I(((x)-1)^2/2) - 1", ["I((x - 1)^2/2)"]),
        ("y ~ 0 + I(g == 'b')", ['I(g == "b")FALSE', 'I(g == "b")TRUE']),
    ],
)
def test_names_and_order_are_those_of_r(formula, expected):
    assert names(formula) == expected


def test_stated_levels_choose_the_baseline():
    model = fit(DATA, "y ~ factor(g, levels = c('c', 'b', 'A', 'unused'))")
    assert [row.estimate for row in model.coefficients] == [14, -5, Fraction(-4, 3)]


def test_missing_values_are_dropped_and_counted():
    model = fit({"x": [1, None, 2, 3, 9, 4], "y": [6, 0, 6, 8, None, 12], "w": [None] * 6}, "y ~ x")
    assert (model.frame.rows, model.frame.dropped) == ((1, 3, 4, 6), 2)
    assert model.coefficients[1].estimate == 2


@pytest.mark.parametrize("formula", ["I(2 * x) ~ x", "log(x^2) ~ log(x)"])
def test_a_perfect_fit_has_no_tests(formula):
    model = fit(DATA, formula)
    intercept, slope = model.coefficients
    assert (intercept.estimate, round(real(slope.estimate), 20), slope.se) == (0, 2, 0)
    assert (slope.t, slope.p, model.f, model.sigma, model.r_squared) == (None, None, None, 0, 1)
    assert not any(model.residuals)


def test_no_residual_degrees_of_freedom():
    model = fit({"x": [1, 2], "y": [5, 3]}, "y ~ x")
    assert (model.df, model.sigma, model.adj_r_squared) == (0, None, None)
    assert (model.coefficients[1].estimate, model.coefficients[1].se) == (-2, None)


def test_a_constant_response_has_no_r_squared():
    assert fit({"x": [1, 2, 3], "y": [5, 5, 5]}, "y ~ x").r_squared is None


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ x + g + z + I(x - z)", "I(x - z) is collinear with x, z:"),
        ("y ~ z + log(x) + log(2 * x)", "log(2 * x) is collinear with the intercept, log(x):"),
        ("y ~ I(x - x)", "is 0 in every row"),
        ("y ~ I(x/x)", "is the same in every row"),
        ("y ~ X", "Did you mean `x`?"),
        ("y ~ x + x^2", "Write I(x^2)"),
        ("y ~ 2 * x", "inside I()"),
        ("y ~ 1/x", "write I(1/x)"),
        ("y ~ log(z)", "data row 8, where z is 0"),
        ("y ~ I(1/(x - 3))", "data row 3, where x is 3, it divides by zero"),
        ("y ~ log(g)", "it needs numbers"),
        ("y ~ poly(x, 2)", "no function `poly`"),
        ("y ~ mean(x)", "one value for each row"),
        ("y ~ I(2)", "one value for each row"),
        ("y ~ factor()", "Write factor(x)"),
        ("y ~ factor(g, levels = 'A')", "leaves out the level 'b'"),
        ("y ~ factor(x > 0)", "'TRUE' in every row"),
        ("g ~ x", "g must hold numbers, but data row 1 has 'b'"),
        ("y ~ y + x", "both sides"),
        ("y ~ 0", "nothing to fit"),
        ("y = x", "such as y ~ x"),
        ("y ~ per cent", "backticks"),
        ("y ~ factor(x) * z", "16 coefficients (7 for factor(x)), but the data have only 8"),
        ("y ~ " + "*".join("abcdefghijklmnopqrst"), "more than 100 terms"),
        ("y ~ x" + " " * 2000, "2,000 characters"),
        ("y ~ I(x * 1e999):I(z * 1e999)", "too large or too small"),
    ],
)
def test_a_model_that_cannot_be_fitted_says_why(formula, message):
    with pytest.raises(InputError) as caught:
        fit(DATA, formula)
    assert message in str(caught.value)


def test_a_stray_word_makes_no_factor():
    data = {"y": DATA["y"], "x": [1, 1, 2, 2, "2o", 1, 2, 1]}
    with pytest.raises(InputError, match="data row 5 has '2o'"):
        fit(data, "y ~ x")
    assert fit(data, "y ~ factor(x)").df_model == 2

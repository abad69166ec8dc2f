from decimal import Decimal
from fractions import Fraction

import pytest

from psgen.errors import Unreadable
from psgen.expressions.equivalence import same_value
from psgen.expressions.numbers import PI, Surd
from psgen.expressions.tree import Constant, Name, call
from psgen.expressions.typed import formula_text, read_formula

SUMS = ["n", "sum_x", "sum_y", "sum_xx", "sum_xy"]
VARIABLES = [*SUMS, "b0", "b1", "beta1", "xbar", "sigma2", "Sxx", "x_i", "D1", "x", "y", "y_hat"]


@pytest.mark.parametrize(
    ("variable", "texts"),
    [
        ("sum_xy", ["Σxy", "∑yx", r"\sum x_i y_i", r"\sum_{i=1}^{n} x_{i}y_{i}", "sum(x*y)"]),
        ("sum_xx", ["Σx²", "Σxᵢ²", r"\sum_i x_i^{2}", "sum(x^2)", "sum_x2", "ΣX^2"]),
        ("b0", ["b_0", "b₀", "β0", "β₀", r"\beta_0", r"\hat{\beta}_{0}", "B0"]),
        ("b1", ["β̂₁", r"\hat\beta_1", r"\widehat{\beta_1}", "beta1_hat", "hat(beta)_1"]),
        ("beta1", ["β₁", r"\beta_1", "beta_1"]),
        ("xbar", ["x̄", r"\bar x", r"\overline{x}", "x_bar", "x-bar", "bar(x)", "X̄"]),
        ("y_hat", ["ŷ", "yhat", "y_hat", r"\hat y"]),
        ("sigma2", ["σ²", r"\sigma^2", "sigma**2"]),
        ("Sxx", ["S_{xx}", "Sₓₓ", "sxx", "SSxx"]),
        ("x_i", ["xᵢ", "xi", "x_{i}"]),
        ("D1", ["Δ₁", r"\Delta_1", "∆1"]),
    ],
)
def test_ways_to_write_a_variable(variable, texts):
    for text in texts:
        assert read_formula(text, VARIABLES) == Name(variable), text


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("2xy + n b0 + nb0", "2*x*y + n*b0 + n*b0"),
        ("ΣxΣy - (Σx)² + sum_x^2", "sum_x*sum_y - sum_x^2 + sum_x^2"),
        ("Σxᵢβ₁", "sum_x*beta1"),
        (r"\bar xy", "xbar*y"),
        ("1/2x", "(1/2)*x"),
        ("-x^2^y", "-x^(2^y)"),
        ("√2x", "sqrt(2)*x"),
        ("ln x ln y", "log(x)*log(y)"),
        ("ln(x)^2 + log100", "log(x)^2 + log(100)"),
        (r"-\frac n2\ln 2\pi\sigma^2", "(-n/2)*log(2*pi*sigma2)"),
        ("2|x - |y||e^x", "2*abs(x - abs(y))*exp(x)"),
        (r"\sqrt[3]{x^{2}}", "(x^2)^(1/3)"),
        ("∂Q/∂β₀ = 0,5x", "0.5*x"),
        ("y = 1,000x", "1000*x"),
    ],
)
def test_structure(text, read_as):
    assert formula_text(read_formula(text, VARIABLES)) == read_as


def test_variables_take_precedence_over_constants():
    assert formula_text(read_formula("2e-1 + e^pi", ["e", "pi"])) == "2*e - 1 + e^pi"


@pytest.mark.parametrize(
    ("text", "variables", "message"),
    [
        ("2X", ["x", "y"], r"`X` is not a variable here\. Did you mean `x`\? Use x, y\."),
        ("x2", ["x"], "`x2` is not a variable"),
        ("Σx²", ["sum_x"], "not a variable"),
        ("Σxy", ["sum_x", "y"], "not a variable"),
        ("x̄", ["x"], "`xbar` is not a variable"),
        ("x/(1-1)", ["x"], "divides by zero"),
        ("x + 9^9^9", ["x"], "too large"),
        ("2x + 1 = 0", ["x"], "one expression"),
        ("x" * 101, ["x"], "limit is 100"),
    ],
)
def test_unreadable(text, variables, message):
    with pytest.raises(Unreadable, match=message):
        read_formula(text, variables)


@pytest.mark.parametrize(
    "value", [-3, -1, 1, Fraction(-1, 3), Fraction(5, 4), Surd(-2), Decimal("-1.5E-30"), PI]
)
@pytest.mark.parametrize("operator", "+-*/^")
def test_any_constant_reads_back_in_any_place(operator, value):
    for operands in [(Constant(value), Name("x")), (Name("x"), Constant(value))]:
        tree = call(operator, *operands)
        if operator != "^" or value != Decimal("-1.5E-30"):
            assert same_value(read_formula(formula_text(tree), ["x"]), tree, ["x"])

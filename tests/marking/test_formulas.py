import pytest

from psgen.marking.formulas import mark_formula
from psgen.marking.question import mark_question
from psgen.problems.draw import draw
from psgen.problems.statement import question_of
from psgen.quiz.bank import Bank

BANK = Bank()


def marked(variant, name, typed):
    return next(mark for mark in mark_question(variant, {name: typed}) if mark.name == name)


@pytest.mark.parametrize(
    ("problem", "name", "typed", "status"),
    [
        ("partial-derivatives", "by_intercept", "∂Q/∂β0 = -2Σy + 2nβ₀ + 2β₁Σx", "correct"),
        ("partial-derivatives", "by_intercept", "2(n b0 + b1 sum_x - sum_y)", "correct"),
        ("partial-derivatives", "by_intercept", "sum_y - n*beta0 - beta1*sum_x", "mistake"),
        ("partial-derivatives", "by_slope", "2*b1*sum(x^2)+2*b0*sum(x)-2*sum(x*y)", "correct"),
        ("partial-derivatives", "by_slope", "-2(Σxy - β0Σx - β1(Σx)²)", "mistake"),
        ("partial-derivatives", "by_slope", "sum((y - beta0 - beta1*x)^2)", "unreadable"),
        ("cramer-equals-centred", "denominator", "Δ = nΣx² - (Σx)²", "correct"),
        ("intercept", "numerator", r"n(\bar y S_{xx} - \bar{x} S_{xy})", "correct"),
        ("intercept", "denominator", "n*sum_xx - sum_x^2", "unreadable"),
        ("inverse-2x2", "top_right", "b/(bc-ad)", "correct"),
        ("inverse-2x2", "top_right", "-c/(ad-bc)", "mistake"),
        ("moments", "expectation", "E[Y_i] = β₀ + β₁xᵢ", "correct"),
        ("moments", "expectation", "beta0 + beta1*x", "correct"),
        ("moments", "variance", "sigma2", "correct"),
        ("moments", "likelihood", "-n ln(σ√(2π)) - Q/(2σ²)", "correct"),
        ("moments", "likelihood", "Q", "wrong"),
        ("through-origin", "estimate", r"\frac{\sum x_iy_i}{\sum x_i^2}", "correct"),
    ],
)
def test_what_students_type(problem, name, typed, status):
    assert marked(draw(BANK.load(f"theory/{problem}"), 1), name, typed).status == status


def test_an_unbracketed_denominator_goes_to_review():
    variant = draw(BANK.load("theory/moments"), 1)
    mark = marked(variant, "likelihood", "-n/2 log(2πσ²) - Q/2σ²")
    assert mark.status == "wrong"
    assert "brackets" in mark.verdict.review


@pytest.mark.parametrize(
    ("determinant", "entry", "status"),
    [
        ("ad + bc", "d/(ad + bc)", "follow-through"),
        ("ac - bd", "d/(ac - bd)", "follow-through"),
        ("ac - bd", "d/(ad - bc)", "correct"),
        ("ac - bd", "a/(ac - bd)", "wrong"),
        ("1", "d", "mistake"),
    ],
)
def test_a_formula_may_follow_from_an_earlier_one(determinant, entry, status):
    variant, own = draw(BANK.load("theory/inverse-2x2"), 1), {}
    mark_formula(variant, variant.asked[0], determinant, own)
    assert mark_formula(variant, variant.asked[1], entry, own).status == status


@pytest.fixture
def expansion(tmp_path):
    (tmp_path / "p.md").write_text(
        "# Expand\n```r\nshown <- quote((b + a)^2)\nkey <- quote(b^2 + 2 * a * b + a^2)\n```\n"
        "## key: Multiply out $`r shown`$.\n"
    )
    return draw(Bank([tmp_path]).load("p"), 1)


@pytest.mark.parametrize("typed", ["(b+a)^2", "(a+b)^2", "1*(a+b)^2 + 0", "(a+b)^2 + a - a"])
def test_copying_the_question_earns_nothing(expansion, typed):
    assert marked(expansion, "key", typed).marks == 0
    assert marked(expansion, "key", "a^2 + b^2 + 2ab").status == "correct"


def test_the_names_are_not_listed_in_the_order_of_the_key(expansion):
    assert question_of(expansion).parts[0].instruction.endswith("only $a$ and $b$.")

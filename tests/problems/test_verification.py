import sys

import pytest

from psgen.problems import verification
from psgen.problems.draw import draw
from psgen.problems.verification import unproved_lines
from psgen.quiz.bank import Bank

PROBLEM = r"""# A derivation
```r
source("theory/general.R")
symbols(epsilon = "\\varepsilon_i")
epsilon <- quote(N(0, sigma^2))
Q <- quote(sum((y - beta1 * x)^2))
k <- sample(2:9, 1)
proof <- derive(%s)
```
## proof: Find it.
"""


@pytest.fixture
def faults(tmp_path):
    def check(lines):
        (tmp_path / "p.md").write_text(PROBLEM % lines, encoding="utf-8")
        return unproved_lines(draw(Bank([tmp_path]).load("p"), 1))

    return check


@pytest.mark.parametrize(
    ("start", "right", "wrong"),
    [
        ("deriv(Q, beta1)", "-2 * sum(x * (y - beta1 * x))", "-2 * sum(y - beta1 * x)"),
        ("sum(a + x)", "n * a + sum_x", "3 * a + sum_x"),
        ("sum(a + x)", "n * a + sum_x", "4 * a + sum_x"),
        ("sqrt(sum((x - xbar)^2) / (n - 2))", "sqrt(Sxx / (n - 2))", "sqrt(Sxx / (n - 1))"),
        ("sum((x - xbar)^2)", "Sxx", "sum_xx - sum_x^2"),
        ("sum(x * y)", "sum_xy", "sum_x * sum_y"),
        ("D1 / D", "Sxy / Sxx", "Sxx / Sxy"),
        ("solve(rbind(c(a, b), c(c, d)))[1, 2]", "b / (b * c - a * d)", "c / (b * c - a * d)"),
        ("Var(mean(epsilon))", "sigma^2 / n", "sigma^2"),
        ("E(epsilon^4)", "3 * sigma^4", "sigma^4"),
        ("deriv(a^.(k), a)", ".(k) * a^.(k - 1)", "a^.(k - 1)"),
        ("sqrt(a^2)", "abs(a)", "a"),
    ],
)
def test_a_right_line_is_proved_and_a_wrong_one_is_caught(faults, start, right, wrong):
    assert faults(f"{start}, {right}") == []
    (message,) = faults(f'{start}, "Why." = {right}, {wrong}')
    assert "p.md:8: line 3 of `proof` does not follow" in message


def test_a_line_with_no_symbolic_form_is_not_passed(faults):
    (message,) = faults("median(x), median(x)")
    assert "cannot be checked" in message
    assert "`median`" in message


def test_a_vast_power_is_refused_rather_than_expanded(faults):
    (message,) = faults("9^9^9, k")
    assert "a power over 20" in message


@pytest.mark.parametrize(
    "lines",
    [
        "b1 / sqrt(1 + sum((y - b0 - b1 * x)^2)), b1 * sqrt(1 + sum((y - b0 - b1 * x)^2))",
        "sum((y - b0 - b1 * x)^2)^20, sum((y - b0 - b1 * x)^2)",
    ],
)
def test_a_wrong_line_is_caught_though_it_is_too_long_to_simplify(faults, lines):
    (message,) = faults(lines)
    assert "does not follow" in message


def test_a_hidden_zero_divisor_is_named(faults):
    (message,) = faults("1 / (a * (b + 1) - a * b - a), k")
    assert "divides by zero" in message


def test_a_long_proof_is_given_up_once_for_all_variants(tmp_path, monkeypatch):
    lines = ".(k) * (a + b + c)^20, .(k) * (a^2 + 2 * a * (b + c) + (b + c)^2)^10"
    (tmp_path / "p.md").write_text(PROBLEM % lines, encoding="utf-8")
    problem, tracer = Bank([tmp_path]).load("p"), sys.gettrace()
    with monkeypatch.context() as patch:
        patch.setattr(verification, "MAX_CALLS", 1000)
        (message,) = unproved_lines(draw(problem, 1))
    assert "line 2 of `proof` is too much work to prove" in message
    assert sys.gettrace() is tracer
    assert all(unproved_lines(draw(problem, seed)) == [message] for seed in range(2, 6))
    assert unproved_lines(draw(Bank([tmp_path]).load("p"), 1)) == []

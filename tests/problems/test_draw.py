from fractions import Fraction
from random import Random

import numpy as np
import pytest

from psgen.errors import InputError
from psgen.problems.definitions import File
from psgen.problems.draw import draw
from psgen.problems.graph import DRAW, Values
from psgen.problems.parse import parse_problem
from psgen.problems.random_values import Draw
from psgen.quiz.bank import Bank

BANK = Bank()


def problem(code, parts="## b: Find it."):
    text = f"# Test\n```r\n{code}\ngiven(a)\n```\nTake `r a`.\n{parts}\n"
    return parse_problem("test", {"test.md": File("test.md", "test.md", text)}.get)


@pytest.mark.parametrize("difficulty", ["integer", "decimal", "fraction"])
def test_the_line_drawn_first_is_the_data_s_own(difficulty):
    graph, attempt = (
        problem("a <- line_data(n = 5:12)\nb <- 1", "## b: x").graph,
        Draw(Random(1), difficulty),
    )
    for _ in range(200):
        data = Values(graph, {DRAW: attempt})["a"]
        (slope, intercept), (rss,), *_ = np.polyfit(data["x"], data["y"], 1, full=True)
        exact = [Fraction(b).limit_denominator(20) for b in (slope, intercept)]
        assert [float(b) for b in exact] == pytest.approx([slope, intercept], abs=1e-9)
        assert rss > 1e-6 and abs(exact[0]) not in (0, 1)
        assert (exact[0].denominator == 1) == (difficulty == "integer")
        assert difficulty == "fraction" or all((100 * b).denominator == 1 for b in exact)


@pytest.mark.parametrize(("difficulty", "scale"), [("integer", 1), ("decimal", 100)])
def test_difficulty_governs_the_sums_of_squares(difficulty, scale):
    for seed in range(30):
        values = draw(BANK.load("slr/fit-from-sums"), seed, difficulty).values
        assert all(values[name] * scale % 1 == 0 for name in ("Sxx", "Sxy", "Syy", "rss", "sigma2"))


@pytest.mark.parametrize(
    ("code", "parts", "left"),
    [
        ("b <- a^2\nc <- 2 * a", "## b: x\n## c: x", {1, 3}),  # equal answers at 2
        ('b <- a^2\nmistake(b, 2 * a, "Doubled.")', "## b: x", {1, 3}),  # the mistake passes at 2
        ('b <- 30 + a / 5\nmistake(b, 30, "Dropped.")', "## b: x", {3}),  # 30 is 30.2 or 30.4, rounded
        ("m <- 1 / (a + 2)\nwritten_down(m)\nb <- 1000 * m - 333 + a", "## b: x", {2, 3}),  # 1/3 strays
        ("m <- a / 3\nwritten_down(m)", "## b: x\n- [`r m > 0.3331`] Yes\n- [`r m <= 0.3331`] No", {2, 3}),
        ("", "## b: x\n- [x] `r a`\n- [ ] 2", {1, 3}),  # the same option twice
    ],
)  # fmt: skip
def test_degenerate_draws_are_screened_out(code, parts, left):
    drawn = problem(f"a <- sample(3, 1)\n{code}", parts)
    assert {draw(drawn, seed).given["a"] for seed in range(30)} == left


def test_an_impossible_condition_is_named():
    with pytest.raises(InputError, match=r"keep_if\(a > 3\).*test.md:5"):
        draw(problem("a <- sample(3, 1)\nb <- a\nkeep_if(a > 3)"), 1)

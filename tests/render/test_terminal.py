import random
import re
import subprocess
import sys
from fractions import Fraction

import pytest

from psgen.problems.content import Answer, Dataset, Prompt, Question, Section, Solution, Step
from psgen.render.terminal import line_text, question_text, solution_text, tex_to_text, to_text


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\hat\beta_1 = \frac{S_{xy}}{S_{xx}} \approx -0.5", "β̂₁ = Sxy/Sxx ≈ −0.5"),
        (r"\sum x_i^2 - \frac{\left(\sum x\right)^2}{n}", "Σxᵢ² − (Σx)²/n"),
        (r"\frac{a-b}{c}", "(a − b)/c"),
        (r"\frac{a}{2b}", "a/(2b)"),
        (r"\frac12 x", "(1/2)x"),
        (r"2\frac{1}{5}", "2(1/5)"),
        (r"1 - \frac{-3}{4}", "1 − (−3/4)"),
        (r"\sqrt{2}x + \sqrt{1 + \frac1n}", "√2·x + √(1 + 1/n)"),
        (r"\frac{b}{\operatorname{se}(b)}", "b/se(b)"),
        (r"|t| > 2 \text{ at 5\%}", "|t| > 2 at 5%"),
        (r"(X^\top X)^{-1} e^{a+b}", "(XᵀX)⁻¹e^(a+b)"),
        (r"1{,}000 \in (0, \infty]", "1,000 ∈ (0, ∞]"),
        (
            r"D = \begin{vmatrix} 10 & -2 \\ 2 & 180 \end{vmatrix}",
            "D = │ 10   −2 │\n    │  2  180 │",
        ),
    ],
)
def test_formulas(tex, text):
    assert tex_to_text(tex) == text


def arithmetic(rng, depth):
    """Random TeX, and its value."""
    if depth == 0:
        number = rng.randint(1, 30)
        return str(number), Fraction(number)
    (a, x), (b, y) = (arithmetic(rng, rng.randrange(depth)) for _ in range(2))
    forms = [(f"{a} + {b}", x + y), (rf"{a} - \left({b}\right)", x - y), (f"({a})^2", x * x)]
    if y:
        fraction = rf"\frac{{{a}}}{{{b}}}"
        forms += [(fraction, x / y), (f"{fraction}({b})", x), (f"{fraction}^2", (x / y) ** 2)]
        forms += [(rf"3 \times {fraction}", 3 * x / y), (rf"\frac{{-({a})}}{{{b}}}", -x / y)]
    return rng.choice(forms)


def test_text_has_the_value_of_the_formula():
    rng = random.Random(2)
    for _ in range(500):
        tex, value = arithmetic(rng, 4)
        text = re.sub(r"(?<=[0-9)²])\(", "*(", tex_to_text(tex))
        text = re.sub("[0-9]+", r"F(\g<0>)", text).translate({0x2212: "-", 0xD7: "*", 0xB2: "**2"})
        assert eval(text, {"F": Fraction}) == value, tex


def test_broken_tex_still_gives_safe_text():
    rng = random.Random(3)
    tokens = r"{ } ( ] ^ _ & \\ \frac \sqrt \left \right \hat \begin{array} \end{array} x 1 \no \ $"
    for _ in range(500):
        assert "\x1b" not in tex_to_text(" ".join(rng.choices([*tokens.split(), "\x1b"], k=8)))
    assert "x" in tex_to_text("{" * 5000 + "x")


def test_markdown():
    markdown = "A **bold** `a*b*c` at \\$5,\n$x_1$.\n\n| x | $\\hat y$ |\n|:--|--:|\n| a | $-20$ |"
    assert to_text(markdown) == "A bold a*b*c at $5, x₁.\n\n  x    y\u0302\n  ──────\n  a  −20"
    assert to_text("```\nfit$a  $b\n```\n- one\n- two") == "  fit$a  $b\n\n• one\n• two"


def test_a_long_line_wraps_and_loses_nothing():
    tex = "S = " + " - ".join(map(str, range(100, 130))) + " = -5"
    text = line_text(tex, 50)
    assert max(map(len, text.split("\n"))) <= 50
    assert text.split() == tex_to_text(tex).split()


def test_no_control_character_reaches_the_terminal():
    bad = "a\x1b[2J\x07\x9b\r\u202eb"
    part = Prompt(bad, "choice", (bad,), Fraction(1), bad, ((bad, bad),))
    question = Question("p", bad, (f"${bad}$ `{bad}`", Dataset(bad, (bad,), ((bad,),))), (part,))
    answer = Answer(bad, bad, bad, ((Fraction(1), bad),))
    solution = Solution((answer,), (Section(bad, (Step((bad,), (bad,)),)),))
    text = question_text(question) + solution_text(solution)
    assert "[2J" in text
    assert text.replace("\n", "").isprintable()


def test_nothing_heavy_is_imported():
    code = "import sys, psgen.render.terminal; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"jinja2", "markdown_it", "latex2mathml"} & set(loaded)

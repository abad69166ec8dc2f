from fractions import Fraction
from random import Random

import pytest

from psgen.expressions.author import parse_expression
from psgen.expressions.numerals import Numerals
from psgen.expressions.tex import Typesetter
from psgen.expressions.tree import Constant, Name, rewrite
from psgen.expressions.values import Matrix
from psgen.problems.stages import stages_of

NUMERALS = Numerals(5, fractions=True)


def written(stages, scope):
    return [stage.tex(list(map(NUMERALS, stage.numbers(scope)))) for stage in stages]


@pytest.mark.parametrize(
    ("code", "scope", "expected"),
    [
        ("a - b^2 / n", {"a": 180, "b": -2, "n": 10}, [r"180 - \frac{(-2)^{2}}{10}", r"180 - \frac{2}{5}"]),
        ("sum(x^2)", {"x": (1, -2, 3)}, ["1^{2} + (-2)^{2} + 3^{2}", "1 + 4 + 9"]),
        ("a + c(-1, 1) * b * 2", {"a": 5, "b": 3}, [r"5 \pm 3 \times 2", r"5 \pm 6"]),
        ("pt(abs(a), 8, lower.tail = FALSE)", {"a": -2}, ["P(T_{8} > 2)"]),
        ("det(m)", {"m": Matrix(((2, -3), (4, 5)))}, [r"\begin{vmatrix} 2 & -3 \\ 4 & 5 \end{vmatrix}", r"2 \times 5 - (-3) \times 4"]),
        ("sum(x)", {"x": tuple(range(13))}, []),
    ],
)  # fmt: skip
def test_stages(code, scope, expected):
    assert written(stages_of(parse_expression(code), scope), scope) == expected


@pytest.mark.parametrize("code", ["a + b * c", "a / b - c", "-a * sqrt(b^2) * (c - a)", "a^b / c"])
def test_one_plan_gives_what_typesetting_each_set_of_numbers_does(code):
    tree, rng = parse_expression(code), Random(1)
    first = stages_of(tree, dict.fromkeys("abc", 2))[:1]
    numbers = [1, -1, 7, -12, Fraction(2, 3), Fraction(-5, 7), Fraction(-1234, 100)]
    for _ in range(200):
        scope = {name: rng.choice(numbers) for name in "abc"}
        filled = rewrite(tree, lambda n, s=scope: Constant(s[n.name]) if type(n) is Name else None)
        assert written(first, scope) == [Typesetter(str, NUMERALS)(filled)]

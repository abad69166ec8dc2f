import re
from fractions import Fraction
from random import Random

import pytest

from psgen.expressions.author import parse_expression
from psgen.expressions.display import fraction_tex
from psgen.expressions.evaluate import evaluate
from psgen.expressions.tex import Typesetter, default_symbol
from psgen.expressions.tree import Constant, Name, call
from psgen.expressions.typed import read_formula

typeset = Typesetter(lambda name: r"\sum x" if name == "s" else default_symbol(name), fraction_tex)


@pytest.mark.parametrize(
    ("code", "tex"),
    [
        ("a - (b + c)", "a - (b + c)"),
        ("a + (b - c)", "a + b - c"),
        ("a - -b", "a - (-b)"),
        ("a + -b", "a - b"),
        ("-(a + b)", "-(a + b)"),
        ("(-2)^2", "(-2)^{2}"),
        ("-2^2", "-2^{2}"),
        ("(a^b)^c", "(a^{b})^{c}"),
        ("(a / b)^2", r"(\frac{a}{b})^{2}"),
        ("(a + b) / (c * d)", r"\frac{a + b}{c d}"),
        ("2 * 3", r"2 \times 3"),
        ("1 * a", "a"),
        ("s^2", r"(\sum x)^{2}"),
        ("s * a", r"(\sum x) a"),
        ("a * s", r"a \sum x"),
        ("-s * a", r"(-\sum x) a"),
        ("1 * s * a", r"(\sum x) a"),
        ("sum(a + b)", r"\sum (a + b)"),
        ("deriv(Q, beta0)", r"\frac{\partial Q}{\partial \beta_{0}}"),
        ("deriv(a * b, b)", r"\frac{\partial}{\partial b}(a b)"),
        ("deriv(deriv(Q, b), b)", r"\frac{\partial^2 Q}{\partial b^2}"),
        ("solve(A)[1, 2]", "(A^{-1})_{12}"),
    ],
)
def test_brackets(code, tex):
    assert re.sub(r"\\left|\\right", "", typeset(parse_expression(code))) == tex


def random_tree(random, depth):
    if depth == 0:
        return random.choice([*map(Name, "abc"), *map(Constant, (1, -1, 2, -3, Fraction(-2, 5)))])
    operator = random.choice(["+", "-", "*", "*", "/", "^", "neg"])
    left, right = (random_tree(random, random.randrange(depth)) for _ in range(2))
    if operator == "neg":
        return call(operator, left)
    return call(operator, left, Constant(2) if operator == "^" else right)


def test_what_is_printed_reads_back_with_the_same_value():
    random, scope = Random(1), {"a": Fraction(7, 3), "b": -11, "c": Fraction(13, 17)}
    for _ in range(1500):
        tree = random_tree(random, 4)
        try:
            value = evaluate(tree, scope)
        except ArithmeticError:
            continue
        assert evaluate(read_formula(typeset(tree), list(scope)), scope) == value, typeset(tree)

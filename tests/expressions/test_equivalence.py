import json
from random import Random

import pytest
import sympy

from psgen.errors import Unreadable
from psgen.expressions.equivalence import equivalent, repeats, same_value
from psgen.expressions.tree import Constant, Name, call
from psgen.expressions.typed import formula_text, read_formula

VARIABLES = ["a", "b", "n", "x", "y", "sigma"]


def test_agrees_with_the_reference_cases(shared):
    for line in (shared / "reference/answer_cases.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        try:
            equal = equivalent(case["typed"], case["key"], case["variables"])
            verdict = "equal" if equal else "different"
        except Unreadable:
            verdict = "unreadable"
        assert verdict == case["expect"], case


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("log(a^2*b)", "2log(a) + log(b)"),
        ("log(ab) - log(a) - log(b)", "0"),
        ("1 + (exp(x) + y - exp(x))", "1 + y"),
        ("exp(x)exp(-y)", "exp(x - y)"),
        ("log(1 + exp(x))", "x + log(1 + exp(-x))"),
        ("x^a/x^b", "x^(a - b)"),
        ("sqrt(x - 1000)^2", "x - 1000"),
        ("sqrt((x - 5)(6 - x))", "sqrt(x - 5)sqrt(6 - x)"),
        ("sqrt(a)sqrt(b)sqrt(n)sqrt(x)sqrt(y)", "sqrt(abnxy)"),
        ("1/(sqrt(x^2 + 1) - x)", "sqrt(x^2 + 1) + x"),
        ("(-1)^(n + 1)", "-(-1)^n"),
        ("x^400/x^399", "x"),
        ("-n/2 ln(2πσ²)", "-n ln(σ√(2π))"),
        ("σ√(2π)", "√(2πσ²)"),
    ],
)
def test_equal(a, b):
    assert equivalent(a, b, VARIABLES)
    assert equivalent(b, a, VARIABLES)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("abs(x)", "x"),
        ("sqrt(x^2)", "x"),
        ("exp(log(x^2)/2)", "x"),
        ("abs(xy)", "x abs(y)"),
        ("abs(x + 5000)", "x + 5000"),
        ("abs((x - 5)(x - 6))", "(x - 5)(x - 6)"),
        ("x + 1e-20", "x"),
        ("x + 1e-300", "x"),
        ("log(x) + 1e-20", "log(x)"),
        ("exp(-100x)", "0"),
        ("x + exp(-100x^2)", "x"),
        ("exp(-100 - x^2)", "0"),
        ("3.14159265358979", "pi"),
        ("sqrt(-1 - x^2)", "x"),
        ("1/(x - x)", "x"),
        ("1e60(log(6x) - log(2) - log(3x))", "x"),
    ],
)
def test_different(a, b):
    assert not equivalent(a, b, VARIABLES)
    assert not equivalent(b, a, VARIABLES)


def random_expression(random, depth):
    """The same random expression as our tree and as SymPy's."""
    if not depth:
        leaf = random.choice(["x", "y", "x", 1, 2, -3])
        if isinstance(leaf, str):
            return Name(leaf), sympy.Symbol(leaf, real=True)
        return Constant(leaf), sympy.Integer(leaf)
    (a, p), (b, q) = (random_expression(random, random.randrange(depth)) for _ in "ab")
    return random.choice(
        [
            lambda: (call("+", a, b), p + q),
            lambda: (call("-", a, b), p - q),
            lambda: (call("*", a, b), p * q),
            lambda: (call("/", a, b), p / q),
            lambda: (call("^", a, Constant(2)), p**2),
            lambda: (call("neg", a), -p),
            lambda: (call("abs", a), abs(p)),
            lambda: (call("exp", a), sympy.exp(p)),
            lambda: (call("sqrt", call("abs", a)), sympy.sqrt(abs(p))),
            lambda: (call("log", call("abs", a)), sympy.log(abs(p))),
        ]
    )()


@pytest.mark.parametrize("seed", range(120))
def test_agrees_with_sympy(seed):
    random = Random(seed)
    tree, expression = random_expression(random, 5)
    while expression.has(sympy.zoo, sympy.nan) or not expression.free_symbols:
        tree, expression = random_expression(random, 5)
    expanded = sympy.expand(expression)
    for form in (formula_text(tree), str(expanded), sympy.latex(sympy.together(expression))):
        assert same_value(read_formula(form.replace("E", "e"), "xy"), tree, "xy"), form
    assert not same_value(read_formula(f"{expanded} + y/1000".replace("E", "e"), "xy"), tree, "xy")


@pytest.mark.parametrize(
    ("typed", "shown", "expected"),
    [
        ("(x - y)^2", "(x - y)^2", True),
        ("1*((-y + x))^2 + 0", "(x - y)^2", True),
        ("2(x - y)^2/2", "(x - y)^2", True),
        ("-(-(x - y)^2)", "(x - y)^2", True),
        ("(b + a)x^1", "x(a + b)", True),
        ("y + n - n + x/a", "x/a + y", True),
        ("-(y - x)", "x - y", True),
        ("2 x/b a/2", "ax/b", True),
        ("x^2 - 2xy + y^2", "(x - y)^2", False),
        ("ax + bx", "x(a + b)", False),
        ("6x", "2*3x", False),
        ("b/a", "a/b", False),
        ("y^x", "x^y", False),
        ("x + y", "x - y", False),
        ("2x", "x", False),
        ("x + 0", "x", True),
    ],
)
def test_repeats(typed, shown, expected):
    assert repeats(read_formula(typed, VARIABLES), read_formula(shown, VARIABLES)) is expected

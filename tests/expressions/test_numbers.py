from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest
import sympy

from psgen.expressions.author import parse_expression
from psgen.expressions.display import fixed, stored
from psgen.expressions.evaluate import evaluate
from psgen.expressions.numbers import Surd, real


def value(text):
    return evaluate(parse_expression(text), {})


def expression(rng, depth):
    """The same random expression in R and, by construction, in SymPy."""
    if not depth:
        top = rng.randint(1, 400)
        return f"{top / 8}", sympy.Rational(top, 8)
    (a, p), (b, q) = expression(rng, depth - 1), expression(rng, rng.randrange(depth))
    return rng.choice(
        [
            (f"({a} + {b})", p + q),
            (f"({a} - {b})", p - q),
            (f"({a} * {b})", p * q),
            (f"({a} / (1 + {b}^2))", p / (1 + q**2)),
            (f"(-{a}^2)", -(p**2)),
            (f"sqrt(abs({a}))", sympy.sqrt(abs(p))),
            (f"log(1 + {a}^2)", sympy.log(1 + p**2)),
        ]
    )


def test_arithmetic_agrees_with_sympy():
    rng = Random(1)
    for _ in range(300):
        text, expected = expression(rng, 3)
        found = value(text)
        if "sqrt" not in text and "log" not in text:
            assert found == Fraction(expected.p, expected.q), text
        else:
            assert abs(sympy.Float(str(real(found)), 50) - expected.evalf(50)) < 1e-28, text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1 + 0.2", Fraction(3, 10)),
        ("sqrt(8) + sqrt(2)", Surd(18)),
        ("sqrt(2) * sqrt(18)", 6),
        ("(-sqrt(3))^3", Surd(-27)),
        ("1 / sqrt(4/9)", Fraction(3, 2)),
        ("-2^2", -4),
        ("2^-1", Fraction(1, 2)),
        ("-1:1", (-1, 0, 1)),
    ],
)
def test_values_stay_exact(text, expected):
    found = value(text)
    assert found == expected
    assert not isinstance(found, Decimal | float)


@pytest.mark.parametrize(
    "text", ["1/0", "0^-1", "sqrt(-1)", "log(0)", "(-8)^(1/3)", "9^9^9", "exp(1e9)"]
)
def test_what_has_no_value_is_refused(text):
    with pytest.raises(ArithmeticError):
        value(text)


def test_display_rounds_half_away_from_zero():
    assert [fixed(Fraction(n, 16), 3) for n in (1, -1, 0)] == ["0.063", "-0.063", "0.000"]
    assert fixed(Fraction(-1, 10**6), 3) == "0.000"
    assert stored(value("sqrt(2)")) == "1.4142135623730950488"

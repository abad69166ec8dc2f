from fractions import Fraction

import pytest

from psgen.errors import Unreadable
from psgen.expressions.typed import read_interval


def ends(text):
    return [(first[-1].value, second[-1].value) for first, second in read_interval(text)]


@pytest.mark.parametrize(
    "text",
    [
        *("(1.2, 3.4)", "(1.2,3.4)", "[1,2; 3,4]", "(1,2, 3,4)", "(1,2,3,4)", "]1,2;3,4["),
        *("1.2 to 3.4", "from 1.2 to 3.4", "between 1.2 and 3.4", "1.2 3.4", "1,2 3,4"),
        *("1.2 – 3.4", "1.2-3.4", "1,2 - 3,4", "1.2..3.4", "1.2 kg to 3.4 kg", "c(1.2, 3.4)"),
        *("2.3 ± 1.1", "2.3 +/- 1.1", "2.3 +- 1.1", r"$2.3\pm1.1$", "2,3 ± 2(0,55)"),
        *("1.2 < mu < 3.4", "1.2 ≤ β₁ ≤ 3.4", "μ ∈ [1.2, 3.4]", "CI = (1.2, 3.4)"),
        *("95% CI: (1.2, 3.4)", "95% CI (1.2, 3.4)", "lower = 1.2, upper = 3.4"),
        *("b1 ± t*se = (1.2, 3.4)", "(6/5, 3 2/5)", "(2.3-1.1, 2.3+1.1)", "(1+5)/5, (18-1)/5"),
        *(r"\left[\frac{6}{5}, \frac{17}{5}\right]", "(6/5 = 1.2, 17/5 = 3.4)"),
    ],
)
def test_ways_to_type_an_interval(text):
    assert ends(text) == [(Fraction("1.2"), Fraction("3.4"))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, [(-3, -1)]) for text in ("(-3,-1)", "-3 -1", "−3 – −1", "-3--1", "-2 ± 1")),
        ("-3 - 1", [(-3, 1)]),
        ("(3, 1)", [(3, 1)]),
        ("100 200", [(100, 200)]),
        ("(1,5,7)", [(1, Fraction("5.7")), (Fraction("1.5"), 7)]),
        ("(2, 3,500)", [(2, Fraction("3.5")), (2, 3500)]),
    ],
)
def test_signs_order_and_alternatives(text, expected):
    assert ends(text) == expected


def test_each_form_gives_each_end_a_side():
    ((first, second),) = read_interval("2.3 ± 1.1 = (1.2, 3.5)")
    assert [side[1:] for side in first] == [(None, True, "2.3 − 1.1"), (1, True, "1.2")]
    assert [side.value for side in second] == [Fraction("3.4"), Fraction("3.5")]


def test_a_margin_left_as_arithmetic_is_unfinished():
    (((first,), _),) = read_interval("2.3 ± 2*0.55")
    assert not first.finished


@pytest.mark.parametrize(
    "text", ["3.4", "(1, 2, 3)", "(1, )", "(a, b)", "(1, 1/0)", "1 ± 2 ± 3", "(1, 2) or (3, 4)"]
)
def test_unreadable(text):
    with pytest.raises(Unreadable):
        read_interval(text)

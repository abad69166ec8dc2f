from fractions import Fraction

import pytest

from psgen.errors import Unreadable
from psgen.expressions.typed import read_bracket


@pytest.mark.parametrize(
    ("low", "high", "texts"),
    [
        (None, "0.001", ["< 0.001", "p-value ≤ .001", "p<0,001", "p = <0.001", "0.001 > p"]),
        (None, "0.001", ["less than 0.001", r"$p \le 10^{-3}$", "P(|T| > 5) < 0.1%", "p << 1e-3"]),
        (None, "2.2e-16", ["< 2.2e-16", "p-value: < 2.2e-16"]),
        ("0.2", None, ["p > 0.2", ">20%", "greater than 0.2"]),
        ("0.02", "0.05", ["0.02 < p < 0.05", "0.05 > p > 0.02", "0,02<p<=0,05", "2% < p < 5%"]),
        ("0.02", "0.05", ["between 0.02 and 0.05", "p is between .05 and .02", "p>.02 and p<.05"]),
    ],
)
def test_bounds(low, high, texts):
    for text in texts:
        assert read_bracket(text) == (low and Fraction(low), high and Fraction(high)), text


@pytest.mark.parametrize("text", ["0.03", "p = 0.03", "P(T > 2) = 0.03", "no idea", "", "\u200b"])
def test_not_an_inequality(text):
    assert read_bracket(text) is None


@pytest.mark.parametrize(
    "text", ["p <", "0.05 < p < 0.02", "0.02 < p > 0.05", "p = 0.03 < 0.05", "p < alpha", "1 < 2"]
)
def test_unreadable(text):
    with pytest.raises(Unreadable):
        read_bracket(text)

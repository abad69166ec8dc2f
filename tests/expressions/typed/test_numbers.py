import subprocess
import sys
from fractions import Fraction

import pytest

from psgen.errors import Unreadable
from psgen.expressions.numbers import Surd
from psgen.expressions.typed import read_number


def only_side(text):
    ((side,),) = read_number(text)
    return side


@pytest.mark.parametrize(
    "text",
    [
        *(
            "0.529",
            ".529",
            "+0.529",
            "0,529",
            ",529",
            "5.29e-1",
            "5,29E−1",
            "52.9%",
            "52.9 percent",
        ),
        *("5.29×10^-1", "5.29 x 10⁻¹", r"5.29\times10^{-1}", "5.29*10**(-1)", "(0.529)"),
        *("０．５２９", "٠٫٥٢٩", "०.५२९", "\u00a00.5\u200b29\ufeff", "0.529.", "0.529…", "'0.529"),
        *("$0{,}529$", r"\(0.529\)", r"\boxed{0.529}", "$0.529", "0.529 kg", "0.529 cm²"),
        *(
            r"0.529\text{ kg}",
            "0.529 dollars per year",
            "=0.529",
            "≈ 0.529",
            "about 0.529",
            "0.529 (3 d.p.)",
            "0.529 kg to 3 sf",
        ),
        *("b1 = 0.529", "β̂₁ = 0.529", r"\hat\beta_1 \approx 0.529", "slope: 0.529", "b1:0.529"),
        *("se(b1) = 0.529", "R^2 = 0.529", "R²=52.9%", "t(8) = 0.529", "F(1, 8) = 0.529"),
        *("b1 = Sxy/Sxx = 0.529", "e = 0.529", "E[Y|x=3] = 0.529", "The slope is 0.529."),
    ],
)
def test_ways_to_type_a_decimal(text):
    assert only_side(text)[:3] == (Fraction(529, 1000), 3, True)


@pytest.mark.parametrize("minus", "-−–—‐‑‒―－﹣")
def test_minus_signs(minus):
    assert only_side(minus + "3/5").value == Fraction(-3, 5)


@pytest.mark.parametrize(
    ("text", "value", "places", "finished", "echo"),
    [
        ("12", 12, 0, True, "12"),
        ("-0.000", 0, 3, True, "−0.000"),
        ("1.2e3", 1200, 0, True, "1.2 × 10^3"),
        ("1.394", "1.394", 3, True, "1.394"),
        ("1,234.5", "1234.5", 1, True, "1234.5"),
        ("1.234,5", "1234.5", 1, True, "1234.5"),
        ("1'234.5", "1234.5", 1, True, "1234.5"),
        (r"1\,234", 1234, 0, True, "1234"),
        ("1,234,567", 1234567, 0, True, "1234567"),
        (" 950 / 1796 ", "475/898", None, True, "950/1796"),
        ("2,504/1,796", "626/449", None, True, "2504/1796"),
        (r"-\dfrac{3}{5}", "-3/5", None, True, "−3/5"),
        ("3/-5", "-3/5", None, True, "3/(−5)"),
        ("2 1/5", "11/5", None, True, "2 + 1/5"),
        ("-2 1/5", "-11/5", None, True, "−(2 + 1/5)"),
        (r"2\frac15", "11/5", None, True, "2 + 1/5"),
        ("2½", "5/2", None, True, "2 + 1/2"),
        ("³⁄₄", "3/4", None, True, "3/4"),
        ("√2/2", Surd(Fraction(1, 2)), None, True, "sqrt(2)/2"),
        (r"-3\sqrt{2}", Surd(-18), None, True, "−3 × sqrt(2)"),
        ("(980-30)/(1800-4)", "475/898", None, False, "(980 − 30)/(1800 − 4)"),
        ("6 ÷ 4 × 2", 3, None, False, "(6/4) × 2"),
        (r"\left(1.5\right)\cdot 2²", 6, None, False, "1.5 × 2^2"),
        ("-2^2", -4, None, False, "−2^2"),
        ("0.5/0.2", "5/2", None, False, "0.5/0.2"),
    ],
)
def test_one_reading(text, value, places, finished, echo):
    value = Fraction(value) if isinstance(value, str) else value
    assert only_side(text) == (value, places, finished, echo)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,394", [["1.394"], ["1394"]]),
        ("2 504/1796", [["2504/1796"], ["2 + 504/1796"]]),
        ("b1 = 475/898 ≈ 0.529", [["475/898", "0.529"]]),
        ("626/449 = 1,394", [["626/449", "1.394"], ["626/449", "1394"]]),
    ],
)
def test_alternatives_and_sides(text, expected):
    assert [[side.text for side in reading] for reading in read_number(text)] == expected


@pytest.mark.parametrize(
    ("message", "texts"),
    [
        ("not a number", ["b1", "ybar - b1*xbar", "nan", "inf", "2x", "3 or 4", "2 million", "2k"]),
        ("not a number", ["0.3 or b1 = 0.529", "1.4 b1 = 0.529", "not 3", "b1 <= 0.5", "log2(8)"]),
        ("one answer", ["b0 = 1.4, b1 = 0.5", "1, 2", "1; 2"]),
        ("side by side", ["1 2", "0.5 0.6", "1/2 3/4", "2 7/5", "50% 3", "0.529 (0.12)"]),
        ("date", ["3-Apr", "Apr-03", "2026-03-04", "3/4/2026", "3.4.26", "2026-03-04 00:00:00"]),
        ("no value", ["1/0", "0^-1", "sqrt(-1)", "9^9^9", "exp(1e9)", "1/0 = 5"]),
        ("limit", ["1e999", "1" * 501, "1+" * 150 + "1", "-" * 200 + "1"]),
        ("too many", ["10^999*10^999", "1=1=1=1=1=1=1"]),
        ("stops short", ["2/"]),
        ("cannot be", ["__import__('os').getcwd()", "1:2", "<0.5", "2 ± 1", "5\x00"]),
        ("points and commas", ["0.1.2", "1,23,4"]),
        ("value is missing", ["b1 =", "", " \u200b"]),
    ],
)
def test_unreadable(message, texts):
    for text in texts:
        with pytest.raises(Unreadable, match=message):
            read_number(text)


def test_nesting_up_to_the_limits_is_read():
    assert only_side("(" * 240 + "1+1" + ")" * 240).value == 2
    assert only_side("√" * 99 + "1").value == 1


def test_plain_numbers_need_no_parser():
    script = (
        "import sys; from psgen.expressions.typed import read_number as r;"
        "r('0.529'), r('475/898'), r('b1 = 5e-1'); sys.exit('lark' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0

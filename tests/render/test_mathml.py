from xml.etree.ElementTree import fromstring

import pytest

from psgen.errors import InputError
from psgen.render.mathml import to_mathml


def tree(tex, display=False):
    return fromstring(to_mathml(tex, display))


def shown(tex):
    return "".join(tree(tex).itertext()).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"p < 0.05", "p<0.05"),
        (r"\text{<script>a \& b</script>}", "<script>a & b</script>"),
        (r"\text{&#x0003C;b>}", "<b>"),
        (r"95\% \text{ or 5\%}", "95% or 5%"),
        (r"\mathbf{X}\boldsymbol\beta + \mathbf{12}", "𝐗𝜷+𝟏𝟐"),
        (r"\frac12 + x^23", "12+x23"),
        (r"\{1\}", "{1}"),
        ("", ""),
    ],
)
def test_text_is_kept(tex, text):
    assert shown(tex) == text


@pytest.mark.parametrize(
    ("tex", "forms"),
    [
        ("-1 - 2", "prefix infix"),
        ("a = -(-b) - c", "prefix prefix infix"),
        ("{}- 3", "infix"),
        ("|-t| - 1", "prefix infix"),
        (r"(1)^2 - 2 \times -3", "infix prefix"),
    ],
)
def test_a_sign_is_told_from_a_subtraction(tex, forms):
    assert [
        mo.get("form") for mo in tree(tex).findall(".//{*}mo") if mo.text == "−"
    ] == forms.split()


def test_aligned_is_a_table():
    cells = tree(r"\begin{aligned} a &= 1 \\[2pt] b &= 2 \end{aligned}").findall(".//{*}mtd")
    assert [(cell.get("columnalign"), "".join(cell.itertext())) for cell in cells] == [
        ("right", "a"),
        ("left", "=1"),
        ("right", "b"),
        ("left", "=2"),
    ]


def test_a_matrix_takes_a_power_whole():
    base, power = tree(r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}^{-1}").find(".//{*}msup")
    assert ("".join(base.itertext()), "".join(power.itertext())) == ("(12)", "−1")


def test_only_a_sum_with_limits_is_large():
    assert tree(r"\sum x", True).find(".//{*}mo").get("largeop") == "false"
    assert tree(r"\sum_{i=1}^n x", True).find(".//{*}mo").get("largeop") is None


@pytest.mark.parametrize(
    "tex",
    [
        r"\href{javascript:alert(1)}{x}",
        r"\style{color:red}{x}",
        r"\class{a}{x}",
        r"\color{red} x",
        r"\includegraphics{a.png}",
        r"\newcommand{\a}{\a\a}\a",
        r'\hspace{"}',
        r"\betta + 12",
        r"\frac{12}{3",
        r"x}",
        r"\frac{1}",
        r"x^",
        r"\left( x",
        r"\begin{vmatrix} 1",
        r"\begin{nothing} 1 \end{nothing}",
        r"95% + 1",
    ],
)
def test_bad_tex_is_refused_and_quoted(tex):
    with pytest.raises(InputError) as error:
        to_mathml(tex)
    assert f"`{tex}`" in str(error.value)


@pytest.mark.parametrize("tex", ["x" * 20_001, "{" * 41 + "}" * 41, r"\hat" * 2000 + " x", "\x1b"])
def test_limits(tex):
    with pytest.raises(InputError):
        to_mathml(tex)

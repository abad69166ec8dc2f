import random
import re

import pytest

from psgen.errors import InputError
from psgen.render.mathml import to_mathml
from psgen.render.pdf.maths.formula import typeset
from psgen.render.pdf.maths.layout import lay_out


def width(tex):
    return typeset(tex, True).width


def glyphs(tex, display=True):
    return {glyph.text: glyph for glyph in lay_out(to_mathml(tex, display)).glyphs}


@pytest.mark.parametrize(
    ("atoms", "mu"),
    [  # the total space, in eighteenths of an em, by the table in chapter 18 of The TeXbook
        ("- 3", 0),
        ("2 - 3", 8),
        ("2 = - 3", 10),
        ("( - 2 )", 0),
        (r"2 \times - 3", 8),
        (r"2 \cdot 3 \pm 4", 16),
        (r"2 \approx 3 \sim 4", 20),
        ("{} = 5", 10),
        ("{} + 5", 8),
        ("1 , - 2", 3),
        ("| - 2 |", 0),
        ("1 / 2", 0),
        (r"1 \qquad ( 2 )", 0),
    ],
)
def test_spacing_is_that_of_tex(atoms, mu):
    assert width(atoms) - sum(map(width, atoms.split())) == pytest.approx(mu / 18, abs=0.005)


def test_a_quad_is_an_em():
    assert width(r"1\quad 2") - width("1") - width("2") == pytest.approx(1, abs=0.005)


def test_a_sign_in_a_matrix_is_tight():
    placed = glyphs(r"\begin{matrix}1&-2\end{matrix}")
    assert placed["2"].x - placed["−"].x == pytest.approx(width("-"))


def test_only_a_sum_with_limits_is_large():
    small = glyphs(r"\sum x", display=False)["∑"].index
    assert glyphs(r"\sum x")["∑"].index == small != glyphs(r"\sum_{i=1}^n x")["∑"].index


@pytest.mark.parametrize(
    ("tex", "display", "size"),
    [
        (r"\frac{1}{2}", True, 1),
        (r"\frac{1}{2}", False, 0.7),
        (r"\tfrac{1}{2}", True, 0.7),
        (r"\dfrac{1}{2}", False, 1),
        (r"\frac{\frac{1}{2}}{3}", True, 0.7),
        (r"\begin{aligned}x&=\frac{1}{2}\end{aligned}", True, 1),
    ],
)
def test_fractions_follow_their_style(tex, display, size):
    assert glyphs(tex, display)["1"].size == pytest.approx(size)


def test_scripts_stand_level():
    placed = glyphs(r"x_1 \hat\beta_2 y^3 (z)^4")
    assert placed["1"].y == placed["2"].y < 0 < placed["3"].y == placed["4"].y


def test_an_augmented_matrix_has_its_rule():
    layout = lay_out(to_mathml(r"\begin{array}{rr|r}1&2&3\\4&5&6\end{array}", True))
    [(x, bottom, _, height)] = layout.rules
    at = {glyph.text: glyph for glyph in layout.glyphs}
    assert at["2"].x < x < at["3"].x
    assert bottom < at["6"].y < at["3"].y < bottom + height


def test_aligned_equations_share_their_equals_sign():
    layout = lay_out(to_mathml(r"\begin{aligned}10a+2b&=15\\b&=-3\end{aligned}", True))
    first, second = (glyph.x for glyph in layout.glyphs if glyph.text == "=")
    assert first == pytest.approx(second)


@pytest.mark.parametrize(
    "shape",
    [
        r"\frac{##}{#.##} = t_{0.###,\,#}^{#}",
        r"\begin{vmatrix}-##&\tfrac{#}{#}\\#&###\end{vmatrix}",
        r"x^#_# + \sqrt[#]{##}",
        r"x^{##########}_{##########}",
        r"\mathbf{##} \hspace{#em} \text{row #} \phantom{#}#",
    ],
)
def test_a_shared_shape_draws_the_digits_that_were_asked_for(shape):
    rng = random.Random(shape)
    for _ in range(10):
        tex = re.sub("#", lambda _: str(rng.randrange(10)), shape)
        direct, shared = lay_out(to_mathml(tex, True)), typeset(tex, True)
        drawn = [int(code, 16) for code in re.findall("<(.*?)>", shared.drawing)]
        assert drawn == [glyph.index for glyph in direct.glyphs], tex
        assert shared.width == pytest.approx(direct.width, abs=0.02), tex


@pytest.mark.parametrize(
    ("tex", "message"),
    [
        (r"17 \nonsense", r"17 \\nonsense"),
        (r"\frac{1}{2", "typeset"),
        (r"17 \text{斜率}", "17.*no `斜`"),
        (r"\cancel{2}", "cross out"),
        (r"\overbrace{\hspace{99999999em}}", "larger than a page"),
        (r"\left(" * 150 + "2" + r"\right)" * 150, "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_typeset_is_refused(tex, message):
    with pytest.raises(InputError, match=message):
        typeset(tex, True)


def test_deep_nesting_within_the_limit_is_laid_out():
    assert len(lay_out(to_mathml(r"\frac{1}{" * 35 + "2" + "}" * 35, True)).rules) == 35


def test_any_jumble_of_tex_is_drawn_or_refused():
    pieces = [
        r"x",
        r"12",
        r"-",
        r"=",
        r"{}",
        r"^",
        r"_",
        r"^2",
        r"(",
        r"|",
        r"'",
        r"\\",
        r"&",
        r"\left(x\right.",
        r"\begin{matrix}\end{matrix}",
        r"\text{}",
        r"\sqrt",
        r"\hat",
        r"\frac",
        r"\!",
        r"\sum",
        r"\underbrace",
        r"\overline",
        r"\binom",
        r"\big",
        r"\boxed",
        r"\phantom",
        r"\lim",
    ]
    rng, drawn = random.Random(0), 0
    for _ in range(600):
        tex = " ".join(rng.choices(pieces, k=rng.randint(1, 5)))
        try:
            formula = typeset(tex, rng.random() < 0.5)
        except InputError:
            continue
        drawn += 1
        assert min(formula.width, formula.height, formula.depth) > 0, tex
    assert drawn > 100


def test_a_binomial_coefficient_has_no_bar():
    assert lay_out(to_mathml(r"\binom{n}{k}", True)).rules == []


def test_parts_kept_from_other_formulas_change_no_layout(monkeypatch):
    parts = [r"\frac{x_1}{2}", r"\hat\beta_1", "-", "2", "x", r"\mathbf{x 2}", r"\sqrt{2 - x}"]
    frames = ["@", r"\frac{@}{@}", "y^{@}", "y_{@}", r"\left(@\right)", r"\overline{@}"]
    rng = random.Random(0)
    formulas = [
        to_mathml(rng.choice(frames).replace("@", " ".join(rng.choices(parts, k=3))), n % 2 == 0)
        for n in range(60)
    ]
    shared = [*map(lay_out, formulas)]
    monkeypatch.setattr("psgen.render.pdf.maths.nodes.KEPT_NODES", 0)
    assert [*map(lay_out, formulas)] == shared


def test_an_escaped_hash_is_drawn():
    assert "#" in glyphs(r"a \# b")

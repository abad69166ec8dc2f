import random
import re
from functools import partial
from xml.etree.ElementTree import fromstring

import pytest

from psgen.errors import InputError
from psgen.render import markup, mathml, wrapping
from psgen.render.markup import Typesetter
from psgen.render.shapes import by_shape

WEB = Typesetter()
BRACKETED = Typesetter(lambda tex, display: f"[{'D' if display else 'T'} {tex}]")


def test_maths_goes_to_the_given_function():
    assert BRACKETED.block(r"Pay \$5 if $a_1 * b_2 * c$ or `d$e$`") == (
        "<p>Pay $5 if [T a_1 * b_2 * c] or <code>d$e$</code></p>"
    )
    assert BRACKETED.block("$$a = 1$$") == '<span class="line">[D a = 1]</span>'
    assert BRACKETED.inline("1. *a*") == "1. <em>a</em>"


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script>",
        "a <img src=x onerror=alert(1)> <style>b</style>",
        "![a](x.png) [a](javascript:alert(1)) <javascript:alert(1)>",
        "[a]: x.html\n\n[a]",
        '```"><script>\n<b>\n```',
        r"$\text{</math><img src=x>}$",
        "a\0Tb\0 \x1b &#0; &#27; &nbsp;  \nb\n\n---",
        "| a | b |\n|:-:|--:|\n| $1<2$ | & |",
    ],
)
def test_output_is_well_formed_and_inert(markdown):
    for element in fromstring(f"<div>{WEB.block(markdown)}</div>").iter():
        assert element.tag not in ("script", "img", "style", "a", "b")
        assert set(element.keys()) <= {"class", "tabindex"}


def test_a_long_chain_splits_at_relations_and_then_at_signs():
    terms = " + ".join(f"({-i})^2" for i in range(1, 13))
    tex = rf"RSS = \sum (y_i - \hat y_i)^2 = {terms} = \frac{{1 + 2}}{{3 - 4}} \approx -3"
    pieces = wrapping.split(tex)
    assert "".join(piece.removeprefix("{}") for piece in pieces) == tex
    assert all(re.match(r"\{\}(=|\\approx|\+ \()", piece) for piece in pieces[1:])
    assert max(map(wrapping.width, pieces)) <= wrapping.PIECE_WIDTH


@pytest.mark.parametrize(
    "form", [r"\frac{%s}{2}", r"\left(%s\right)", r"\begin{vmatrix}%s\end{vmatrix}", r"%s \over 2"]
)
def test_groups_stay_whole(form):
    tex = form % " + ".join("1" * 30)
    assert wrapping.split(tex) == (tex,)


def test_a_shape_is_converted_once():
    calls = []
    swap = by_shape(lambda text: calls.append(text) or " ".join(reversed(text.split())))
    assert [swap("1 and 22"), swap("3.5 and 4")] == ["22 and 1", "4 and 3.5"]
    assert len(calls) == 1


def refilled_and_direct(forms, cached, direct):
    rng = random.Random(1)
    numbers = ["0", "1", "7", "12", "007", "3.25", "98760000", "98760001", "1" * 12]
    for _ in range(300):
        text = re.sub("N", lambda _: rng.choice(numbers), " ".join(rng.choices(forms, k=3)))
        yield cached(text), direct(text)


def test_refilled_mathml_is_what_direct_conversion_gives():
    forms = r"x^N x_{N}^{N} \sqrt[N]{N} \frac{N}{N} \frac1N \mathbf{N} \text{N} -N N.N .N Nx N{,}N"
    pairs = refilled_and_direct(
        forms.split(), mathml.to_mathml, lambda tex: mathml._convert(tex, "inline")
    )
    for refilled, direct in pairs:
        assert refilled == direct


def test_refilled_terms_are_what_direct_conversion_gives():
    places = r"T|x = T|(T)|(T)^{2}|{T}^2|T^2|x_{T}|x^T|x -T|x - T|2T|T x|\sqrt{T}|\frac{T}{x}|\text{(-N)}|\left(T,\; T\right)|{}\approx T|\begin{vmatrix} T & T \\ T & T \end{vmatrix}"
    terms = ["N", "-N", r"\frac{N}{N}", r"-\frac{N}{N}", r"\dfrac{-N}{N}"]
    forms = [place.replace("T", term) for place in places.split("|") for term in terms]
    for style, display in (("inline", False), ("block", True)):
        cached = partial(mathml.to_mathml, display=display)
        for refilled, direct in refilled_and_direct(
            forms, cached, partial(mathml._convert, display=style)
        ):
            assert refilled == direct


def test_refilled_markdown_is_what_direct_conversion_gives():
    forms = ["N", "\nN.", "\n\nN)", "\n- N.", "&#N;", "**N**", "_N_", "`N`", "$N + N$", "\n\n    N"]
    for refilled, direct in refilled_and_direct(forms, markup._block, markup._render_block):
        assert refilled == direct


def test_the_quick_check_refuses_just_what_typesetting_does():
    def passes(check, tex):
        try:
            check(tex)
        except InputError:
            return False
        return True

    pieces = r"1|2.5|-|+| |=|{}|{|}|(3)|^{2}|^|"
    pieces += r"\frac{1}{2}|\frac|\left(-4\right)|\left(|\times |\url"
    rng, verdicts = random.Random(1), set()
    for _ in range(2000):
        tex = "".join(rng.choices(pieces.split("|"), k=rng.randint(1, 5)))
        verdicts.add(verdict := passes(mathml.to_mathml, tex))
        assert passes(mathml.check_tex, tex) == verdict, tex
    assert verdicts == {True, False}

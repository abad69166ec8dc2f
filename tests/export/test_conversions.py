"""What each kind of part becomes, and what the instructor is told."""

import html
import re
from decimal import Decimal
from random import Random
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
import sympy

from psgen import InputError
from psgen.export.distractors import formula_options
from psgen.expressions.tree import Constant, Name
from psgen.problems.draw import draw
from psgen.quiz.bank import Bank


def problem(code, *parts, body="Some text."):
    return "\n".join(["# A title", "```r", code, "```", body, *parts, ""])


SEVENTHS = problem(
    'a <- 100\ngiven(a)\nq <- a / 7\nmistake(q, 7 / a, "Upside down.")', "## q: Divide. [2 marks]"
)


def plain(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def test_a_number_is_marked_as_psgen_marks_it(exported, target):
    (gap,) = exported(target, SEVENTHS, count=1).pools[0][0].gaps
    half = 0 if target == "canvas" else 1
    expected = {"14.286": 2, "14.285": 2, "14.2857143": 2, "14.284": 0, "14.287": 0, "14.28": 0}
    expected |= {"14.29": half, "14.3": half, "14": half, "10": 0, "0.07": 0}
    assert {typed: gap.mark(typed)[0] for typed in expected} == expected
    assert ("Upside down." in gap.mark("0.07")[1]) == (target != "canvas")


def test_a_whole_unit_from_an_exact_key_is_wrong(exported, target):
    source = problem("a <- 15\ngiven(a)\nq <- a / 2", "## q: Halve.")
    (gap,) = exported(target, source, count=1).pools[0][0].gaps
    assert [gap.mark(typed)[0] for typed in ("7.499", "7.5", "7.501")] == [0, 1, 0]


def test_the_quiz_sets_places_and_credit(exported, target):
    settings = "places = 2\ncredit = {imprecise = 1, mistake = 0.25, wrong = 0.125}"
    bank = exported(target, SEVENTHS, count=1, settings=settings)
    (gap,) = bank.pools[0][0].gaps
    expected = [2, 2, 0, 0] if target == "canvas" else [2, 2, 0.5, 0.25]
    assert [gap.mark(typed)[0] for typed in ("14.28", "14.3", "0.07", "3")] == expected
    assert ("cannot be kept" if target == "canvas" else "not apply to a select-all") in bank.notes
    assert "at least 2 decimal places" in bank.pools[0][0].text


def test_a_variant_whose_mistake_would_earn_credit_is_drawn_again(exported, target):
    code = (
        "a <- sample(1:12, 1)\ngiven(a)\nb <- a / 7\nq <- 20 + b * (a > 9) / 2 + 1 / 2000 * a * b"
    )
    source = problem(f'{code}\nmistake(b, b + 9 / 7, "Slip.")', "## b: Find b.", "## q: Find q.")
    bank = exported(target, source, count=12, settings="credit = {imprecise = 1}")
    for variant, parts in bank.each_variant():
        a = Decimal(variant.given["a"])
        wrong = round(20 + (a + 9) / 7 * (Decimal(a > 9) / 2 + a / 2000), 3)
        within_a_unit = abs(wrong - variant.reals["q"]) < Decimal("0.001")
        assert parts[1][1][0].mark(wrong)[0] == within_a_unit


def test_a_problem_that_cannot_be_marked_fairly_is_refused(exported):
    code = 'a <- 1\ngiven(a)\nb <- a / 8\nq <- 32 + b\nmistake(b, 0, "Left out.")'
    with pytest.raises(InputError, match="p0: no"):
        exported("moodle", problem(code, "## b: Find b.", "## q: Find q."))


def test_a_tiny_key_keeps_to_four_decimals_in_canvas(exported):
    source = problem("a <- 3\ngiven(a)\nq <- a / 70000", "## q: Divide.")
    bank = exported("canvas", source, count=1)
    item = bank.pools[0][0]
    assert "multiply it by 1,000,000" in item.text and "power of 1,000" in bank.notes
    assert [item.gaps[0].mark(t)[0] for t in ("42.9", "42.857", "43.1", "0")] == [1, 1, 0, 0]


@pytest.mark.parametrize("places", [3, 4, 5, 8])
def test_canvas_gets_no_number_of_over_four_decimals(exported, places):
    bank = exported("canvas", "inference/slope-test", settings=f"places = {places}")
    with ZipFile(bank.path) as archive:
        text = "".join(archive.read(name).decode() for name in archive.namelist())
    assert 1 <= max(map(len, re.findall(r"\.(\d+)</var", text))) <= 4


def test_marks_keep_their_proportions(exported, target):
    bank = exported(target, "inference/slope-test", count=1, each="marks = 2.5")
    marks = [gap.out_of for pool in bank.pools for gap in pool[0].gaps]
    assert marks == ([2, 1, 1, 1] if target == "moodle" else [1, 0.5, 0.5, 0.5])
    assert ("Set its mark in the quiz to 2.5" in bank.notes) == (target == "moodle")


def test_ticking_everything_earns_nothing(exported, target):
    options = ["- [x] One", "- [x] Two", "- [x] Three", "- [ ] Four"]
    source = problem("a <- 1", "## pick: Which? [2 marks, select all]", *options)
    (gap,) = exported(target, source, count=1).pools[0][0].gaps
    shown = list(map(plain, gap.options))
    everything = {shown.index("A, B, C, D")} if target == "canvas" else {0, 1, 2, 3}
    assert gap.mark(everything)[0] == 0


def test_written_work_is_an_essay_that_stands_alone(exported, target):
    source = SEVENTHS + "## why: Explain it. [3 marks, written]\n- [3] Names the divisor.\n"
    bank = exported(target, source, count=1)
    (number,), (essay,) = bank.pools
    assert "Explain it." not in number.text
    assert all(words in essay.text for words in ("Some text.", "Divide.", "Explain it."))
    assert (essay.gaps[0].mark, essay.gaps[0].out_of) == (None, 3)
    assert "Names the divisor." in essay.solution and "divisor" not in essay.text
    assert "(b): written work" in bank.notes


def test_the_right_formula_is_the_key_and_a_mistake_keeps_its_feedback(exported):
    code = 'f <- quote(x^2 + y)\nmistake(f, quote(x^3 + y), "Cubed.")'
    bank = exported("moodle", problem(code, "## f: Write it."), count=1)
    (gap,) = bank.pools[0][0].gaps
    marked = {plain(text): gap.mark({i}) for i, text in enumerate(gap.options)}
    assert marked[r"\(\displaystyle x^{2} + y\)"] == (1, "")
    assert marked[r"\(\displaystyle x^{3} + y\)"] == (0, "Cubed.")
    assert "a formula is a choice" in bank.notes


def symbolic(tree):
    if isinstance(tree, Constant | Name):
        return sympy.Symbol(tree.name) if isinstance(tree, Name) else sympy.Rational(tree.value)
    a, *rest = map(symbolic, tree.arguments)
    b = rest[0] if rest else 1
    return {"+": a + b, "-": a - b, "*": a * b, "/": a / b, "^": a**b, "neg": -a}[tree.function]


@pytest.mark.parametrize("key", ["x", "x - x", "1 / x", "(x - y)^2", "-(x * 1) / (y + 0)"])
def test_made_up_options_differ_in_value(tmp_path, key):
    (tmp_path / "p.md").write_text(problem(f"f <- quote({key})", "## f: Write it."))
    variant = draw(Bank([tmp_path]).load("p"), 1)
    for seed in range(8):
        options = formula_options(variant, variant.asked[0], Random(seed))
        values = {sympy.cancel(symbolic(tree)) for tree, _ in options}
        assert len(values) == 4 and sympy.zoo not in values


AWKWARD = '{1:NUMERICAL:=3} {#1} a}b #2 y ~ x <b> &amp; & ]]> it\'s "so" 回归 ρεγ سلام'


def test_awkward_text_survives(exported, target):
    written = AWKWARD.replace("&amp;", r"\&amp;")
    tex = r"$\{x\} < \frac{a}{b} ~ c$"
    source = problem(
        'a <- 100\ngiven(a)\nq <- a / 7\nmistake(q, 7 / a, "{} # ~ < & ]]> 回归")',
        f"## q: Ask {written} now.",
        "## c: Choose.",
        f"- [x] {written}",
        f"  > {written} \\\\",
        f"- [ ] =%50% {tex} \\\\",
        body=f"Body {written} {tex}",
    )
    bank = exported(target, source, count=1, settings='title = "A/B <&> ]]> 回归"')
    first = bank.pools[0][0]
    number, choice = [gap for pool in bank.pools for gap in pool[0].gaps]
    assert f"Body {AWKWARD}" in plain(first.text) and f"Ask {AWKWARD} now." in plain(first.text)
    (right,) = (i for i, text in enumerate(choice.options) if AWKWARD in plain(text))
    assert choice.mark({right})[0] == 1 and f"{AWKWARD} \\" in plain(choice.mark({right})[1])
    assert choice.mark({1 - right})[0] == 0
    if target != "qti":
        assert plain(choice.options[1 - right]).endswith(rf"=%50% \({tex[1:-1]}\) " + "\\")
    if target != "canvas":
        assert "{} # ~ < & ]]> 回归" in plain(number.mark("0.07")[1])
    assert "{#1}" not in first.text or target != "moodle"  # which is where Moodle puts a gap


def test_a_space_between_two_styles_survives(exported, target):
    styled = "**one** *two* `three`"
    source = problem("a <- 1", "## c: Choose.", f"- [x] {styled}", "- [ ] No", body=styled)
    ((item,),) = exported(target, source, count=1).pools
    assert "one two three" in plain(item.text)
    assert any("one two three" in plain(option) for option in item.gaps[0].options)


def test_canvas_refuses_a_question_whose_text_it_would_discard(exported):
    def with_table(rows):
        return SEVENTHS.replace("Some text.", "| x | y |\n|--:|--:|\n" + "| 1 | 2 |\n" * rows)

    assert exported("canvas", with_table(100), count=1).pools[0][0].text.count("<td") == 200
    with pytest.raises(InputError, match=r"Q1 variant 1 \(a\), A title: .* 16,384"):
        exported("canvas", with_table(150), count=1)


def test_qti_shows_no_solution_while_a_question_is_open(exported):
    """The solution of a question's first parts also works its essay."""
    with ZipFile(exported("qti", "theory/intercept", count=1).path) as archive:
        (name,) = (name for name in archive.namelist() if name.startswith("quiz"))
        part = ElementTree.fromstring(archive.read(name)).find("{*}testPart")
    assert part.get("submissionMode") == "simultaneous"


def test_moodle_gets_no_tex_in_a_pop_up(exported):
    source = SEVENTHS.replace("Upside down.", r"Use $\\Delta_1 < x^2$.")
    (gap,) = exported("moodle", source, count=1).pools[0][0].gaps
    assert gap.mark("0.07")[1] == "Use Δ₁ &lt; x²."


def test_tex_cannot_carry_a_link(exported, target):
    with pytest.raises(InputError, match="not allowed"):
        exported(target, SEVENTHS.replace("Some text.", r"$\href{javascript:go()}{x}$"))


def test_plots_and_data_sets_travel_with_their_question(exported, target):
    bank = exported(target, "model/line-assumptions", "data/cats", count=1)
    (png,) = bank.pools[0][0].files.values()
    assert png.startswith(b"\x89PNG") and 'alt="' in bank.pools[0][0].text
    for (item,) in bank.pools[1:]:
        ((name, data),) = item.files.items()
        assert name.endswith(".csv") and f"({len(data.splitlines()) - 1} rows)" in item.text

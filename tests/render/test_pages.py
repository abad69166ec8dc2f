import csv
import io
import json
import re
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from pathlib import Path

import pytest

from psgen.errors import InputError
from psgen.problems.content import (
    Answer,
    Dataset,
    Figure,
    Plot,
    Prompt,
    Question,
    Section,
    Solution,
    Step,
)
from psgen.render.marker import Entry, Row
from psgen.render.marker_table import table_page
from psgen.render.pages import Heading, Options, Pages, paper_css

PRECISION = "Give a fraction, or at least 3 decimal places."
OPTIONS = (("A", r"Reject $H_0$."), ("B", r"Do not reject $H_0$."), ("C", "Neither."))
DATA = Dataset("cats.csv", ("x", "y"), tuple((str(i), f"{i * 7 % 31}.5") for i in range(120)))
HEADING = Heading("quiz1", "Quiz 1", "Show **all** work.", "Student Ö", "00123", "T1", "K7M2-QX")
QUESTIONS = (
    Question(
        "line",
        "Least-squares line",
        (r"A sample of $n = 10$ pairs has $\sum x_i = 2$.",),
        (
            Prompt("b1", "number", (r"Find $\hat\beta_1$.",), Fraction(2), PRECISION),
            Prompt("ci", "interval", ("Find a 95% interval.",), Fraction(3, 2), PRECISION),
            Prompt("verdict", "choice", ("Decide.",), Fraction(1), "Choose one.", OPTIONS),
        ),
    ),
    Question(
        "data",
        "Your own data",
        ("| $x$ |" + " 1000 |" * 12 + "\n|:--|" + "--:|" * 12 + "\n| $y$ |" + " -2.5 |" * 12, DATA),
        (
            Prompt("true", "multiple", ("Which hold?",), Fraction(1), "Choose any.", OPTIONS),
            Prompt("line", "formula", ("Give the line.",), Fraction(1), "Use $x$."),
            Prompt("why", "written", ("Explain.",), Fraction(3), ""),
        ),
    ),
)
LONG_SUM = " + ".join(f"({-i})^2" for i in range(1, 25))
STEPS = (
    Step(
        ("The determinant:",), (r"\Delta = \begin{vmatrix} 10 & 2 \\ 2 & 180 \end{vmatrix} = 1796",)
    ),
    Step(("A long sum:",), (rf"RSS = \sum e_i^2 = {LONG_SUM} = 4900",)),
)
SOLUTIONS = (
    Solution(
        (
            Answer("b1", r"$\hat\beta_1 = \frac{475}{898} \approx 0.529$", "475/898 ≈ 0.529"),
            Answer("ci", "$(0.1, 0.9)$", "0.1 to 0.9"),
            Answer("verdict", "B", "B"),
        ),
        (Section("By Cramer's rule", STEPS),),
    ),
    Solution(
        (
            Answer("true", "A, C", "A, C"),
            Answer("line", "$1 + 2x$", "1 + 2x"),
            Answer("why", "", "", ((Fraction(3), "Names the lurking variable."),)),
        ),
        (),
    ),
)
ROW = Row(
    HEADING.sheet,
    HEADING.student,
    HEADING.name,
    [[Entry("b1", "475/898 ≈ 0.529", {"0.544": "raw sums"})]],
)
WEB = Pages()


@pytest.fixture
def show(tab, tmp_path):
    def show(html):
        (tmp_path / "page.html").write_text(html, "utf-8")
        tab.goto((tmp_path / "page.html").as_uri())
        return tab

    return show


def downloaded(page, role, name):
    with page.expect_download() as download:
        page.get_by_role(role, name=name).press("Enter")
    return download.value.suggested_filename, Path(download.value.path()).read_text("utf-8")


def saved(page):
    name, text = downloaded(page, "button", "Save")
    assert name == "answers.json"
    return json.loads(text)


def test_a_shared_instruction_is_stated_once():
    html = WEB.sheet(HEADING, QUESTIONS)
    assert html.count(PRECISION) == html.count("Choose one.") == 1
    assert "Total: 9.5 marks" in html
    first = QUESTIONS[0]
    mixed = first._replace(parts=(*first.parts, first.parts[0]._replace(instruction="To 5.")))
    assert WEB.sheet(HEADING, [mixed]).count(PRECISION) == 2
    longer = first.parts[0]._replace(instruction=f"{PRECISION} Bounds will do.")
    html = WEB.sheet(HEADING, [first._replace(parts=(*first.parts, longer))])
    assert html.count(PRECISION) == html.count("Bounds will do.") == 1


def test_a_heading_stays_text():
    bad = '"><img src=x>'
    heading = Heading(*[bad] * 7)
    for html in (
        WEB.sheet(heading, QUESTIONS),
        WEB.key(heading, QUESTIONS, SOLUTIONS),
        table_page(WEB, bad, [Row(bad, bad, bad, [[Entry(bad, bad, {bad: bad})]])]),
    ):
        assert "<img" not in html
        assert "&lt;img" in html


def test_answers_survive_a_reload_and_are_saved(show):
    page = show(WEB.sheet(HEADING, QUESTIONS))
    page.get_by_label("Answer for 1(a)").fill("-475/898")
    page.get_by_label("Lower limit").fill("0,1")
    page.get_by_label("Upper limit").fill("0.9")
    page.get_by_role("radio").nth(1).check()
    page.get_by_role("checkbox").nth(2).check()
    page.get_by_role("checkbox").nth(0).check()
    page.get_by_role("textbox", name="2(c)").fill('Two, "lines"\n</textarea>')
    page.reload()
    file = saved(page)
    assert abs(datetime.fromisoformat(file.pop("submitted")) - datetime.now(UTC)) < timedelta(
        hours=1
    )
    assert file == {
        "quiz": "quiz1",
        "student": "00123",
        "sheet": "K7M2-QX",
        "answers": {
            "1": {"b1": "-475/898", "ci": ["0,1", "0.9"], "verdict": "B"},
            "2": {"true": "A, C", "why": 'Two, "lines"\n</textarea>'},
        },
    }
    assert "5 of 6 answered" in page.get_by_role("status").inner_text()

    other = saved(show(WEB.sheet(Heading("quiz1", "Quiz 1", sheet="AAAA-AA"), QUESTIONS)))
    assert "student" not in other
    assert other["answers"] == {"1": {}, "2": {}}


def test_saving_works_where_storage_is_blocked(tab, show):
    tab.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page = show(WEB.sheet(HEADING, QUESTIONS))
    page.get_by_label("Answer for 1(a)").fill("2")
    assert "cannot keep" in page.get_by_role("status").inner_text()
    assert saved(page)["answers"]["1"] == {"b1": "2"}


def test_the_data_downloads(show):
    name, text = downloaded(show(WEB.sheet(HEADING, QUESTIONS)), "link", "cats.csv")
    assert name == "cats.csv"
    assert [tuple(row) for row in csv.reader(io.StringIO(text))] == [DATA.header, *DATA.rows]


def test_a_figure_is_drawn_and_described(show):
    figure = Figure((Plot("scatter", (1, 2, 3), (2, 1, 4)),), alt='Three "points"')
    page = show(WEB.sheet(HEADING, QUESTIONS, appendix=(figure,)))
    assert page.get_by_alt_text('Three "points"').evaluate("image => image.naturalWidth") > 100


def test_pages_fit_a_phone_and_are_accessible(tab, show, serious_violations):
    tab.set_viewport_size({"width": 340, "height": 700})
    for html in (
        WEB.sheet(HEADING, QUESTIONS),
        WEB.key(HEADING, QUESTIONS, SOLUTIONS),
        table_page(WEB, "Quiz 1", [ROW]),
    ):
        page = show(html)
        assert page.evaluate("document.documentElement.scrollWidth") == 340
        assert serious_violations(page) == []


@pytest.fixture(scope="module")
def printed():
    from pypdf import PdfReader

    from psgen.render.pdf import Printer

    options = Options(paper="Letter")
    try:
        printer = Printer(paper_css(options))
    except InputError:
        pytest.skip("Pango is not installed")
    pages = Pages(options, printer.maths)
    return lambda make: PdfReader(io.BytesIO(printer.write(make(pages)))).pages


def test_every_printed_page_has_its_code_and_number(printed):
    pages = printed(lambda paper: paper.sheet(HEADING, QUESTIONS, appendix=("# Formulas",)))
    texts = [page.extract_text() for page in pages]
    for number, text in enumerate(texts, 1):
        assert "Sheet K7M2-QX" in text
        assert f"Page {number} of {len(pages)}" in text
    assert texts[-1].startswith("Formulas")
    assert ["Your own data" in text for text in texts] == ["Explain." in text for text in texts]
    assert tuple(pages[0].mediabox[2:]) == (612, 792)


def test_the_printed_key_and_table_hold_the_answers(printed):
    key = printed(lambda paper: paper.key(HEADING, QUESTIONS, SOLUTIONS))
    text = "".join(page.extract_text() for page in key)
    assert all(each in text for each in ("0.529", "1796", "4900", "Cramer", "lurking variable"))
    (table,) = printed(lambda paper: table_page(paper, "Quiz 1", [ROW]))
    assert re.search(
        r"\(a\)1\sraw sums.*K7M2-QX +00123 +475/898 ≈ 0\.529 +0\.544 ",
        table.extract_text(),
        re.DOTALL,
    )
    assert table.mediabox.width > table.mediabox.height


def test_the_formulas_of_real_keys_fit_a_phone(tab, show):
    from psgen.problems.draw import draw
    from psgen.problems.statement import question_of
    from psgen.problems.working import solution_of
    from psgen.quiz.bank import Bank

    ids = ["slr/coefficients-from-sums", "slr/residuals", "inference/mean-and-prediction-intervals"]
    variants = [draw(Bank().load(each), 1) for each in ids]
    tab.set_viewport_size({"width": 375, "height": 700})
    page = show(WEB.key(HEADING, [*map(question_of, variants)], [*map(solution_of, variants)]))
    page.evaluate("document.fonts.ready")
    excess = page.locator(".line").evaluate_all(
        "all => all.map(e => e.scrollWidth - e.clientWidth)"
    )
    assert len(excess) > 20
    assert max(excess) == 0

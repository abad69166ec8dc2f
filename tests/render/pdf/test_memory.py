"""The shortcuts must not change what WeasyPrint prints."""

from contextlib import nullcontext
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from psgen.problems.draw import draw
from psgen.problems.statement import question_of
from psgen.problems.working import solution_of
from psgen.quiz.bank import Bank
from psgen.render.pages import Heading, Pages, paper_css
from psgen.render.pdf import Printer

INSTRUCTIONS = "1. Show `all` *work*.\n   - Use ink.\n2. Stop.\n\n> Good luck.\n\n    a  b"


def documents(pages, seed):
    variants = [draw(Bank().load(id), seed) for id in ("slr/residuals", "inference/slope-test")]
    questions = [*map(question_of, variants)]
    heading = Heading(
        "q", "Quiz", INSTRUCTIONS, f"Student {seed} 李 سارة", str(seed), "", "K7M2-QX"
    )
    yield pages.sheet(heading, questions)
    yield pages.key(heading, questions, [*map(solution_of, variants)])


@pytest.fixture
def unaided(printer, monkeypatch):
    """Prints with WeasyPrint's own parser and default styles, remembering nothing."""
    from weasyprint import HTML

    def write(html):
        plain = Printer(paper_css())
        with monkeypatch.context() as patch:
            patch.setattr(plain._memory, "in_use", nullcontext)
            patch.setattr(
                "psgen.render.pdf.parsing.Page",
                lambda html, fetcher: HTML(string=html, url_fetcher=fetcher),
            )
            return plain.write(html)

    return write


def test_a_practised_printer_draws_what_weasyprint_draws(unaided, poppler, text_of):
    def pictures(pdf):
        pages = poppler(pdf, "pdftoppm", "-r", "60", "-gray", "-").split(b"P5\n")[1:]
        return [Image.open(BytesIO(b"P5\n" + page)) for page in pages]

    printer = Printer(paper_css())
    pages = Pages(maths=printer.maths)
    for seed in (1, 2):
        [printer.write(html) for html in documents(pages, seed)]
    for html in documents(pages, 3):
        quick, plain = printer.write(html), unaided(html)
        assert text_of(quick).split() == text_of(plain).split()
        for ours, theirs in zip(pictures(quick), pictures(plain), strict=True):
            changed = sum(ImageChops.difference(ours, theirs).histogram()[100:])
            assert changed < 20  # pixels, where rounding moves an edge
        assert quick == Printer(paper_css()).write(html)


def test_paragraphs_of_one_shape_keep_their_own_numbers(printer, text_of):
    def paragraph(a, b):
        boxed = f"<span style='display: inline-block'>{printer.maths(b, False)}</span>"
        return f"<p>So {printer.maths(a, False)} and {boxed} too</p>"

    html = paragraph("11", "11") + paragraph("22", "33") + paragraph("44", "55")
    assert [word for word in text_of(printer.write(html)).split() if word.isdigit()] == [
        *("11", "11", "22", "33", "44", "55")
    ]


@pytest.mark.usefixtures("printer")  # which skips without Pango
def test_no_text_is_measured_twice_not_even_a_footer(monkeypatch):
    printer = Printer(paper_css())
    html = next(documents(Pages(maths=printer.maths), 1))
    first = printer.write(html)
    monkeypatch.delattr("psgen.render.pdf.memory.texts.split_first_line")
    assert printer.write(html) == first


def test_a_full_memory_starts_afresh(printer, monkeypatch):
    before = printer.write("<p>Some <b>words</b></p>")
    monkeypatch.setattr("psgen.render.pdf.memory.CAPACITY", 0)
    assert printer.write("<p>Some <b>words</b></p>") == before
    assert sum(map(len, printer._memory._stores)) < 50


def test_weasyprint_is_left_as_it_was(printer):
    from weasyprint import draw

    printer.write("<p>Text</p>")
    assert draw.draw_text is draw.text.draw_text

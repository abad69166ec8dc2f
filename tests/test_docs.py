import doctest
import re
from pathlib import Path

import pytest

import psgen
from psgen.marking.question import mark_question
from psgen.quiz.settings import Quiz, Slot

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_python_example_runs():
    outcome = doctest.testfile(str(ROOT / "docs/quiz.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted) == (0, 4)


def test_every_setting_of_a_quiz_is_documented():
    settings = {*Quiz.__struct_encode_fields__, *Slot.__struct_encode_fields__} - {".path"}
    assert [name for name in settings if not re.search(rf"[`\[]{name}\b", text_of("quiz.md"))] == []


def test_the_marking_examples_get_their_statuses():
    sums = {"n": 10, "sum_x": 2, "sum_y": 15, "sum_xx": 180, "sum_xy": 98}
    variant = psgen.solve("slr/coefficients-from-sums", sums).variant
    rows = re.findall(r"^\| `(.+?)` \| `(.+?)` \| (.+?) \|", text_of("marking.md"), re.MULTILINE)
    assert len(rows) == 5
    for b1, b0, statuses in rows:
        marks = mark_question(variant, {"b1": b1, "b0": b0})
        assert ", ".join(mark.status for mark in marks) == statuses

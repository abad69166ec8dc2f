from xml.etree.ElementTree import fromstring

from psgen.render.marker import Entry, Row
from psgen.render.marker_table import table_page
from psgen.render.pages import Pages

PAPER = Pages(maths=lambda *_: "")


def lines(rows):
    html = table_page(PAPER, "Quiz", rows).replace("&nbsp;", " ").replace("&ensp;", " ")
    return ["".join(pre.itertext()).replace("\u200e", "") for pre in fromstring(html).iter("pre")]


def row(code, *entries):
    return Row(code, "007", "Student Ö", [list(entries)])


def test_each_mistake_has_one_column_and_its_first_value():
    head, first, second = lines(
        [
            row("A", Entry("b1", "1", {"2": "raw", "3": "raw", "4": "swapped"})),
            row("B", Entry("b1", "5", {"60": "swapped"})),
        ]
    )
    assert head.split() == ["Sheet", "Student", "(a)", "(a)1", "(a)2", "Name"]
    assert first.split() == ["A", "007", "1", "4", "2", "Student", "Ö"]
    assert second.index("60") + 2 == head.index("(a)1") + 4
    assert second.index("Student") == head.index("Name")


def test_a_wide_question_continues_and_loses_no_answer():
    wrong = {"9" * length: f"mistake {length}" for length in range(30, 60, 5)}
    entries = [Entry(f"p{i}", f"{i}.123", wrong) for i in range(8)]
    found = lines([row("A", *entries)])
    assert max(map(len, found)) <= 160
    assert [line.split()[2] for line in found[1::2]] == [entry.answer for entry in entries]


def test_picked_problems_have_a_table_each():
    rows = [row(code, Entry(name, "1", {})) for code, name in zip("ABC", "xyx", strict=True)]
    assert [line.split()[0] for line in lines(rows)] == ["Sheet", "A", "C", "Sheet", "B"]

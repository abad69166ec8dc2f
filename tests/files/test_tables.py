import csv
import random
from datetime import datetime
from fractions import Fraction
from io import BytesIO, StringIO

import pytest
from openpyxl import Workbook

from psgen.errors import InputError
from psgen.files import archives, tables, workbooks
from psgen.files.delimited import csv_text
from psgen.files.tables import read_table


def read(text, **options):
    return read_table(("t.csv", text.encode()), **options)


def saved(book):
    book.save(out := BytesIO())
    return "t.xlsx", out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n3,4",
        "x;y\r\n1;2\r\n3;4\r\n",
        "x\ty\r1\t2\r3\t4\r",
        "x  y\n1  2\n 3 4\n",
        "sep=;\nx;y\n1;2\n3;4",
        'Heights, by year\n\n"x", "y"\n1, 2\n\n,\n3, 4\n',
        "Heights;\nx;y\n1;2\nx;y\n3;4",
        "```csv\nx,y\n-,-\n1,2\n3,4\n```",
    ],
)
def test_files_as_people_save_them(text):
    table = read(text)
    assert [table.header, *(row.cells for row in table.rows)] == [
        ("x", "y"),
        ("1", "2"),
        ("3", "4"),
    ]


def test_decimal_commas_are_not_separators():
    assert read("x;y\n1,5;2,5\n3,5;4,5").rows[0].cells == ("1,5", "2,5")
    assert read("x\n1,5\n3,5").rows[0].cells == ("1,5",)


def test_rows_know_their_lines_and_are_padded():
    assert read('T\n\nx,y\n1,"a\nb"\n\n2\n3,c').rows[:2] == ((4, ("1", "a\nb")), (7, ("2", "")))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\n3,4\n5,6,7", "line 4: the row has 3 cells"),
        ("x,y\n1,2\n3,4\n5,6,", "line 4: the row has 3 cells"),
        ('x,y\n1,2\n3,"4\n5,6', "line 3: a quotation mark"),
        ("1,2\n3,4", "no header"),
        ("", "no header"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1e-7, "General", "0.0000001"),
        (123, "00000", "00123"),
        (-1.39, "0.000", "-1.390"),
        (1.3945, "0.00", "1.3945"),
        (0.6466, "0%", "64.66%"),
        (64, '0"%"', "64"),
        (datetime(2026, 3, 4), "d-mmm", "2026-03-04"),
        (datetime(2026, 3, 4), "m/d/yy h:mm", "2026-03-04 00:00:00"),
    ],
)
def test_workbook_cells(value, style, text):
    book = Workbook()
    book.active["A2"], book.active["A3"] = "x", value
    book.active["A3"].number_format = style
    assert read_table(saved(book)).rows == ((3, (text,)),)


def test_a_second_table_is_not_passed_over():
    book = Workbook()
    book.active.append(["Notes"])
    for title in "AB":
        sheet = book.create_sheet(title)
        sheet["A1"], sheet["A2"] = title, 1
    with pytest.raises(InputError, match="`A` and `B`"):
        read_table(saved(book))
    book["A"].sheet_state = "hidden"
    assert read_table(saved(book)).header == ("B",)


def test_limits_and_damage(monkeypatch):
    book = Workbook()
    book.active["Z9"] = "x"
    name, data = saved(book)
    with pytest.raises(InputError, match="damaged"):
        read_table((name, data[:-30]))
    for module, limit, source in [
        (tables, "MAX_CELLS", ("t.csv", b"x,y\n1,2\n3,4\n")),
        (workbooks, "MAX_WORKBOOK_CELLS", (name, data)),
        (archives, "MAX_ZIP_ENTRIES", (name, data)),
    ]:
        monkeypatch.setattr(module, limit, 4)
        with pytest.raises(InputError, match="limit of 4 "):
            read_table(source)


def test_our_csv_keeps_text_as_text_and_numbers_as_numbers():
    text = csv_text([["=1+1", " @a", "-3/4", "3/4", "-0.62", "00123", -2, Fraction(3, 2), None]])
    assert text == "'=1+1,'@a,'-3/4,'3/4,-0.62,00123,-2,1.5,\r\n"


def test_our_csv_reads_back():
    rng = random.Random(2)
    texts = ["".join(rng.choices("=+-@'\",;1/é\ta ", k=rng.randrange(6))) for _ in range(3000)]
    text = csv_text([["n", "typed"], *enumerate(texts)])
    assert [row.cells[1] for row in read(text).rows] == [each.strip() for each in texts]
    assert not any(cell.startswith(("=", "+", "@")) for _, cell in csv.reader(StringIO(text)))

from xml.etree.ElementTree import fromstring

import pytest

from psgen.problems.content import Dataset
from psgen.render.markup import Typesetter
from psgen.render.tables import side_by_side


@pytest.mark.parametrize("count", [0, 1, 7, 119, 120])
def test_data_keeps_every_row_in_order(count):
    rows = tuple((str(i), f"{i * 7 % 31}.5") for i in range(count))
    text = side_by_side(Dataset("a.csv", ("x", "y"), rows), 100)
    assert max(map(len, text)) <= 100
    lines = [line.split("│") for line in text[1:]]
    read = [tuple(line[run].split()) for run in range(20) for line in lines if run < len(line)]
    assert tuple(read) == rows


@pytest.mark.parametrize(("count", "tables"), [(1, 1), (8, 1), (12, 2), (25, 3)])
def test_a_wide_table_is_continued_with_its_labels(count, tables):
    x = [str(100 + i) for i in range(count)]
    markdown = f"| x | {' | '.join(x)} |\n|-|{'-|' * count}\n| y | ${'$ | $'.join(x[::-1])}$ |"
    found = fromstring(Typesetter(lambda tex, _: tex, width=56).block(markdown)).findall("table")
    assert len(found) == tables
    for tag, label, values in (("th", "x", x), ("td", "y", x[::-1])):
        rows = [[cell.text for cell in table.iter(tag)] for table in found]
        assert [row[0] for row in rows] == [label] * tables
        assert [text for row in rows for text in row[1:]] == values

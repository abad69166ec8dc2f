import random
from fractions import Fraction as F

import pytest

from psgen.errors import InputError
from psgen.files.columns import data_columns, read_number
from psgen.files.tables import read_table


def columns(text):
    return data_columns(read_table(("d.csv", text.encode())))


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ("x,y\n0.1,1\n2.0,1\nNA,1\n,1\n−1e-2,1", (F(1, 10), 2, None, None, F(-1, 100))),
        ("x,y\n1.234,1", (F("1.234"),)),
        ("x;y\n1.234,5;1\n0,1;1", (F("1234.5"), F("0.1"))),
        ("x;y\n1,234;0,5", (F("1.234"),)),
        ("x;y\n1.234;0,5", (1234,)),
        ('x,y\n"1,234",0.5', (1234,)),
        ("x,y\n1 234.5,1\n12%,1\n$3,1", (F("1234.5"), F("0.12"), 3)),
        ("x,y\nNone,1\nLow,1\nNA,1", ("None", "Low", None)),
    ],
)
def test_values(text, x):
    assert columns(text)["x"] == x


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('x,y\n5,1\n"1,234",1', "line 3, column `x`: `1,234` may have"),
        ("x;y\n1.5;1\n2,5;1", "line 3, column `x`: `2,5` has another"),
        ("x,y\n1,1\n2,1\nabout 3,1", "line 4, column `x`: `about 3` is not"),
        ("x,y\n1,1\n1e9999,1", "line 3"),
        ("x,x,y\n1,2,1", "two columns are named `x`"),
    ],
)
def test_a_fault_stops_only_the_column_that_has_it(text, message):
    data = columns(text)
    assert "x" in data
    assert set(data["y"]) == {1}
    with pytest.raises(InputError, match=message):
        data["x"]


def test_a_total_is_not_an_observation():
    with pytest.raises(InputError, match="line 4: `Total`"):
        columns("who,x\na,1\nb,2\nTotal,3")


def test_numbers_agree_with_the_standard_library():
    rng = random.Random(3)
    for _ in range(1000):
        text = format(rng.uniform(-1e7, 1e7) / 10 ** rng.randrange(9), rng.choice([",.3f", "e"]))
        exact = F(text.replace(",", ""))
        assert read_number(text) == exact
        assert read_number(text.translate(str.maketrans(".,", ",.")), ",") == exact

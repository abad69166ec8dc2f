import pytest

from psgen.errors import Unreadable
from psgen.expressions.typed import read_letters


@pytest.mark.parametrize("text", ["b", "(B)", "B.", "b)", " Ｂ ", "Option B", "answer: b"])
def test_one_letter(text):
    assert read_letters(text, 4) == {1}


@pytest.mark.parametrize("text", ["A, C", "AC", "a and c", "(c) & (a)", "A;C", "a c"])
def test_several_letters(text):
    assert read_letters(text, 4) == {0, 2}


@pytest.mark.parametrize("text", ["e", "a or c", "a-c", "2", "add", "()", "not b"])
def test_unreadable(text):
    with pytest.raises(Unreadable, match="A to D"):
        read_letters(text, 4)

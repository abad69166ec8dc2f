import doctest
import re
from pathlib import Path

import pytest

from psgen.expressions import typed

PAGE = Path(__file__).parents[3] / "docs/answers.md"


@pytest.mark.parametrize(
    ("heading", "read"),
    [
        ("Numbers", typed.read_number),
        ("Intervals", typed.read_interval),
        ("Bounds on a p-value", typed.read_bracket),
        ("Choices", lambda text: typed.read_letters(text, 4)),
    ],
)
def test_the_examples_in_each_table_are_read(heading, read):
    section = PAGE.read_text(encoding="utf-8").split(f"## {heading}\n")[1].split("\n## ")[0]
    cells = [line.split("|")[2] for line in section.splitlines() if line.startswith("|")]
    examples = re.findall("`(.+?)`", " ".join(cells))
    assert examples
    assert all(map(read, examples))


def test_the_python_example_runs():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted and not failed

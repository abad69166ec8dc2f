import pytest

from psgen.problems.definitions import File
from psgen.problems.parse import parse_problem


@pytest.fixture
def problem_from():
    """Parses a problem `p.md`. Its code starts on line 3, and `files` lie beside it."""

    def parse(code, text="## a: Find it.", files=None, notation=None):
        texts = {"p.md": f"# Title\n```r\n{code}\n```\n{text}\n", **(files or {})}
        found = {name: File(name, name, content) for name, content in texts.items()}
        return parse_problem("p", found.get, notation)

    return parse

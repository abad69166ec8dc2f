import shutil
from pathlib import Path

import pytest


@pytest.fixture
def frozen(tmp_path):
    """A copy of the files of format 1: a quiz, its roster, bank and key file, and answers."""
    return shutil.copytree(Path(__file__).parent.parent / "fixtures/format-1", tmp_path / "frozen")


@pytest.fixture
def problem_file(tmp_path):
    """Writes `bank/p.md`, with `bank/../secret.*` outside its bank, and gives its path."""
    (tmp_path / "bank").mkdir()
    (tmp_path / "secret.R").write_text("secret <- 424242\n")
    (tmp_path / "secret.csv").write_text("secret\n424242\n")
    (tmp_path / "secret.md").write_text("# 424242\n```r\na <- 1\n```\n## a: Find it.\n")

    def write(code, text="## a: Find it.", title="Title"):
        path = tmp_path / "bank" / "p.md"
        path.write_text(f"# {title}\n```r\n{code}\n```\n{text}\n", "utf-8")
        return path

    return write

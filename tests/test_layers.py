"""Imports point one way, as docs/architecture.md lists the packages."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_each_package_imports_only_from_those_above_it():
    table = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").partition("## Packages")[2]
    rows = [
        re.findall(r"`(\w+)`", row) for row in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    ]
    rank = {package: number for number, row in enumerate(rows) for package in row}
    assert rank.keys() == {path.parent.name for path in ROOT.glob("psgen/*/__init__.py")}

    upward = []
    for path in ROOT.glob("psgen/*/**/*.py"):
        home = path.relative_to(ROOT).parts[1]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("psgen."):
                used = node.module.split(".")[1]
                if used != home and rank.get(used, -1) >= rank[home]:
                    upward.append((path.relative_to(ROOT).as_posix(), node.module))
    assert upward == []

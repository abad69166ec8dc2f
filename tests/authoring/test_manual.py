"""The pages for authors say what psgen does."""

import doctest
import re
import shlex
from pathlib import Path
from typing import get_args

from markdown_it import MarkdownIt

from psgen.api.check import check
from psgen.authoring.faults import Kind
from psgen.cli import main
from psgen.problems import definitions, notation, parse
from psgen.problems.library import LIBRARY
from psgen.quiz.bank import Bank

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text("utf-8")


def blocks(name):
    return [(t.info, t.content) for t in MarkdownIt().parse(page(name)) if t.type == "fence"]


def patched(text, diff):
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    assert text.count(old) == 1
    return text.replace(old, new)


def test_the_tutorial_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    problem = Path("spring.md")
    for language, text in blocks("authoring.md"):
        if language in ("markdown", "toml"):
            (problem if language == "markdown" else Path("quiz.toml")).write_text(text, "utf-8")
        elif language == "diff":
            problem.write_text(patched(problem.read_text("utf-8"), text), "utf-8")
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, {}, "authoring.md", None, 0)
            assert not doctest.DocTestRunner().run(example).failed, capsys.readouterr().out
        else:
            assert language == "console"
            for command, expected in re.findall(r"^\$ psgen (.*)\n([^$]*)", text, re.M):
                assert main(shlex.split(command)) == bool(re.search(r"\[[a-z-]+\]", expected))
                printed = capsys.readouterr().out
                assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), (
                    printed
                )
    assert Path("springs.key.json").is_file()


def test_each_kind_of_fault_is_explained():
    assert [kind for kind in get_args(Kind) if f"| `{kind}` |" not in page("authoring.md")] == []


def test_the_reference_has_the_whole_language():
    text = page("language.md").replace("\\|", "|")
    words = [*LIBRARY, *definitions._USAGE, *definitions._BUILT_IN, *parse._TAGS, *notation.WRITTEN]
    words += ["either", "one_of", "quote", "derive"]
    spelt = {"neg": "-", "[": "x[i]", "$": "x$a"}
    missing = [w for w in words if not re.search(rf"`{re.escape(spelt.get(w, w))}[(`]", text)]
    assert missing == []


def test_the_example_in_the_reference_is_sound(tmp_path):
    (tmp_path / "mean.md").write_text(blocks("language.md")[0][1], "utf-8")
    assert check(tmp_path, draws=20).faults == ()


def test_the_gallery_lists_the_bank():
    listed = re.findall(r"^## (\S+)$", page("gallery.md"), re.M)
    assert listed == Bank().ids(), "run `python docs/gallery.py`"

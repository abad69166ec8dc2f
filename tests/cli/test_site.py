import html
import json
import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from psgen.api.build import build
from psgen.cli import main
from psgen.render.site.bundle import PYODIDE_VERSION

FEW = """# Twice
```r
a <- sample(11:16, 1)
given(a)
twice <- 2 * a
```
The RSS is `r a`.
## twice: Double it. [1 mark]
"""
QUIZ = """id = "q"
title = "Quiz <b>1</b>"
versions = {versions}
seed = "open-sesame"
places = 2
banks = ["own"]
notation = {{ rss = "SSE" }}
[[question]]
problem = "few"
[[question]]
problem = "slr/coefficients-from-sums"
"""


@pytest.fixture
def quiz(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own").mkdir()
    Path("own/few.md").write_text(FEW)

    def write(versions=3):
        Path("quiz.toml").write_text(QUIZ.format(versions=versions))

    write()
    return write


def make(*words):
    return main(["site", *words, "--jobs", "1", "--variants", "10"])


def pages(pattern="*"):
    return [path.read_text("utf-8") for path in Path("site/pages").glob(pattern)]


def numbers_on_site():
    found = (re.search(r'data-numbers="(.*?)"', page) for page in pages())
    return [json.loads(html.unescape(each[1]))["given"] for each in found if each]


def issued():
    sheets = json.loads(Path("q.key.json").read_text("utf-8"))["sheets"]
    return [question["given"] for sheet in sheets for question in sheet["questions"]]


@pytest.mark.parametrize("built_first", [True, False])
def test_a_quiz_s_site_has_none_of_its_numbers(quiz, built_first):
    if built_first:
        build("quiz.toml", formats=["html"])
    assert make("quiz.toml") == 0
    assert Path("q.key.json").exists() == built_first
    build("quiz.toml", formats=["html"])
    assert not [given for given in numbers_on_site() if given in issued()]
    assert len(pages("few-*")) == 3  # the six that there are, less the quiz's


def test_a_quiz_s_site_has_its_settings_but_no_secret_and_no_homework_page(quiz):
    assert make("quiz.toml") == 0
    page = pages("few-*")[0]
    assert "The SSE is" in page and "2 decimal places" in page
    assert "Quiz &lt;b&gt;1" in page and "homework" not in page
    with ZipFile("site/assets/python.zip") as archive:
        everything = [*pages(), archive.read("catalogue.json").decode()]
    assert not [text for text in everything if "sesame" in text or '"answers"' in text]
    assert not pages("homework.html")
    assert make("quiz.toml", "--homework") == 0
    assert pages("homework.html")


def test_a_problem_whose_variants_the_quiz_uses_up_is_left_out(quiz, capsys):
    quiz(versions=6)
    assert make("quiz.toml") == 0
    assert "few is left out" in capsys.readouterr().err
    assert not pages("few-*")


def test_a_site_is_not_put_beside_a_key_file(quiz, capsys):
    Path("q.key.json").write_text("{}")
    assert make("slr/residuals", "--out", ".") == 2
    assert "students must not see" in capsys.readouterr().err
    Path("www/old").mkdir(parents=True)
    Path("q.key.json").rename("www/old/q.key.json")
    assert make("slr/residuals", "--out", "www") == 2


def test_a_folder_of_problems_makes_a_site_of_just_those(quiz):
    assert make("own") == 0
    assert sorted(given["a"] for given in numbers_on_site()) == [str(a) for a in range(11, 17)]


def test_making_it_again_keeps_links_and_other_people_s_files(quiz, capsys):
    def contents():
        return {path: path.read_bytes() for path in Path("site").rglob("*.*") if path.is_file()}

    assert make("own") == 0
    Path("site/notes.txt").write_text("mine")
    before = contents()
    assert make("own") == 0
    assert contents() == before
    Path("site/index.html").write_text("mine")
    assert make("own") == 2
    assert Path("site/index.html").read_text() == "mine"


def test_the_archive_has_licences_and_nothing_compiled(quiz):
    assert make("own") == 0
    with ZipFile("site/assets/python.zip") as archive:
        names = archive.namelist()
    licensed = {name.split("-")[0].lower() for name in names if "LICENSE" in name}
    assert licensed >= {"lark", "mpmath", "jinja2", "markupsafe", "markdown_it_py", "mdurl"}
    assert not [name for name in names if name.endswith((".so", ".pyd", ".pyc"))]


def test_a_folder_that_is_not_the_pinned_pyodide_is_refused(quiz, capsys):
    assert make("own", "--pyodide", "own") == 2
    assert f"npm install pyodide@{PYODIDE_VERSION}" in capsys.readouterr().err
    assert not Path("site").exists()


def test_the_tests_use_the_pinned_pyodide():
    package = json.loads((Path(__file__).parents[2] / "package.json").read_text("utf-8"))
    assert package["devDependencies"]["pyodide"] == PYODIDE_VERSION

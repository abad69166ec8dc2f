import json
import re
import subprocess
import sys

import pytest

import psgen
from psgen.cli import main


@pytest.fixture
def quiz(tmp_path):
    psgen.init(tmp_path)
    return tmp_path / "quiz.toml"


@pytest.fixture
def pdf_reader():
    try:
        import weasyprint  # noqa: F401
    except OSError:
        pytest.skip("Pango is not installed")
    from pypdf import PdfReader

    return PdfReader


def add(quiz, top="", bottom=""):
    quiz.write_text(f"{top}\n{quiz.read_text()}\n{bottom}")


def files(folder):
    found = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def sheets(quiz):
    return json.loads(quiz.with_name("quiz1.key.json").read_bytes())["sheets"]


def test_init_never_replaces_a_file(quiz, capsys):
    quiz.write_text("mine")
    assert main(["init", str(quiz.parent)]) == 2
    assert "already there" in capsys.readouterr().err
    assert quiz.read_text() == "mine"


def test_the_key_file_s_answers_earn_full_marks(quiz, capsys):
    assert main(["build", str(quiz), "--format", "html"]) == 0
    submissions = [
        {
            "quiz": "quiz1",
            "sheet": sheet["sheet"],
            "answers": {n: q["answers"] for n, q in enumerate(sheet["questions"], 1)},
        }
        for sheet in sheets(quiz)
    ]
    quiz.with_name("answers.json").write_text(json.dumps(submissions))
    (quiz.parent / "problems/prediction.md").unlink()  # the key file alone is enough
    capsys.readouterr()
    assert main(["grade", str(quiz.with_name("answers.json")), "--json"]) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    assert [(r["student"], r["marks"], r["out_of"]) for r in results] == [
        (f"0010{n}", 8, 8) for n in (1, 2, 3)
    ]


def test_a_sheet_holds_its_own_numbers_and_no_answer(quiz):
    add(quiz, "seed = 1")
    built = files(psgen.build(quiz, formats=["html"]).folder)
    for sheet in sheets(quiz):
        page, key = (
            built[name].decode()
            for name in (
                f"students/{sheet['student']}.html",
                f"instructor/{sheet['student']}-key.html",
            )
        )
        assert sheet["sheet"] in page
        for question in sheet["questions"]:
            assert question["given"]["sum_xy"].lstrip("-") in page
            top, bottom = question["answers"]["b1"].lstrip("-").split("/")
            fraction = re.compile(
                rf"<mfrac>(<mrow>)?<mn>{top}</mn>(</mrow><mrow>)?<mn>{bottom}</mn>"
            )
            assert "<mfrac>" not in page
            assert fraction.search(key) or 100 % int(bottom) == 0


def test_a_rebuild_gives_the_same_bytes_and_follows_the_roster(quiz):
    folder = psgen.build(quiz, formats=["html"]).folder
    first = files(folder)
    (folder / "instructor/responses.csv").write_text("half filled in")
    quiz.with_name("roster.csv").write_text("id,name\n00101,Student One\n00104,Student Four\n")
    assert "filled in" in psgen.build(quiz, formats=["html"]).notes[0]
    second = files(folder)
    assert sorted(name for name in second if name.startswith("students")) == [
        "students/00101.html",
        "students/00104.html",
    ]
    assert second["students/00101.html"] == first["students/00101.html"]
    assert second["instructor/responses.csv"] == b"half filled in"
    assert [sheet["student"] for sheet in sheets(quiz)] == ["00101", "00104", "00102", "00103"]


def test_redrawing_keeps_a_copy_of_the_old_key(quiz):
    was = psgen.build(quiz, formats=["html"]).key.read_bytes()
    assert psgen.build(quiz, formats=["html"], redraw=True).key.read_bytes() != was
    assert [path.read_bytes() for path in quiz.parent.glob("*.old")] == [was]


def test_a_misspelt_setting_writes_nothing(quiz, capsys):
    add(quiz, "spare = 2")
    before = files(quiz.parent)
    assert main(["build", str(quiz)]) == 2
    assert "Did you mean `spares`?" in capsys.readouterr().err
    assert files(quiz.parent) == before


def test_ids_stay_inside_the_folder(quiz):
    quiz.with_name("roster.csv").write_text("id,name\n../../x,<script>\nCON,b\nC:x,c\n")
    folder = psgen.build(quiz, formats=["html"]).folder
    pages = [path.read_text(encoding="utf-8") for path in (folder / "students").iterdir()]
    assert len(pages) == 3
    assert sum("&lt;script&gt;" in page for page in pages) == 1


def test_printing_piles_spares_make_ups_and_large_type(quiz, pdf_reader):
    quiz.with_name("roster.csv").write_text(
        "id,name,group\n1,One,Lab A\n2,Two,Lab B\n3,Three,Lab A\n"
    )
    add(
        quiz,
        'spares = 1\nt_table = true\nformula_sheet = true\nlarge_type = ["2"]',
        '[[sitting]]\nname = "late"\nstudents = ["3"]',
    )
    folder = psgen.build(quiz, formats=["pdf"]).folder
    one, two, three, late, spare = (sheet["sheet"] for sheet in sheets(quiz))

    def codes_on_fresh_leaves(name):
        pages = [page.extract_text() for page in pdf_reader(folder / name).pages]
        firsts = [number for number, text in enumerate(pages) if "Page 1 of" in text]
        assert all(number % 2 == 0 for number in firsts)
        return [re.search(r"\b[A-Z]\w{3}-\w\w\b", pages[number])[0] for number in firsts]

    assert codes_on_fresh_leaves("print.pdf") == [one, two, three, spare]
    assert codes_on_fresh_leaves("print/lab-a.pdf") == [one, three]
    assert codes_on_fresh_leaves("print/sitting-late.pdf") == [late]
    assert codes_on_fresh_leaves("large-type/2.pdf") == [two]
    text = "".join(page.extract_text() for page in pdf_reader(folder / "students/2.pdf").pages)
    assert "2.306" in text and "Formulas" in text


def test_without_pango_html_is_still_built(quiz):
    no_pango = (
        "import cffi, sys, psgen.cli\n"
        "def missing(*_): raise OSError('cannot load library')\n"
        "cffi.FFI.dlopen = missing\n"
        "sys.exit(psgen.cli.main())"
    )
    done = subprocess.run(
        [sys.executable, "-c", no_pango, "build", quiz], capture_output=True, text=True
    )
    assert done.returncode == 2
    assert "Pango" in done.stderr and "Traceback" not in done.stderr
    assert len(list(quiz.parent.glob("build/quiz1/students/*.html"))) == 3

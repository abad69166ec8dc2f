"""Which variants are drawn, and what the command does with files."""

import pytest

import psgen
from psgen.cli import main
from psgen.quiz.issue import issue
from psgen.quiz.key import write_key
from psgen.quiz.settings import load_quiz

FEW = "# Few\n```r\na <- sample(1:6, 1)\ngiven(a)\nq <- a / 7\n```\nTake `r a`.\n## q: Divide.\n"


def drawn(bank):
    return [variant.given["a"] for variant, _ in bank.each_variant()]


def test_too_few_variants_are_never_repeated(exported):
    bank = exported("moodle", FEW, count=9)
    assert sorted(drawn(bank)) == [1, 2, 3, 4, 5, 6]
    assert "6 distinct, not 9" in bank.notes


def issued(folder):
    quiz = load_quiz(folder / "quiz.toml")
    key, _ = issue(quiz, None)
    write_key(key, quiz.key_path)
    return {int(sheet.questions[0].given["a"]) for sheet in key.sheets}


def test_numbers_on_sheets_are_avoided_and_the_key_file_stays(exported, tmp_path):
    exported("qti", FEW, settings="versions = 4")
    assert not (tmp_path / "quiz.key.json").exists()
    on_sheets, before = issued(tmp_path), (tmp_path / "quiz.key.json").read_bytes()
    assert set(drawn(exported("qti", FEW, count=6))) == {1, 2, 3, 4, 5, 6} - on_sheets
    assert (tmp_path / "quiz.key.json").read_bytes() == before


def test_with_every_variant_on_a_sheet_nothing_is_written(exported, tmp_path):
    before = exported("qti", FEW, settings="versions = 6").path.read_bytes()
    issued(tmp_path)
    with pytest.raises(psgen.InputError, match="question 1: every variant"):
        exported("qti", FEW)
    assert (tmp_path / "qti").read_bytes() == before


def test_a_seed_gives_the_same_bytes_in_any_number_of_processes(exported, tmp_path, target):
    quiz, again = tmp_path / "quiz.toml", tmp_path / "again"
    first = exported(target, FEW.replace("1:6", "1:900"), count=120).path.read_bytes()
    assert psgen.export_quiz(target, quiz, again, 120, jobs=2).path.read_bytes() == first
    quiz.write_text(quiz.read_text().replace("seed = 1", ""))
    unseeded = {psgen.export_quiz(target, quiz, again, 2).path.read_bytes() for _ in range(2)}
    assert len(unseeded) == 2


def test_picks_take_turns_and_are_worth_the_same(exported, target):
    bank = exported(target, 'pick = ["slr/coefficients-from-sums", "slr/residuals"]', count=4)
    titles = ["Fitted values" in item.text for item in bank.pools[0]]
    assert titles == [False, True, False, True]
    totals = [{sum(gap.out_of for gap in item.gaps) for item in pool} for pool in bank.pools]
    assert totals == ([{1}, {1}, {2}] if target == "canvas" else [{4}])
    assert ("take the marks of the longest" in bank.notes) == (target == "canvas")


def test_notation_methods_and_difficulty_are_the_quizs(exported):
    settings = 'notation = {estimate = "b"}\nmethods = "elimination"\ndifficulty = "integer"'
    bank = exported("moodle", "slr/coefficients-from-sums", settings=settings)
    item = bank.pools[0][0]
    assert "b_1" in item.text and "beta" not in item.text
    assert "By elimination" in item.solution and "Cramer" not in item.solution
    assert all(v.values["b1"].denominator == 1 for v in bank.variants.values())


@pytest.fixture
def quiz(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/few.md").write_text(FEW)
    (tmp_path / "class.csv").write_text("id,name\n")
    (tmp_path / "quiz.toml").write_text(
        'id = "q"\nroster = "class.csv"\nbanks = "mine"\n[[question]]\nproblem = "few"\n'
        '[[question]]\nproblem = "slr/residuals"\ndropped = true\n'
    )
    return tmp_path


def test_the_command_needs_no_roster_and_reports(quiz, capsys):
    (quiz / "class.csv").unlink()
    assert main(["export", "Moodle", "quiz.toml", "--out", "new/q.xml", "--variants", "3"]) == 0
    out, notes = capsys.readouterr()
    assert "Q1 few" in out and "3 variants" in out and "Q2" not in out
    assert "Question 2: it is dropped" in notes and "no follow-through" in notes
    assert (quiz / "new/q.xml").read_text("utf-8").count('type="cloze"') == 3


@pytest.mark.parametrize(
    "words",
    [
        *(f"--out {name}" for name in ("quiz.toml", "q.key.json", "class.csv", "mine/few.md")),
        *(
            "--out mine/../quiz.toml",
            "--out mine",
            "--out a --variants 0",
            "--out a --variants 2001",
        ),
    ],
)
def test_a_refusal_changes_no_file(quiz, capsys, words):
    def files():
        return {path: path.read_bytes() for path in quiz.rglob("*") if path.is_file()}

    before = files()
    assert main(["export", "qti", "quiz.toml", *words.split()]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert files() == before

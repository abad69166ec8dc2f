"""Files of format 1 are graded the same for ever, and files of a newer format are refused."""

import json
import shutil
from fractions import Fraction
from typing import get_args

import pytest

import psgen
from psgen.marking.marks import Status

# For b1, b0, ci, trend, assumed, slope and meaning, and then question 2.
EXPECTED = {
    "001": "correct correct correct correct correct correct by-hand correct",
    "002": "mistake follow-through wrong wrong wrong unreadable unmarked unreadable",
    "003": "imprecise correct correct blank blank wrong unmarked correct",
    "004": "correct correct blank correct correct correct unmarked imprecise",
    "005": "correct blank blank blank blank blank unmarked correct",
}
MARKS = {"001": Fraction(23, 2), "002": 2, "003": 6, "004": 8, "005": 4}
SHEETS = {"001": "CJSP-SW", "002": "VZNQ-HS", "003": "MJFV-29", "004": "HFJ2-YK", "005": "ZUPG-D5"}


def assert_graded_as_ever(folder):
    grades = psgen.grade(folder / "answers.json")
    results = {result.student: result for result in grades.results}
    assert {id: " ".join(p.status for p in r.parts) for id, r in results.items()} == EXPECTED
    assert {id: result.marks for id, result in results.items()} == MARKS
    assert {id: result.sheet.sheet for id, result in results.items()} == SHEETS
    assert [s.student.id for s in grades.standings if not s.result] == ["005"]  # it is late


def test_the_key_file_alone_is_enough(frozen):
    shutil.rmtree(frozen / "bank")
    (frozen / "quiz.toml").unlink()
    assert_graded_as_ever(frozen)


def test_a_rebuild_changes_no_sheet_and_no_mark(frozen):
    def sheets():
        return json.loads((frozen / "frozen.key.json").read_text("utf-8"))["sheets"]

    issued = sheets()
    psgen.build(frozen / "quiz.toml", formats=["html"])
    assert sheets() == issued
    assert_graded_as_ever(frozen)


def test_the_fixture_has_every_status():
    assert set(" ".join(EXPECTED.values()).split()) == {*get_args(Status), "by-hand"}


@pytest.mark.parametrize("name", ["frozen.key.json", "quiz.toml", "answers.json"])
def test_a_newer_format_is_refused_by_name(frozen, name):
    text = (frozen / name).read_text("utf-8")
    newer = {
        "frozen.key.json": text.replace('"format": 1', '"format": 2').replace("sheets", "papers"),
        "quiz.toml": text.replace("format = 1", "format = 2\nnew_setting = true"),
        "answers.json": '{"format": 2, "papers": []}',
    }[name]
    (frozen / name).write_text(newer, "utf-8")
    with pytest.raises(psgen.InputError, match=f"{name}: .*format 2"):
        psgen.grade(frozen / "answers.json")
    if name != "answers.json":
        with pytest.raises(psgen.InputError, match=f"{name}: .*format 2"):
            psgen.build(frozen / "quiz.toml", formats=["html"])
    assert (frozen / name).read_text("utf-8") == newer

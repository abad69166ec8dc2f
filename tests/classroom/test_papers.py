import io
from pathlib import Path

import pytest

from psgen.classroom import parts

BOTH = ('problem = "slr/coefficients-from-sums"', 'problem = "proof"')
HEADER = ["student", "1 b1", "1 b0", "2 twice", "2 proof marks"]


def statuses(record):
    [result] = record["results"]
    return [answer["status"] for answer in result["answers"]]


@pytest.fixture
def key(course):
    course.build("spares = 1", BOTH)
    return [answer for each in course.right("001").values() for answer in each.values()]


def test_written_work_waits_for_a_person_whose_marks_then_merge(course, key):
    course.save("a.json", course.paper("001", submitted="2027-03-04 09:00"))
    [result] = course.grade("a.json")["results"]
    assert (result["marks"], result["complete"]) == (5, False)
    course.save("hand.csv", [HEADER, ["001", "", "", "", "2,5"]])
    for files in (("a.json", "hand.csv"), ("hand.csv", "a.json")):
        [result] = course.grade(*files)["results"]
        assert (result["marks"], result["complete"]) == (7.5, True)
    assert statuses(course.grade("hand.csv")) == ["unmarked"] * 3 + ["by-hand"]


def test_assistants_files_merge_and_a_conflict_is_not_marked(course, key):
    course.save("ta/a.csv", [HEADER, ["001", *key[:2], "", "1"]])
    course.save("ta/b.csv", [HEADER, ["001", "", key[1], key[2], "1"]])
    assert course.counted(course.grade("ta")) == {"001": 6}
    course.save("ta/b.csv", [HEADER, ["001", "", "77", key[2], "3"]])
    record = course.grade("ta")
    assert statuses(record) == ["correct", "unmarked", "correct", "unmarked"]
    assert all("a.csv" in c["reason"] and "b.csv" in c["reason"] for c in record["review"])
    words = ("--override", "001", "1.b0", "2", "--override", "001", "2 proof", "3")
    record = course.grade("ta", *words, "--reason", "Checked the paper.")
    assert course.counted(record) == {"001": 8} and record["review"] == []


def test_marks_in_the_wrong_row_do_not_replace_a_paper(course, key):
    spare = course.paper("spare-1") | {"student": "001", "sheet": course.sheet("spare-1").sheet}
    course.save("hand.csv", [["sheet", "2 proof marks"], [course.sheet("001").sheet, "1"]])
    assert course.counted(course.grade(course.save("a.json", spare), "hand.csv")) == {"001": 5}


def test_a_second_row_in_one_file_is_a_repeat(course, key):
    course.save("a.csv", [HEADER, ["001", *key, ""], ["001", key[0], "-", "", ""]])
    assert course.counted(course.grade("a.csv")) == {"001": 2}


def test_a_missing_column_or_a_date_is_never_a_wrong_answer(course, key):
    course.save(
        "a.csv", [["student", "1 b1", "intercept", "2 twice"], ["001", "3-Apr", key[1], ""]]
    )
    assert statuses(course.grade("a.csv")) == ["unreadable", "unmarked", "blank", "unmarked"]


@pytest.mark.parametrize("cell", ["(2.5)", "($2,50)", "2.5-", "45720"])
def test_a_number_that_a_spreadsheet_may_have_disguised_goes_to_review(course, key, cell):
    record = course.grade(course.save("a.csv", [HEADER, ["001", cell, "", f"({key[2]})", "0"]]))
    assert statuses(record) == ["unreadable", "blank", "correct", "by-hand"]
    assert [each["part"] for each in record["review"]] == ["1 b1", "2 twice"]


def test_missing_parts_share_one_line_of_the_review_list(course, key):
    record = course.grade(course.save("a.csv", [["id", "2 proof marks"], ["001", "1"]]))
    assert [each["part"] for each in record["review"]] == ["1 b1, 1 b0, 2 twice"]


@pytest.mark.parametrize("value", [True, float("nan"), {"a": 1}, [[1]]])
def test_a_json_value_of_another_shape_spoils_only_its_part(course, key, value):
    record = course.mark(course.paper("001", answers={"1": {"b1": value, "b0": key[1]}, "2": None}))
    assert statuses(record) == ["unreadable", "correct", "blank", "unmarked"]


def test_a_crash_is_ours_and_no_zero(course, monkeypatch):
    course.build()
    real = parts.mark_question
    monkeypatch.setattr(
        parts, "mark_question", lambda v, typed, rules: real(v, typed, rules) if typed else 1 / 0
    )
    course.save("a.json", [course.paper("001", answers={}), course.paper("002")])
    record = course.grade("a.json", "--out", "out")
    assert [a["marks"] for r in record["results"] for a in r["answers"]] == [None, None, 2, 2]
    assert "psgen's fault" in record["review"][0]["reason"]
    assert [row["marks"] for row in course.table("out/marks.csv")[:2]] == ["", "4"]


@pytest.fixture
def enter(course, monkeypatch):
    def run(lines, *words):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        status, out, err = course.run("enter", "--marker", "a", *words)
        assert status == 0, err
        return out

    return run


def test_entering_saves_each_entry_and_resumes(course, key, enter):
    code = course.sheet("001").sheet
    out = enter(["AAAA-AB", code, "2/", key[0]])
    assert "mistyped" in out and "unreadable" in out and "correct, 2/2" in out
    assert statuses(course.grade("entered")) == ["correct"] + ["unmarked"] * 3
    out = enter(["", "5", "<", "m 1", "-", "9", "2", ""])
    assert f"resumes {code}" in out and "States what odd means" in out and "is worth 3" in out
    record = course.grade("entered")
    assert statuses(record) == ["correct", "by-hand", "blank", "by-hand"]
    assert course.counted(record) == {"001": 5}


def test_each_marker_has_a_file_and_a_spare_asks_who_sat_it(course, key, enter):
    code, right = course.sheet("spare-1").sheet, course.right("spare-1")
    enter([code, "2", *right["1"].values()], "--questions", "1")
    out = enter(
        [code, "ben@example.edu", "1", "0.5"], "--marker", "b", "--questions", "2", "--marks"
    )
    assert right["2"]["twice"] in out
    assert course.counted(course.grade("entered")) == {"002": 5.5}


def test_written_work_handed_in_online_is_marked_by_entering_it_alone(course, key, enter):
    course.save("a.json", course.paper("001", submitted="2027-03-04 09:00"))
    enter(["001", "", "2,5"], "--questions", "2")
    assert course.counted(course.grade("a.json", "entered")) == {"001": 7.5}


def test_a_markers_file_that_was_edited_out_of_shape_is_left_alone(course, key, enter):
    enter(["001", "77"])
    path = Path("entered/q-a.json")
    path.write_text(edited := path.read_text().replace('"1"', '"one"'))
    status, _, err = course.run("enter", "--marker", "a")
    assert status == 2 and "damaged" in err and path.read_text() == edited


def test_entering_ends_cleanly_and_spares_other_files(course, key, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    assert course.run("enter", "--marker", "a")[0] == 0
    monkeypatch.setattr("sys.stdin", None)
    assert course.run("enter", "--marker", "a")[0] == 0
    before = Path(course.save("a.json", [course.paper("001")])).read_bytes()
    assert course.run("enter", "--marker", "a", "--out", "a.json")[0] == 2
    assert Path("a.json").read_bytes() == before

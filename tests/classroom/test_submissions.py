import subprocess
import sys
from datetime import datetime
from fractions import Fraction
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from psgen.classroom.submissions import read_submissions
from psgen.errors import InputError

GOOD = '{"student": "007", "answers": {"1": {"b1": 0.50}}}'


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_submissions([name])

    return read


def zipped(files):
    with ZipFile(out := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def test_both_json_forms_keep_their_digits(read):
    text = """[{"quiz": "q", "Student": 12, "marker": "TA", "marks": {"2": {"proof": 1.5}},
      "answers": {"Q1": {"b1": 0.1234567890123456789010, "ci": [1e2, "3"], "b0": null}}},
      {"problem": "p", "given": {"n": 10, "x": [[1, 2.0]]}, "answers": {"b1": "1/2"}, "why": 1}]"""
    paper, check = read("a.json", text).submissions
    assert (paper.source, paper.student, paper.marker) == ("a.json, entry 1", "12", "TA")
    assert paper.answers == {1: {"b1": "0.1234567890123456789010", "ci": ("1e2", "3"), "b0": ""}}
    assert paper.marks == {2: {"proof": Fraction(3, 2)}}
    assert (check.given, check.answers) == ({"n": "10", "x": [["1", "2.0"]]}, {1: {"b1": "1/2"}})


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ('{"student": "1", "answers": {"1": {"b": 1, "b": 2}}}', "`b` twice"),
        ('{"student": "1", "answers": {"1": {}, "01": {}}}', "twice"),
        ('{"student": "1", "answers": {"b1": "2"}}', "not a question number"),
        ('{"student": "1", "answers": {}, "mark": {}}', "Did you mean `marks`"),
        ('{"student": "1", "marks": {"1": {"b": -1}}}', "the mark `-1`"),
        ('{"student": "1", "format": 2}', "format 2"),
        ('{"student": "1"}', "no `answers`"),
        ('{"answers": {}}', "names nobody"),
        ("true", "must be an object"),
    ],
)
def test_a_bad_entry_is_named_and_the_rest_are_read(read, entry, reason):
    batch = read("a.json", f"[{entry}, {GOOD}]")
    [reject] = batch.rejects
    assert reject.source == "a.json, entry 1"
    assert reason in reject.reason
    assert [s.student for s in batch.submissions] == ["007"]


@pytest.mark.parametrize("key", ["submitted", "Timestamp"])
def test_a_saved_sheet_has_its_time(read, key):
    text = f'{{"sheet": "K7M2-QX", "{key}": "2026-03-04T09:00:00.000Z", "answers": {{}}}}'
    [paper] = read("answers.json", text).submissions
    assert [time.isoformat() for time in paper.time.readings] == ["2026-03-04T09:00:00+00:00"]


def test_folders_and_zips(read, tmp_path):
    read("a.json", GOOD)
    read("broken.json", '{\n"student" 1}')
    read("deep.json", "[" * 200_000)
    read("quiz1.key.json", "{}")
    read("fake.zip", "no")
    inner = zipped({"c.json": GOOD, "third.zip": zipped({"d.json": GOOD})})
    read("lms.zip", zipped({"b.json": GOOD, "__MACOSX/._b.json": "", "x.pdf": "", "in.zip": inner}))
    batch = read_submissions([".", tmp_path / "a.json"])
    sources = [s.source for s in batch.submissions]
    assert sources == ["a.json", "lms.zip/b.json", "lms.zip/in.zip/c.json"]
    assert [r.source for r in batch.strays] == ["lms.zip/x.pdf", "quiz1.key.json"]
    rejected = [
        "broken.json, line 2, column 11",
        "deep.json",
        "fake.zip",
        "lms.zip/in.zip/third.zip",
    ]
    assert [r.source for r in batch.rejects] == rejected
    with pytest.raises(InputError, match="no such file"):
        read_submissions(["absent.json"])


def test_zips_inside_a_zip_share_its_limit(read, monkeypatch):
    monkeypatch.setattr("psgen.classroom.submissions.MAX_UNPACKED_BYTES", 10_000)
    inner = zipped({"a.json": GOOD + " " * 6000})
    batch = read("all.zip", zipped({"1.zip": inner, "2.zip": inner}))
    assert len(batch.submissions) == 1
    assert "2.zip: it unpacks to more than the limit" in str(batch.rejects[0])


def test_column_titles(read):
    [paper] = read(
        "r.csv",
        "2026 answers by email\n"
        "What is your student ID?,Username,Q1.b0,Q1 b1: Find the slope,Points - 1 b0,1 b0 [Score],"
        "3 mean_interval upper,3 mean_interval lower,4 proof marks,4 r (2 marks),Marker\n"
        '007,a@example.edu,3-Apr,\'-3/4,9,9,2,1,"1,5",0.5,TA',
    ).submissions
    assert (paper.student, paper.email, paper.marker) == ("007", "a@example.edu", "TA")
    assert paper.answers == {
        1: {"b0": "2000-04-03", "b1": "-3/4"},
        3: {"mean_interval": ("1", "2")},
        4: {"r": "0.5"},
    }
    assert paper.marks == {4: {"proof": Fraction(3, 2)}}


def test_every_row_is_accounted_for(read):
    batch = read("r.csv", "student,1 b0,1 p marks\n1,5,\n2,,\n,5,\n4,12,40,1\n5,1,lots\n6,,0")
    assert [s.student for s in batch.submissions] == ["1", "6"]
    assert [r.source for r in batch.skipped] == ["r.csv, line 3"]
    assert [r.source for r in batch.rejects] == [f"r.csv, line {n}" for n in (4, 5, 6)]
    assert "same part" in read("r.csv", "student,1 b0,Q1.b0\n1,2,3").rejects[0].reason


def test_microsoft_ids_are_not_students_and_date_cells_are_not_numbers(read):
    book = Workbook()
    book.active.append(["Id", "Completion time", "Email", "Sheet code", "1 b0"])
    book.active.append([1, datetime(2026, 3, 9, 9), "anonymous", "K7M2-QX", datetime(2026, 3, 4)])
    book.active["E2"].number_format = "d-mmm"
    book.save(out := BytesIO())
    [paper] = read("r.xlsx", out.getvalue()).submissions
    assert (paper.student, paper.email, paper.sheet) == ("", "", "K7M2-QX")
    assert paper.answers == {1: {"b0": "2026-03-04"}}


def test_google_and_microsoft_samples_agree(shared):
    google, microsoft = (
        read_submissions([shared / "lms-samples" / name]).submissions
        for name in ("google-forms-responses.csv", "microsoft-forms-responses.xlsx")
    )
    assert len(google) == 7
    assert google[1].answers == {1: {"b0": "12,40", "b1": "-3/4"}, 2: {"r": "-0,62"}}
    for a, b in zip(google, microsoft, strict=True):
        assert (a.student, a.email, a.answers) == (b.student, b.email, b.answers)
        assert a.time.readings[:1] == b.time.readings


def test_moodle_sample(shared):
    attempts = read_submissions([shared / "lms-samples" / "moodle-responses.csv"]).submissions
    assert attempts[1].answers == {1: {1: "12.40", 2: "-0.75"}, 2: {1: "-0.62"}}
    assert attempts[1].time.readings == (datetime(2026, 3, 4, 14, 23),)
    assert attempts[4].answers[1] == {1: "12.40", 2: ""}
    assert [a.student for a in attempts if not a.finished] == ["20481004"]


def test_a_self_check_imports_nothing_heavy(read):
    read("a.json", '{"problem": "p", "seed": 1, "answers": {}}')
    code = (
        "import sys; from psgen.classroom.submissions import read_submissions as r;"
        "print(r(['a.json']).submissions[0].seed, {'openpyxl', 'dateutil'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "1 set()"

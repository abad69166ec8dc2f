from fractions import Fraction as F

import pytest

from psgen.classroom.gradebook import fill_gradebook
from psgen.errors import InputError
from psgen.quiz.roster import Student, read_roster

CANVAS = """Student;ID;SIS User ID;SIS Login ID;Section;Quiz 1 (7);Quiz 1.1 (8);Final Score
    Points Possible;;;;;10,00;5,00;(read only)
A;51;001;a;S;;1,00;
B;52;002;b;S;7,00;;
C;53;003;c;S;EX;;
D;54;004;d;S;;;
=E;55;005;e;S;2,00;;
F;56;006;f;S;;;
"""
MOODLE = "ID number,Email address,Quiz: Week 1: lines (Real)\n,A@example.edu,8.00\n"
BLACKBOARD = "Username,Availability,Quiz 1 [Total Pts: 10 Percentage] |4\na,Yes,\n"


@pytest.fixture
def fill(tmp_path):
    def fill(text, marks, title="quiz 1", **options):
        (tmp_path / "g.csv").write_text(text)
        return fill_gradebook(tmp_path / "g.csv", marks, 3, title, **options)

    return fill


def test_canvas(fill):
    marks = {"001": F(1), "002": "absent", "003": F(3), "d": "excused", "5": F(0), "009": F(1)}
    name, data, notes = fill(CANVAS, {Student(id_): mark for id_, mark in marks.items()})
    assert name == "g-upload.csv"
    assert data.decode().splitlines() == [
        "Student;ID;SIS User ID;SIS Login ID;Section;Quiz 1 (7)",
        "Points Possible;;;;;10,00",
        "A;51;001;a;S;3,33",
        "D;54;004;d;S;EX",
        "'=E;55;005;e;S;0,00",
    ]
    for note in ["009 is not in", "F (006) is in", "stays excused", "from 2,00 to 0,00"]:
        assert note in " ".join(notes)


def test_canvas_columns_may_have_been_moved(fill):
    moved = "\n".join(";".join(reversed(line.split(";"))) for line in CANVAS.splitlines())
    assert fill(moved, {Student("001"): F(3)}).data.endswith(b";10,00\r\n")


def test_a_new_column_is_out_of_the_quiz_total(fill):
    lines = fill(CANVAS, {Student("001"): F(2)}, "Quiz 11").data.decode().splitlines()
    assert [line.split(";")[-1] for line in lines] == ["Quiz 11", "3,00", "2,00"]


def test_moodle_needs_the_points_when_its_marks_exceed_the_quiz(fill):
    marks = {Student("1", email="a@example.edu"): F(3)}
    with pytest.raises(InputError, match="how many points"):
        fill(MOODLE, marks, "Week 1: lines")
    assert fill(MOODLE, marks, "Week 1: lines", points=10).data.endswith(b",10.00\r\n")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CANVAS, {"column": "Quz 1"}, "Did you mean `Quiz 1`"),
        (CANVAS.replace("1.1", "1"), {}, "both fit"),
        (CANVAS.replace(";a;", ";z;"), {}, "no student here"),
        (BLACKBOARD, {"title": "Quiz 2"}, "Create it in Blackboard"),
        (BLACKBOARD, {}, "does not show points"),
        ("id,name\na,A", {}, "not a gradebook"),
    ],
)
def test_refusals(fill, text, options, message):
    with pytest.raises(InputError, match=message):
        fill(text, {Student("a"): F(1)}, **options)


@pytest.mark.parametrize(
    ("name", "encoding", "last"),
    [
        ("canvas-gradebook.csv", "utf-8", '"Taylor, Sam",5105,20481004,staylor2,STAT 200 A,7.50'),
        (
            "moodle-gradebook.csv",
            "utf-8",
            "Sam,Taylor,20481004,staylor2@example.edu,7.50,1772712000",
        ),
        ("brightspace-grades.csv", "utf-8", "#20481004,#staylor2,7.50,#"),
        (
            "blackboard-grade-center.xls",
            "utf-16",
            "Taylor\tSam\tstaylor2\t20481004\t2026-03-04 14:23:09\tYes\t7.50",
        ),
    ],
)
def test_samples(shared, name, encoding, last):
    students = read_roster(shared / "lms-samples" / "moodle-participants.csv")
    marks = dict.fromkeys(students, "unmarked") | {students[4]: F(15)}
    points = 10 if "moodle" in name else None
    upload = fill_gradebook(
        shared / "lms-samples" / name, marks, 20, "Problem Set 1", points=points
    )
    lines = upload.data.decode(encoding).splitlines()
    assert lines[-1] == last
    assert len(lines) == 2 + ("canvas" in name)

import pytest

from psgen.errors import InputError
from psgen.quiz.roster import Student, read_roster


@pytest.fixture
def roster(tmp_path):
    def read(text, **columns):
        (tmp_path / "r.csv").write_bytes(text.encode("cp1252"))
        return read_roster(tmp_path / "r.csv", columns)

    return read


@pytest.mark.parametrize(
    "name",
    [
        "canvas-gradebook.csv",
        "moodle-gradebook.csv",
        "moodle-participants.csv",
        "brightspace-grades.csv",
        "blackboard-grade-center.xls",
    ],
)
def test_every_lms_gives_the_same_ids(shared, name):
    students = read_roster(shared / "lms-samples" / name)
    assert [s.id for s in students] == ["00731942", *map(str, range(20481001, 20481006))]
    assert students[0].name in ("Zoë Ångström", "Ångström, Zoë")


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Zoë Ångström\nTotal,",
        "Email;staff@example.edu\n\nFULL NAME;Student_Number\n;\nZoë Ångström;007\n",
        'Student\tSurname\tGiven name\n="007"\tÅngström\tZoë',
    ],
)
def test_typed_rosters(roster, text):
    assert roster(text) == [Student("007", "Zoë Ångström")]


def test_canvas_keeps_other_identifiers_and_a_real_student_named_test(roster):
    students = roster(
        "Student,ID,SIS User ID,SIS Login ID,Section\n  Points Possible,,,,\n"
        f'"Student, Test",1,007,ts,A\n"Student, Test",2,,{"0f" * 20},A'
    )
    assert students == [Student("007", "Student, Test", "", "A", ("1", "ts"))]


def test_moodle_without_id_numbers_uses_the_address(roster):
    assert roster("First name,ID number,Email address\nA,,a@example.edu")[0].id == "a@example.edu"


def test_translated_headers(roster):
    students = roster("Matrikel;Vorname\n7;Núñez", id="matrikel", name="Vorname")
    assert students == [Student("7", "Núñez")]
    with pytest.raises(InputError, match="`Nummer`"):
        roster("Matrikel\n7", id="Nummer")
    with pytest.raises(InputError, match="Did you mean `email`"):
        roster("id\n7", emial="id")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\na1,A\nA1,B", "line 3: the id `A1` is also on line 2"),
        ("id,name,email\n1,A,\n,B,b@example.edu", "line 3: `B` has no id"),
        ("id,name\n2.05E+11,A", "rounded the id"),
        ("id,ID\n1,2", "two columns"),
        ("id,name\n1,Last, First", "line 2: the row has 3 cells"),
        ("id,name\n", "no students"),
        ("name\nA", "no header row with an `id`"),
    ],
)
def test_faults_are_named(roster, text, message):
    with pytest.raises(InputError, match=message):
        roster(text)

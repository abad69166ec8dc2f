from pathlib import Path
from zipfile import ZipFile

import pytest

MAKE_UP = '[[sitting]]\nname = "later"\nstudents = ["001"]\ndeadline = 2027-03-11 17:00:00\n'


def test_students_match_by_id_address_or_code_in_input_order(course):
    course.build()
    code = course.sheet("001").sheet
    record = course.mark(
        course.paper("004"),
        course.paper("003") | {"student": 3},
        course.paper("002") | {"student": "", "email": "BEN@example.edu"},
        course.paper("001") | {"student": "", "sheet": code.lower().replace("-", " ")},
    )
    assert list(course.counted(record).items()) == [(id, 4) for id in ("004", "003", "002", "001")]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"student": "999"}, "no student `999`"),
        ({"student": "Ann A"}, "no student `Ann A`"),
        ({"email": "ben@example.edu"}, "student 002's"),
        ({"sheet": "AAAA-AB"}, "mistyped"),
        ({"answers": {"2": {"b1": "1"}}}, "no question 2"),
        ({"answers": {"1": {"b11": "1"}}}, "Did you mean `b1`"),
        ({"quiz": "other"}, "other"),
    ],
)
def test_a_faulty_row_is_an_error_alone_and_is_listed_among_others(course, change, words):
    course.build()
    faulty = course.paper("001") | change
    assert words in course.refusal(course.save("a.json", faulty))
    record = course.mark(course.paper("002"), faulty, course.paper("003"))
    assert course.counted(record) == {"002": 4, "003": 4}
    [rejected] = record["rejected"]
    assert rejected["source"] == "answers.json, entry 2" and words in rejected["reason"]
    assert words in course.run("grade", "answers.json")[2]


@pytest.mark.parametrize("who", [{"email": "ann@home.example"}, {"student": "ann a"}])
def test_a_private_address_or_a_name_does_not_dispute_a_code(course, who):
    course.build()
    paper = course.paper("001", sheet=course.sheet("001").sheet) | {"student": ""}
    assert course.counted(course.mark(paper | who)) == {"001": 4}
    for rival in ({"email": "ben@example.edu"}, {"student": "999"}, {"student": "Ben B"}):
        course.refusal(course.save("a.json", paper | rival))


def test_a_code_may_be_given_for_the_id(course):
    course.build()
    paper = course.paper("001") | {"student": course.sheet("001").sheet}
    assert course.counted(course.mark(paper)) == {"001": 4}


def test_in_a_class_a_misspelt_part_waits_and_the_rest_is_marked(course):
    course.build()
    right = course.right("001")["1"]
    misspelt = course.paper("001", answers={"1": {"b1": right["b1"], "b00": right["b0"]}})
    assert "Did you mean `b0`" in course.refusal(course.save("a.json", misspelt))
    record = course.mark(misspelt, course.paper("002"))
    assert [each["status"] for each in record["results"][0]["answers"]] == ["correct", "unmarked"]
    assert not record["results"][0]["complete"] and "`b00`" in record["review"][0]["reason"]


def test_a_column_for_no_part_is_named_once_and_stops_no_row(course):
    course.build()
    rows = [[id, *course.right(id)["1"].values(), "Hard.", "3"] for id in ("001", "002", "003")]
    record = course.grade(course.save("a.csv", [["id", "Q1b1", "1(b)", "1 comment", "2 r"], *rows]))
    assert course.counted(record) == {"001": 4, "002": 4, "003": 4}
    comment, question = (each["reason"] for each in record["review"])
    assert "no part `comment`" in comment and "no question 2" in question


def test_another_programs_toml_file_stops_nothing(course):
    course.build()
    Path("other.toml").write_bytes(b"\0\0")
    assert course.counted(course.mark(course.paper("001"))) == {"001": 4}


def test_an_id_without_its_zeros_must_fit_only_one_student(course):
    Path("roster.csv").write_text("id\n007\n07\n")
    course.build()
    message = course.refusal(course.save("a.json", course.paper("07") | {"student": "7"}))
    assert "007 or 07" in message


def test_the_key_is_found_beside_the_answers_or_here(course):
    course.build()
    course.save(
        "in/a.csv", [["student", "Q1.B1", "1 b0"], ["1", *course.right("001")["1"].values()]]
    )
    assert course.counted(course.grade("in/a.csv")) == {"001": 4}
    Path("r.key.json").write_text("{}")
    assert "any of q.key.json, r.key.json" in course.refusal("in/a.csv")
    Path("q.key.json").rename("in/q.key.json")
    assert course.grade(course.save("in/a.json", course.paper("001")))["results"]
    assert "no q.key.json" in course.refusal(course.save("a.json", course.paper("001")))


def test_another_students_code_replaces_nothing_until_the_instructor_rules(course):
    course.build()
    code = course.sheet("002").sheet
    swapped = course.paper("002") | {"student": "001", "sheet": code}
    record = course.mark(course.paper("002"), swapped)
    assert course.counted(record) == {"002": 4}
    assert f"--sat 001 {code}" in record["review"][0]["reason"]
    record = course.grade("answers.json", "--sat", "001", code, "--reason", "Took the wrong one.")
    assert course.counted(record) == {"001": 4, "002": 4}


def test_a_rostered_student_may_sit_a_spare(course):
    course.build("spares = 2")
    spare = course.paper("spare-1") | {"student": "001", "sheet": course.sheet("spare-1").sheet}
    assert course.counted(course.mark(spare)) == {"001": 4}
    for who in (["sheet", spare["sheet"]], ["student", "001"]):
        course.save("hand.csv", zip(who, ["1 b0 marks", "1"], strict=True))
        assert course.counted(course.grade("answers.json", "hand.csv")) == {"001": 3}
    assert "is worth 2" in course.refusal(course.save("a.csv", [["id", "1 b0 marks"], ["1", "3"]]))


def test_answers_to_an_unrecorded_spare_are_held_and_a_copy_is_pointed_out(course):
    course.build("spares = 1", ['problem = "slr/fit-from-sums"'])
    record = course.mark(
        course.paper("001", answers=course.right("spare-1")),
        course.paper("002", answers=course.right("003")),
    )
    assert list(course.counted(record)) == ["002"]
    reasons = [each["reason"] for each in record["review"]]
    assert course.sheet("spare-1").sheet in reasons[0] and course.sheet("003").sheet in reasons[1]


def test_a_version_needs_its_code_and_papers_with_no_id_stay_apart(course):
    course.build(who="versions = 2")
    paper = course.paper("B") | {"student": "77", "sheet": course.sheet("B").sheet}
    nameless = paper | {"student": ""}
    course.save("a.json", [paper, nameless, nameless, paper | {"student": "78", "sheet": ""}])
    record = course.grade("a.json", "--out", "out")
    assert [(r["student"], r["marks"]) for r in record["results"]] == [("77", 4), *[("B", 4)] * 2]
    assert "which version" in record["rejected"][0]["reason"]
    assert [row["student"] for row in course.table("out/marks.csv")] == ["77", "B", "B"]


def test_a_student_who_left_is_marked_but_never_absent(course):
    course.build()
    Path("roster.csv").write_text("id\n001\n")
    course.build()
    course.grade(course.save("a.json", course.paper("002")), "--out", "out")
    rows = [(row["student"], row["status"], row["note"]) for row in course.table("out/marks.csv")]
    assert rows == [("001", "absent", ""), ("002", "marked", "not on the roster")]


@pytest.mark.parametrize(("rule", "marks"), [("last", 2), ("first", 0), ("best", 4)])
def test_repeats_go_by_their_times_and_are_reported(course, rule, marks):
    course.build(f'attempt = "{rule}"')
    half = {"1": {"b1": course.right("001")["1"]["b1"]}}
    record = course.mark(
        course.paper("001", submitted="2027-03-04T12:00:00Z", answers=half),
        course.paper("001", submitted="2027-03-04T11:00:00Z"),
        course.paper("001", submitted="2027-03-04T12:00:00+02:00", answers={}),
    )
    assert course.counted(record) == {"001": marks}
    assert len(record["results"]) == 3 and len(record["review"]) == 2


def test_a_late_submission_replaces_nothing_unless_extended_or_accepted(course):
    course.build(
        'deadline = 2027-03-04 17:00:00\ntimezone = "America/Toronto"\n'
        'extensions = {"002" = 2027-03-05}'
    )
    record = course.mark(
        course.paper("001", submitted="2027-03-04T22:00:00Z", answers={}),
        course.paper("001", submitted="2027-03-04T22:00:01Z"),
        course.paper("002", submitted="2027-03-05 23:00"),
        course.paper("003", submitted="3/4/2027 9:00"),
        course.paper("004", submitted="whenever"),
    )
    assert course.counted(record) == {"001": 0, "002": 4, "003": 4}
    assert [each["student"] for each in record["review"]] == ["001", "004"]
    course.grade("answers.json", "--accept-late", "1", "--reason", "The server was down.")
    assert course.counted(course.grade("answers.json"))["001"] == 4


def test_a_make_up_has_its_own_numbers_and_deadline(course):
    course.build("deadline = 2027-03-04", tail=MAKE_UP)
    main = course.paper("001", answers={}, sheet=course.sheet("001").sheet)
    later = course.paper("001", answers=course.right("001", "later"), submitted="2027-03-11 09:00")
    record = course.mark(later, main)
    assert course.counted(record) == {"001": 4}
    assert record["results"][0]["sheet"] == course.sheet("001", "later").sheet
    assert course.counted(course.mark(later | {"submitted": "2027-03-12 09:00"})) == {}
    unclear = later | {"answers": {"1": {"b1": "12345"}}}
    assert "which they sat" in course.refusal(course.save("a.json", unclear))


def test_an_override_does_not_pass_to_a_make_up(course):
    course.build()
    main = course.paper("001", sheet=course.sheet("001").sheet)
    words = ("--override", "001", "1.b0", "0", "--override", "001", "1.b1", "1", "--reason", "So.")
    for _ in range(2):
        assert course.counted(course.grade(course.save("a.json", main), *words)) == {"001": 1}
    assert Path("q.overrides.toml").read_text().count("[[override]]") == 2
    course.build(tail=MAKE_UP)
    record = course.mark(main, course.paper("001", answers=course.right("001", "later")))
    assert course.counted(record) == {"001": 4} and "not applied" in record["notes"][0]


def test_an_excuse_that_hides_a_make_up_is_pointed_out(course):
    course.build(tail=MAKE_UP)
    course.save("a.json", course.paper("002"))
    assert course.grade("a.json", "--excuse", "001", "--reason", "Ill.")["review"] == []
    [concern] = course.mark(course.paper("001", answers=course.right("001", "later")))["review"]
    assert concern["student"] == "001" and "but are excused" in concern["reason"]


def test_a_guest_on_a_spare_can_be_given_marks(course):
    course.build("spares = 1")
    guest = course.paper("spare-1") | {"student": "77", "sheet": course.sheet("spare-1").sheet}
    words = ("--override", "77", "1.b0", "1", "--reason", "So.")
    assert course.counted(course.grade(course.save("a.json", guest), *words)) == {"77": 3}


def test_a_table_that_is_no_response_sheet_says_so(course):
    Path("a.csv").write_text('Student,ID\n"A, Ann",1\n')
    assert "no header row" in course.refusal("a.csv")


def test_with_pick_a_row_leaves_other_problems_columns_empty(course):
    course.build(questions=['pick = ["slr/coefficients-from-sums", "slr/residuals"]'])
    right = {sheet.student: sheet.questions[0].answers for sheet in course.key.sheets}
    names = list(dict.fromkeys(name for answers in right.values() for name in answers))
    assert "b1" in names and "residual" in names
    rows = [[id, *(answers.get(name, "") for name in names)] for id, answers in right.items()]
    record = course.grade(course.save("a.csv", [["id", *(f"1 {n}" for n in names)], *rows]))
    assert course.counted(record) == dict.fromkeys(right, 4)


def test_moodle_rows_are_held_only_if_moodle_marked_other_numbers(course):
    course.build()
    ids = ["001", "002", "003"]

    def download(owners, grade):
        cells = ("part 1: {b1}; part 2: {b0}".format(**course.right(id)["1"]) for id in owners)
        rows = ([id, grade, cell] for id, cell in zip(ids, cells, strict=True))
        return course.save("m.csv", [["ID number", "Grade/10.00", "Response 1"], *rows])

    assert course.counted(course.grade(download(ids, "10.00"))) == dict.fromkeys(ids, 4)
    for grade in ("0.00", "Not yet graded"):  # the class did badly
        assert list(course.counted(course.grade(download(["004"] * 3, grade)))) == ids
    record = course.grade(download(["004"] * 3, "10,00"))
    assert course.counted(record) == {} and "exported bank" in record["review"][0]["reason"]
    assert list(course.counted(course.grade("m.csv", "--own-sheets"))) == ids


def test_moodles_dash_is_blank_and_a_question_with_no_column_waits(course):
    course.build(questions=['problem = "slr/coefficients-from-sums"', 'problem = "proof"'])
    record = course.grade(course.save("m.csv", [["ID number", "Response 1"], ["001", "-"]]))
    statuses = [each["status"] for each in record["results"][0]["answers"]]
    assert statuses == ["blank", "blank", "unmarked", "unmarked"]


def test_a_student_cannot_give_themselves_marks(course):
    course.build()
    cheat = course.paper("001", answers={"1": {"b1": "99"}}, marks={"1": {"b1": 2}}, seal="0")
    course.save("in/a.json", cheat | {"marker": "ta"})
    course.save("named.json", cheat)
    course.save("a.csv", [["student", "1 b1", "1 b1 marks"], ["001", "99", "2"]])
    with ZipFile("all.zip", "w") as archive:
        archive.write("a.csv")
    for name in ("in", "named.json", "all.zip"):
        record = course.grade(name)
        assert course.counted(record) == {"001": 0} and "ignored" in record["review"][0]["reason"]
    assert course.counted(course.mark(course.paper("001"), cheat | {"answers": {}})) == {"001": 4}


@pytest.mark.parametrize(
    "name",
    ["google-forms-responses.csv", "microsoft-forms-responses.xlsx", "moodle-responses.csv"],
)
def test_sample_downloads_go_from_roster_to_upload(course, shared, name):
    samples = shared / "lms-samples"
    for id, parts in (("line", {"b0": "12.4", "b1": "-0.75"}), ("r", {"r": "-0.62"})):
        code = "".join(f"{part} <- {value}\n" for part, value in parts.items())
        asked = "".join(f"## {part}: Find it. [1 mark]\n" for part in parts)
        Path(f"bank/{id}.md").write_text(f"# Fixed\n\n```r\n{code}```\n\nText.\n\n{asked}")
    roster = f"roster = '{samples / 'moodle-participants.csv'}'"
    course.build(questions=['problem = "line"', 'problem = "r"'], who=roster)
    book = ("--gradebook", str(samples / "canvas-gradebook.csv"))
    record = course.grade(str(samples / name), "--out", "out", *book)
    assert record["rejected"] == [] and course.counted(record)["00731942"] == 3
    rows = {row["SIS User ID"]: row for row in course.table("out/canvas-gradebook-upload.csv")}
    assert list(rows["00731942"].values())[-1] == "10.00"

import errno
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import correlation

import pytest

import psgen
from psgen.classroom.overrides import Override, add_overrides

LINE = 'problem = "slr/coefficients-from-sums"'
SIMULATION = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "classroom.py"))
digests = SIMULATION["digests"]


def test_a_simulated_class_is_recovered_and_a_rerun_gives_the_same_bytes(course):
    planted = SIMULATION["simulate"](Path(), 45, SIMULATION["PROBLEMS"][:3])
    psgen.grade("answers.json", out="out")
    assert SIMULATION["discrepancies"](Path("out"), planted) == []
    raw = sum(statuses["1", "b1"] == "mistake" for statuses in planted.values())
    slope, *_ = rows = course.table("out/parts.csv")
    assert raw > 5 and slope["mistakes"].startswith(f"{raw} × You used raw sums")
    assert f"{raw} ({raw / len(planted):.0%})" in Path("out/report.html").read_text("utf-8")

    marks = [row for row in course.table("out/marks.csv") if row["marks"]]
    own = [float(row["marks 2 Sxx"]) for row in marks]
    rest = [float(row["marks"]) - each for row, each in zip(marks, own, strict=True)]
    assert float(rows[2]["discrimination"]) == pytest.approx(correlation(own, rest), abs=5e-4)

    first = digests(Path("out"))
    psgen.grade("answers.json", out="out", jobs=2)
    assert digests(Path("out")) == first


def test_absent_excused_unmarked_and_zero_all_differ(course):
    course.build()
    course.save("a.json", [course.paper("001", answers={}), course.paper("002", sheet="X")])
    Path("book.csv").write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section,Problem Set 1 (9)\nPoints Possible,,,,,10\n"
        + "".join(f"S,9{n},00{n},s{n},A,\n" for n in range(1, 5))
    )
    words = ("--out", "out", "--gradebook", "book.csv", "--excuse", "003", "--reason", "Ill.")
    course.grade("a.json", *words)
    assert [(row["status"], row["marks"]) for row in course.table("out/marks.csv")] == [
        ("marked", "0"),
        ("not yet marked", ""),
        ("excused", ""),
        ("absent", ""),
    ]
    upload = [
        (r["SIS User ID"], r["Problem Set 1 (9)"]) for r in course.table("out/book-upload.csv")
    ]
    assert upload[1:] == [("001", "0.00"), ("003", "EX")]


def test_a_stray_upload_is_reviewed_before_its_owner_is_taken_for_absent(course):
    course.build()
    course.save("in/a.json", course.paper("001", answers={"1": {"b1": "about two"}}))
    Path("in/Ben B.pdf").write_text("A scan.")
    Path("book.csv").write_text("Student,ID,SIS User ID\nA,91,001\n")
    _, out, err = course.run("grade", "in", "--out", "out", "--gradebook", "book.csv")
    assert f"To review (2):\n  001, 1 b1 ({Path('in/a.json')}): it could not be read." in out
    assert "it has 2 to look at" in err and len(course.table("out/review.csv")) == 2
    assert "review list" in course.table("out/marks.csv")[1]["note"]


def test_text_stays_text_and_a_page_holds_one_student(course):
    course.build()
    typed = {"1": {"b1": "<script>alert(1)</script>", "b0": "=HYPERLINK(1)"}}
    course.save("a.json", [course.paper(id, answers=typed) for id in ("003", "004")])
    course.grade("a.json", "--out", "out")
    page = Path("out/feedback/003.html").read_text("utf-8")
    assert "&lt;script&gt;" in page and "<script" not in page and "<b>Cy" not in page
    assert course.sheet("003").sheet in page and course.sheet("004").sheet not in page
    assert "Di D" not in page and "Di D" not in Path("out/report.html").read_text("utf-8")
    for name in ("marks", "review"):
        cells = [cell for row in course.table(f"out/{name}.csv") for cell in row.values()]
        assert "'=Di D" in cells and not any(cell.startswith("=") for cell in cells)


def test_regrading_keeps_overrides_and_the_list_of_changes(course):
    questions = [LINE, 'problem = "slr/residuals"']
    course.build(questions=questions)
    first = {"1": course.right("002")["1"]}
    course.save("a.json", [course.paper("001"), course.paper("002", answers=first)])
    out_of = course.grade("a.json", "--out", "out")["results"][0]["out_of"]
    assert not Path("out/changes.csv").exists()

    Path("q.overrides.toml").write_text("# My own note.")
    words = (
        "a.json",
        "--out",
        "out",
        "--override",
        "2",
        "q1.B0",
        "1",
        "--reason",
        'No "work" shown.',
    )
    course.grade(*words)
    saved, written = Path("q.overrides.toml").read_text(), digests(Path("out"))
    course.grade(*words)
    course.grade("a.json", "--out", "out")
    assert saved.startswith("# My own note.") and Path("q.overrides.toml").read_text() == saved
    assert digests(Path("out")) == written
    assert "No &quot;work&quot; shown." in Path("out/feedback/002.html").read_text("utf-8")

    key = Path("q.key.json").read_bytes()
    course.describe(questions=[LINE, questions[1] + "\ndropped = true"])
    record = course.grade("a.json", "--out", "out")
    assert "question 2" in record["notes"][0] and Path("q.key.json").read_bytes() == key
    assert [
        (r["regrade"], r["student"], r["was"], r["now"]) for r in course.table("out/changes.csv")
    ] == [
        ("1", "002", f"4 of {out_of}", f"3 of {out_of}"),
        ("2", "001", f"{out_of} of {out_of}", "4 of 4"),
        ("2", "002", f"3 of {out_of}", "3 of 4"),
    ]


def test_changed_rules_apply_at_once_and_a_corrected_problem_after_an_update(course):
    questions = ['problem = "proof"']
    course.build(questions=questions)
    course.save("a.json", course.paper("001"))
    problem = Path("bank/proof.md")
    problem.write_text(problem.read_text().replace("2 * u + 1", "2 * u + 3"))
    record = course.grade("a.json")
    assert course.counted(record) == {"001": 1} and "--update" in record["notes"][0]
    course.build(questions=questions, update=True)
    assert course.counted(course.grade("a.json")) == {"001": 0}
    course.describe("credit = {wrong = 0.25}", questions)
    assert course.counted(course.grade("a.json")) == {"001": 0.25}
    course.describe(questions=[LINE + "\ndropped = true"])
    assert "not clear which to drop" in course.refusal("a.json")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("999", "1.b0", "1"), "no student `999`"),
        (("001", "1.b00", "1"), "Did you mean `b0`"),
        (("001", "1.b0", "3"), "is worth 2"),
        (("001", "Total", "5"), "is worth 4"),
        (("002", "total", "0"), "002 has no paper that counts"),
    ],
)
@pytest.mark.parametrize("spares", [0, 1])
def test_a_faulty_override_is_not_saved(course, words, message, spares):
    course.build(f"spares = {spares}")
    course.save("a.json", course.paper("001"))
    assert message in course.refusal("a.json", "--override", *words, "--reason", "Why not.")
    assert not Path("q.overrides.toml").exists()


def test_overrides_survive_runs_at_once_and_a_full_disk(course, monkeypatch):
    course.build()
    course.save("a.json", course.paper("001"))
    path = Path("q.overrides.toml")
    excuses = [[Override(student=f"00{n}", excused=True, reason="Ill.")] for n in range(1, 5)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(add_overrides, [path] * 4, excuses))
    assert [each.state for each in psgen.grade("a.json").standings] == ["excused"] * 4

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    assert "No space" in course.refusal("a.json", "--accept-late", "001", "--reason", "Fine.")
    assert path.read_bytes() == before


def test_only_psgens_own_stale_files_go_and_none_is_read_back(course):
    course.build()
    course.save("out/a.json", [course.paper("001"), course.paper("002")])
    course.grade("out", "--out", "out")
    Path("out/feedback/mine.html").write_text("mine")
    course.save("out/a.json", [course.paper("001")])
    record = course.grade("out", "--out", "out")
    assert record["rejected"] == [] and len(record["results"]) == 1
    assert {path.name for path in Path("out/feedback").iterdir()} == {"001.html", "mine.html"}
    before = Path(course.save("out/marks.csv", [["student", "1 b1"], ["001", "1"]])).read_bytes()
    assert "left as it is" in course.refusal("out/marks.csv", "--out", "out")
    assert Path("out/marks.csv").read_bytes() == before


def test_feedback_as_pdf(course):
    from pypdf import PdfReader

    course.build()
    try:
        psgen.grade(course.save("a.json", course.paper("001")), out="out", pdf=True)
    except psgen.InputError as error:
        assert "Pango" in str(error)
        pytest.skip("Pango is missing")
    assert "4 of 4 marks" in PdfReader("out/feedback/001.pdf").pages[0].extract_text()


def test_pages_are_accessible(course, tab, serious_violations):
    course.build()
    course.save("a.json", [course.paper("001"), course.paper("002", answers={"1": {"b1": "9"}})])
    course.grade("a.json", "--out", "out")
    for name in ("report.html", "feedback/002.html"):
        tab.goto(Path("out", name).resolve().as_uri())
        assert serious_violations(tab) == []

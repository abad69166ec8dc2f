import json
import subprocess
import sys
from pathlib import Path

import pytest

import psgen

SUMS = {"n": 10, "sum_x": 2, "sum_y": 15, "sum_xx": 180, "sum_xy": 98}
CHECK = {"problem": "slr/coefficients-from-sums", "given": SUMS, "answers": {"b1": 0.529}}


def test_a_self_check_needs_no_other_file(course):
    [result] = course.mark(CHECK | {"answers": {"b1": "98/180", "B0": "1.391"}})["results"]
    assert (result["marks"], result["out_of"]) == (2, 4)
    slope, intercept = result["answers"]
    assert (slope["question"], slope["name"], slope["typed"]) == (1, "b1", "98/180")
    assert (slope["status"], intercept["status"]) == ("mistake", "follow-through")
    assert "raw sums" in slope["feedback"] and "\\" not in slope["feedback"]


def test_a_self_check_may_number_its_one_question(course):
    assert course.mark(CHECK | {"answers": {"1": CHECK["answers"]}})["results"][0]["marks"] == 2


def test_every_worked_case_holds_through_the_command(course, shared):
    lines = (shared / "marking-cases.jsonl").read_text(encoding="utf-8").splitlines()
    Path("cases.json").write_text(f"[{','.join(lines)}]", encoding="utf-8")
    for line, result in zip(lines, course.grade("cases.json")["results"], strict=True):
        for answer in result["answers"]:
            expected = json.loads(line)["expect"][answer["name"]]
            assert answer["status"] in ([expected] if isinstance(expected, str) else expected)


def test_a_seed_gives_the_variant_that_show_prints(course):
    answers = psgen.show("slr/residuals", 7, "integer").answers
    check = {"problem": "slr/residuals", "seed": 7, "difficulty": "Integer", "answers": answers}
    [result] = course.mark(check)["results"]
    assert result["marks"] == result["out_of"] > 0


def test_the_solution_is_shown_only_on_request(course):
    course.save("a.json", CHECK)
    assert "1796" not in course.run("grade", "a.json")[1]
    assert "1796" in course.run("grade", "a.json", "--method", "cramer")[1]
    course.grade("a.json", "--out", "out")
    assert "Cramer" in Path("out/feedback/paper~1.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"problem": "slr/coefficients-from-sum"}, "Did you mean `slr/coefficients-from-sums`"),
        ({"answers": {"bb1": "1"}}, "no part `bb1`. Did you mean `b1`"),
        ({"answers": {"b1": "1", "B1": "2"}}, "`b1` twice"),
        ({"given": SUMS | {"sum_xx": 0}}, "impossible"),
        ({"given": {}}, "no value was given"),
    ],
)
def test_unusable_input_gets_one_message(course, change, words):
    message = course.refusal(course.save("a.json", CHECK | change))
    assert message.startswith("psgen: a.json: ") and words in message


def test_broken_json_names_its_line(course):
    Path("a.json").write_text('{"problem":\n oops}')
    assert "a.json, line 2" in (message := course.refusal("a.json")) and "`oops}`" in message
    Path("a.json").write_text("")
    assert "the file is empty" in course.refusal("a.json")


def test_null_is_as_good_as_left_out(course):
    assert course.mark(CHECK | {"given": None, "seed": 1, "marks": None})["results"]


def test_typed_text_cannot_control_the_terminal(course):
    course.save(
        "a.json", [CHECK | {"answers": {"b1": "1\x1b[2J\x9b\r\u202e"}}, {"problem": "\x07"}]
    )
    for flags in ((), ("--json",)):
        _, out, err = course.run("grade", "a.json", *flags)
        assert "[2J" in out and (out + err).replace("\n", "").isprintable()


def test_the_cold_path_imports_nothing_heavy(course):
    code = "import sys, psgen.cli; psgen.cli.main(['grade', 'a.json']); print(*sys.modules)"
    course.save("a.json", CHECK)
    root = Path(psgen.__file__).parent.parent
    command = [sys.executable, "-c", f"import sys; sys.path.append({str(root)!r}); {code}"]
    loaded = set(subprocess.check_output(command, encoding="utf-8").split())
    assert "psgen.marking.question" in loaded
    assert not loaded & {"msgspec", "jinja2", "numpy", "sympy", "markdown_it", "psgen.quiz.key"}

import json
from itertools import combinations

import pytest

from psgen.errors import InputError
from psgen.quiz.codes import ALPHABET, make_code, read_code
from psgen.quiz.issue import issue
from psgen.quiz.key import read_key, write_key
from psgen.quiz.settings import load_quiz

LINE, FIT = "slr/coefficients-from-sums", "slr/fit-from-sums"
OWN = "# Sum\n```r\na <- sample(2:{top}, 1)\ngiven(a)\nb <- {formula}\n```\nTake `r a`.\n## b: {ask}\n"


@pytest.fixture
def quiz(tmp_path):
    def make(ids="abc", problems=(LINE,), top="", **own):
        (tmp_path / "bank").mkdir(exist_ok=True)
        text = OWN.format(**{"top": 9999, "formula": "a / 7", "ask": "Divide."} | own)
        (tmp_path / "bank" / "own.md").write_text(text)
        (tmp_path / "roster.csv").write_text(
            "id,name\n" + "".join(f"{i},Student {i}\n" for i in ids)
        )
        slots = "".join(
            f"[[question]]\n{'problem' if isinstance(p, str) else 'pick'} = {json.dumps(p)}\n"
            for p in problems
        )
        (tmp_path / "q.toml").write_text(
            f'id = "q"\nroster = "roster.csv"\nbanks = ["bank"]\n{top}\n{slots}'
        )
        return load_quiz(tmp_path / "q.toml")

    return make


def numbers(key):
    return {
        (s.student, q.problem): (s.sheet, q.given)
        for s in key.sheets
        for q in s.questions
        if not s.sitting
    }


def test_the_secret_is_random_unless_there_is_a_seed(quiz):
    assert numbers(issue(quiz(), None)[0]) != numbers(issue(quiz(), None)[0])
    assert numbers(issue(quiz(top="seed = 1"), None)[0]) == numbers(
        issue(quiz(top="seed = 1"), None)[0]
    )


def test_adding_students_and_questions_changes_nobody_s_numbers(quiz):
    first, _ = issue(quiz(top="seed = 1"), None)
    before = numbers(first)
    for old in (first, None):
        after = numbers(issue(quiz("zabc", (FIT, LINE), "seed = 1"), old)[0])
        assert before.items() <= after.items()


def test_a_rebuild_keeps_dropped_students_and_withdrawn_questions(quiz):
    first, _ = issue(quiz(problems=(LINE, FIT)), None)
    before = numbers(first)
    second, notes = issue(quiz("ab", (FIT,)), first)
    assert [sheet.current for sheet in second.sheets] == [True, True, False]
    assert "no longer match" in notes[0]
    assert numbers(issue(quiz(problems=(LINE, FIT)), second)[0]) == before


def test_changed_settings_leave_issued_numbers_alone(quiz):
    first, _ = issue(quiz(), None)
    before = numbers(first)
    second, notes = issue(quiz(top='seed = 5\ndifficulty = "integer"'), first)
    assert numbers(second) == before
    assert len(notes) == 2


def test_no_two_students_share_numbers(quiz):
    key, notes = issue(quiz(range(60), ("own",), top=""), None)
    assert len({sheet.questions[0].given["a"] for sheet in key.sheets}) == 60
    assert notes == []


def test_collisions_are_redrawn_until_the_variants_run_out(quiz, tmp_path):
    small = quiz(range(12), ("own",), "seed = 1")
    own = tmp_path / "bank" / "own.md"
    own.write_text(own.read_text().replace("2:9999", "8:13").replace("a / 7", "a / 17"))
    key, notes = issue(small, None)
    assert len({sheet.questions[0].given["a"] for sheet in key.sheets}) == 6
    assert notes == ["own has too few variants: 6 of the sheets repeat another's numbers."]


def test_picks_vary_between_students_and_are_worth_the_same(quiz):
    key, _ = issue(quiz(range(12), ([LINE, FIT], [LINE, FIT]), "seed = 1"), None)
    assert {tuple(q.problem for q in s.questions) for s in key.sheets} == {(LINE, FIT), (FIT, LINE)}
    totals = {sum(a.marks for v in key.variants(s) for a in v.asked) for s in key.sheets}
    assert totals == {8}


def test_a_make_up_and_a_spare_have_numbers_of_their_own(quiz):
    key, _ = issue(quiz(top='spares = 1\n[[sitting]]\nname = "late"\nstudents = ["b"]'), None)
    assert [(s.student, s.sitting) for s in key.sheets[3:]] == [("b", "late"), ("spare-1", "")]
    assert all(a.questions != b.questions for a, b in combinations(key.sheets, 2))


def test_a_correction_that_alters_answers_waits_to_be_asked_for(quiz):
    first, _ = issue(quiz(problems=("own",)), None)
    before, answers = numbers(first), [s.questions[0].answers for s in first.sheets]
    reworded, notes = issue(quiz(problems=("own",), ask="Divide by 7."), first)
    assert "Divide by 7." in reworded.problems["own"]["own.md"]
    assert notes == []
    held, notes = issue(quiz(problems=("own",), formula="a / 11"), reworded)
    assert [s.questions[0].answers for s in held.sheets] == answers
    assert "--update" in notes[0]
    updated, _ = issue(quiz(problems=("own",), formula="a / 11"), held, update=True)
    assert numbers(updated) == before
    assert all(
        updated.variants(s)[0].values["b"] * 11 == int(s.questions[0].given["a"])
        for s in updated.sheets
    )


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-200], "not a whole key file"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "has format 2"),
        (lambda text: text.replace('"b1": "', '"b1": "1'), "do not follow from its numbers"),
        (lambda text: text.replace('"sum_x": "', '"sum_z": "'), "do not follow from its numbers"),
    ],
)
def test_a_damaged_key_file_is_refused(quiz, tmp_path, damage, message):
    write_key(issue(quiz(), None)[0], path := tmp_path / "q.key.json")
    path.write_text(damage(path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        key = read_key(path)
        key.variants(key.sheets[0])


def test_a_code_s_check_catches_every_wrong_character_and_swap():
    for seed in range(50):
        code = make_code(str(seed))
        bare = code.replace("-", "")
        assert read_code(f" {bare.lower()} ") == code
        wrong = {bare[:i] + c + bare[i + 1 :] for i in range(6) for c in ALPHABET}
        wrong |= {bare[:i] + bare[i + 1] + bare[i] + bare[i + 2 :] for i in range(5)}
        assert [typed for typed in wrong - {bare} if read_code(typed)] == []

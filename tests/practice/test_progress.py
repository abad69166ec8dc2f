from types import SimpleNamespace

import pytest

from psgen.practice.progress import Progress

IDS = list("abcdef")


def attempt(progress, id, visit=None, **unaided):
    problem = SimpleNamespace(id=id, asked=("x", "y"))
    exercise = SimpleNamespace(variant=SimpleNamespace(problem=problem), unaided=unaided)
    progress.record(exercise, visit or str(progress.turn))


def sequence(is_right, turns):
    progress, id, done = Progress(), "", ""
    for _ in range(turns):
        done += (id := progress.choose(IDS, after=id))
        attempt(progress, id, x=True, y=is_right(id))
    return done


def test_a_student_who_is_always_right_goes_through_in_order():
    assert sequence(lambda id: True, 12) == "abcdefabcdef"


def test_a_weak_problem_comes_back_soon_and_often_but_not_at_once():
    done = sequence(lambda id: id != "a", 30)
    assert done.startswith("abcadeaf")
    assert "aa" not in done
    assert done.count("a") >= 2 * max(map(done.count, "bcdef"))


def test_standing_follows_the_latest_runs():
    progress, seen = Progress(), []
    for unaided in ({"x": True}, {"x": False}, *[{"x": True, "y": True}] * 2, {"y": False}):
        attempt(progress, "a", **unaided)
        seen.append(progress.standing("a"))
    assert seen == ["started", "weak", "good", "secure", "weak"]
    assert progress.standing("b") == "new"


def test_a_reload_does_not_turn_a_second_try_into_a_first():
    attempt(progress := Progress(), "a", "visit", x=False)
    attempt(progress := Progress.loads(progress.dumps()), "a", "visit", x=True, y=True)
    assert progress.standing("a") == "weak"


def test_a_single_problem_follows_itself():
    assert Progress().choose(["a"], after="a") == "a"


@pytest.mark.parametrize(
    "text", ["", "[]", '{"attempts": 3}', '{"attempts": {"a": [{"turn": 1}]}}', "[" * 5000], ids=len
)
def test_damage_is_one_kind_of_error(text):
    with pytest.raises(ValueError):
        Progress.loads(text)

import json

import pytest

import psgen
from psgen.cli import COMMANDS, main

LINE = "slr/coefficients-from-sums"
SUMS = ["n=10", "sum_x=2", "sum_y=15", "sum_xx=180", "sum_xy=98"]


@pytest.fixture
def run(capsys):
    def call(*words, status=0):
        assert main(words) == status
        out, error = capsys.readouterr()
        return error if status else out

    return call


@pytest.mark.parametrize("method", ["cramer", "substitution", "elimination", "inverse", "centred"])
def test_the_lecture_s_problem_by_each_method(run, method):
    solved = json.loads(run("solve", LINE, *SUMS, "--method", method, "--json"))
    assert solved["answers"] == {"b1": "475/898", "b0": "626/449"}
    working = " ".join(line for step in solved["steps"] for line in step["maths"])
    assert "475/898 ≈ 0.529" in working and "626/449 ≈ 1.394" in working
    assert ("Δ" in working) == (method == "cramer")


def test_a_key_shows_cramer_s_rule_and_substitution(run):
    text = run("solve", LINE, *SUMS)
    assert all(
        part in text for part in ("Cramer's rule", "substitution", "= 1796", "= 950", "= 2504")
    )


def test_the_lecture_s_inference():
    sums = dict(word.split("=") for word in SUMS) | {"sum_yy": 121}
    fit, test = (
        psgen.solve(id, sums).answers for id in ("slr/fit-from-sums", "inference/slope-test")
    )
    assert (fit["rss"], fit["r_squared"]) == ("21664/449", "45125/88453")
    assert [float(test[name]) for name in ("se_b1", "t", "p")] == pytest.approx(
        [0.18325, 2.88648, 0.020308], rel=3e-5
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([LINE, *SUMS[:4]], "no value was given for sum_xy"),
        ([LINE, *SUMS, "sum_z=1"], "`sum_z` is not one of its numbers"),
        ([LINE, *SUMS, "b1=1"], "`b1` is not one of its numbers"),
        ([LINE, *SUMS, "n=9"], "`n` is given twice"),
        ([LINE, "10", *SUMS[1:]], "name=value"),
        ([LINE, "n=2.5", *SUMS[1:]], "whole number"),
        ([LINE, "n=0", *SUMS[1:]], "at least 2"),
        ([LINE, "n=ten", *SUMS[1:]], "cannot read `n`"),
        ([LINE, *SUMS[:3], "sum_xx=1,800", SUMS[4]], "could mean"),
        ([LINE, *SUMS[:3], "sum_xx=0.4", SUMS[4]], "impossible"),
        (["slr/fit-from-sums", *SUMS, "sum_yy=30"], "RSS negative"),
        ([LINE, *SUMS, "--method", "kramer"], "Did you mean `cramer`"),
        (["slr/coefficients-from-sum"], f"Did you mean `{LINE}`"),
        (["../../etc/passwd"], "There is no problem"),
    ],
)
def test_unusable_numbers_get_one_message(run, words, message):
    error = run("solve", *words, status=2)
    assert message in error
    assert error.count("\n") == 1


def test_what_show_prints_can_be_solved_again_for_every_problem(run):
    for id in (entry["id"] for entry in json.loads(run("list", "--json"))):
        shown = json.loads(run("show", id, "--seed", "3", "--json"))
        assert psgen.solve(id, shown["given"]).answers == shown["answers"], id


def test_list_finds_a_word(run):
    assert [line.split()[0] for line in run("list", "SLOPE-TEST").splitlines()] == [
        "inference/slope-test"
    ]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"psgen {command}" in capsys.readouterr().out

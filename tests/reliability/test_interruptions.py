"""A kill, a full disk or a second run never damages the key file or the overrides."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from random import Random

import pytest

from psgen.cli import main

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it needs fork and SIGKILL")
RUNS = int(os.environ.get("PSGEN_INTERRUPTIONS", 2))  # of each kind; raise it for a long search

BUILD = ["build", "quiz.toml", "--format", "html", "--out", "out"]
GRADE = ["grade", "answers.json", "--out", "out", "--reason", "Agreed."]
COMMANDS = {"build": BUILD, "grade": [*GRADE, "--override", "002", "1.b1", "1"]}

# Runs psgen with a largest file size, and kills it at a chosen call that changes a file.
CHILD = """
import os, resource, signal, sys
from psgen.cli import main

size, left, parent = int(sys.argv[1]), int(sys.argv[2]), os.getpid()

def watch(frame, event, function):
    global left
    if event.startswith("c_") and function.__name__ in ("write", "replace", "fsync", "unlink", "mkdir"):
        if not isinstance(function.__self__, (str, bytes)) and os.getpid() == parent:
            left -= 1
            if not left:
                os.kill(parent, signal.SIGKILL)

if size:
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
if left:
    def wake(event, arguments):
        if event == "open" and ".psgen-" in str(arguments[0]):
            sys.setprofile(watch)
    sys.addaudithook(wake)
sys.exit(main(sys.argv[3:]))
"""


def start(words, size=0, kill_at=0):
    command = [sys.executable, "-B", "-c", CHILD, str(size), str(kill_at), *words]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def finish(child):
    """Workers share the pipe, so it closes only when none of them is left."""
    with child:
        output = child.communicate(timeout=120)[0]
    assert "Traceback" not in output
    return child.returncode, output


def records(folder):
    return [(folder / n).read_bytes() for n in ("frozen.key.json", "frozen.overrides.toml")]


def outputs(folder):
    files = (path for path in (folder / "out").rglob("*") if path.is_file())
    return {p.relative_to(folder): p.read_bytes() for p in files if not p.name.startswith(".")}


@pytest.fixture
def course(frozen, monkeypatch):
    """With an override already made, and a late student for the next build to add."""
    monkeypatch.chdir(frozen)
    assert main(["grade", "answers.json", "--excuse", "005", "--reason", "Ill."]) == 0
    with open("roster.csv", "a") as roster:
        roster.write("006,Student Six\n")
    return frozen


@pytest.mark.parametrize("cause", ["kill", "full disk"])
@pytest.mark.parametrize("name", COMMANDS)
def test_a_rerun_finishes_the_job(course, monkeypatch, name, cause):
    words, rng, before = COMMANDS[name], Random(f"{name} {cause}"), records(course)
    monkeypatch.chdir(whole := shutil.copytree(course, course.with_name("whole")))
    assert main(words) == 0
    assert records(whole) != before
    stopped = 0
    for run in range(RUNS):
        monkeypatch.chdir(folder := shutil.copytree(course, course.with_name(f"run-{run}")))
        if cause == "kill":
            status, _ = finish(start(words, kill_at=rng.randint(1, 8 if run % 2 else 100)))
            assert status in (0, -9)
        else:
            status, output = finish(start(words, size=round(10 ** rng.uniform(2, 4.5))))
            assert status == 0 or (status == 2 and "disk has room" in output)
        stopped += status != 0
        for found, old, new in zip(records(folder), before, records(whole), strict=True):
            assert found in (old, new)
        assert main(words) == 0
        assert records(folder) == records(whole)
        assert outputs(folder) == outputs(whole)
        assert list(folder.rglob("*.tmp")) == []
    assert stopped


def test_no_worker_outlives_a_killed_build(course):
    quiz = course / "quiz.toml"
    quiz.write_text(quiz.read_text("utf-8").replace("spares = 1", "spares = 60"), "utf-8")
    assert finish(start([*BUILD, "--jobs", "2"], kill_at=200))[0] == -9
    assert 0 < len(list(course.glob("out/students/*.html"))) < 60
    assert main(BUILD) == 0  # and none holds the lock


def test_two_first_builds_at_once_issue_one_set_of_numbers(course):
    (course / "frozen.key.json").unlink()
    quiz = course / "quiz.toml"
    quiz.write_text(quiz.read_text("utf-8").replace("seed = 1\n", ""), "utf-8")
    children = [start([*BUILD[:-1], folder]) for folder in ("out", "other")]
    assert [finish(child)[0] for child in children] == [0, 0]
    sheet = json.loads((course / "frozen.key.json").read_text("utf-8"))["sheets"][0]
    for folder in ("out", "other"):
        assert sheet["sheet"] in (course / folder / "students/001.html").read_text("utf-8")


def test_graders_at_once_lose_no_override(course):
    children = [start([*GRADE, "--override", id, "1.b0", "1"]) for id in ("001", "002", "003")]
    assert [finish(child)[0] for child in children] == [0, 0, 0]
    kept = tomllib.loads((course / "frozen.overrides.toml").read_text("utf-8"))["override"]
    assert sorted(each["student"] for each in kept) == ["001", "002", "003", "005"]
    written = outputs(course)
    assert main(GRADE[:4]) == 0
    assert outputs(course) == written

"""Time `psgen grade` on a simulated class with planted mistakes, and check what it recovers.

python benchmarks/classroom.py [STUDENTS]
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from random import Random
from time import perf_counter

from psgen.parallel import all_cores
from psgen.quiz.issue import issue
from psgen.quiz.key import write_key
from psgen.quiz.settings import load_quiz

PROBLEMS = (
    "slr/coefficients-from-sums",
    "slr/fit-from-sums",
    "slr/residuals",
    "inference/slope-test",
    "inference/mean-and-prediction-intervals",
)
ABSENT, RAW_SUMS, BLANK, FAR_OFF = 0.03, 0.25, 0.1, 0.3  # chances; the last is for the average


def simulate(folder, students, problems=PROBLEMS, jobs=1):
    """Write a quiz, its key and answers.json. Returns the status planted in each student's parts.

    The mistake in question 1, raw sums for centred ones, is worked here and not by psgen.
    """
    (folder / "roster.csv").write_text("id\n" + "".join(f"{n:06}\n" for n in range(students)))
    questions = "".join(f'[[question]]\nproblem = "{id}"\n' for id in problems)
    (folder / "quiz.toml").write_text(f'id = "sim"\nseed = 1\nroster = "roster.csv"\n{questions}')
    key, _ = issue(load_quiz(folder / "quiz.toml"), None, jobs=jobs)
    write_key(key, folder / "sim.key.json")
    random, submissions, planted = Random(1), [], {}
    for sheet in (sheet for sheet in key.sheets if random.random() > ABSENT):
        weakness = 2 * random.random()
        answers = {str(n): dict(issued.answers) for n, issued in enumerate(sheet.questions, 1)}
        statuses = {(n, name): "correct" for n, parts in answers.items() for name in parts}
        if random.random() < RAW_SUMS * weakness:
            given = {name: Fraction(value) for name, value in sheet.questions[0].given.items()}
            b1 = given["sum_xy"] / given["sum_xx"]
            b0 = (given["sum_y"] - b1 * given["sum_x"]) / given["n"]
            if b1:  # nothing follows from a slope of 0
                answers["1"] = {"b1": str(b1), "b0": str(b0)}
                statuses |= {("1", "b1"): "mistake", ("1", "b0"): "follow-through"}
        for number, name in (place for place in statuses if place[0] != "1"):
            right, luck = answers[number][name], random.random()
            if luck < BLANK * weakness:
                answers[number][name], statuses[number, name] = "", "blank"
            elif luck < (BLANK + FAR_OFF) * weakness and str(right)[-1].isdigit():
                far_off = f"{random.uniform(1e7, 1e8):.3f}"
                answers[number][name], statuses[number, name] = far_off, "wrong"
        submissions.append({"quiz": "sim", "student": sheet.student, "answers": answers})
        planted[sheet.student] = statuses
    (folder / "answers.json").write_text(json.dumps(submissions))
    return planted


def discrepancies(out, planted):
    """Where marks.csv and parts.csv differ from what was planted."""
    found = []
    with open(out / "marks.csv", encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            if (row["status"] == "absent") == (row["student"] in planted):
                found.append((row["student"], row["status"]))
            for (number, name), status in planted.get(row["student"], {}).items():
                if (float(row[f"marks {number} {name}"]) > 0) != (status in EARNING):
                    found.append((row["student"], number, name, status))
    counts = Counter(item for statuses in planted.values() for item in statuses.items())
    with open(out / "parts.csv", encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            for status in (*EARNING, "mistake", "blank"):
                if int(row[status]) != counts[(row["question"], row["part"]), status]:
                    found.append((row["question"], row["part"], status, row[status]))
    return found


EARNING = ("correct", "follow-through")


def digests(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder): sha256(path.read_bytes()).digest() for path in files}


def measure(label, folder, *words):
    start = perf_counter()
    command = [sys.executable, "-m", "psgen", "grade", *words]
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{label}: {perf_counter() - start:.2f} s wall, {usage.ru_utime + usage.ru_stime:.2f} s "
        f"CPU, {megabytes:.0f} MB in the largest process"
    )


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 2000
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        truth = simulate(home, size, jobs=all_cores())
        measure(f"marking {size:,} students", home, "answers.json")
        measure("with feedback and reports", home, "answers.json", "--out", "out")
        first = digests(home / "out")
        measure("again, in one process", home, "answers.json", "--out", "out", "--jobs", "1")
        missed, is_same = discrepancies(home / "out", truth), digests(home / "out") == first
        print(f"differences from what was planted: {missed or 'none'}; same bytes: {is_same}")
        sys.exit(bool(missed) or not is_same)

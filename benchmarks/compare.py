"""Time psgen, and any peer that is installed, in one run. Prints a Markdown table.

    python benchmarks/compare.py [--exams RUN.R] [--students 100] [--rounds 3] [--only WORD]

`--exams` names a script, `Rscript RUN.R html|pdf|moodle N OUTDIR`, that makes the same quiz with
R/exams. The MITx grading library is timed if `mitxgraders` can be imported.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from statistics import median_high
from subprocess import DEVNULL
from time import perf_counter, process_time
from typing import NamedTuple

import psutil

import psgen
from psgen.marking.question import mark_question
from psgen.problems.draw import draw
from psgen.quiz.bank import Bank

EXAMPLE = Path(__file__).resolve().parent.parent / "docs" / "example"
PSGEN = [sys.executable, "-m", "psgen"]
LINE = "slr/coefficients-from-sums"
SUMS = {"n": 10, "sum_x": 2, "sum_y": 15, "sum_xx": 180, "sum_xy": 98}
NAMES = ["n", "a", "b", "p", "q"]
FORMULAS = [  # a key, and an equal formula
    ("(p - a*b/n)/(q - a^2/n)", "(n*p - a*b)/(n*q - a^2)"),
    ("b/n - (a/n)*(n*p - a*b)/(n*q - a^2)", "(b*q - a*p)/(n*q - a^2)"),
    ("q - a^2/n", "(n*q - a*a)/n"),
    ("p - n*(a/n)*(b/n)", "(n*p - b*a)/n"),
]
HAS_MITX = find_spec("mitxgraders") is not None


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float = 0

    def __str__(self) -> str:
        scale, unit = (1, "s") if self.wall >= 0.5 else (1000, "ms")
        memory = f", {self.megabytes:.0f} MB" if self.megabytes else ""
        return f"{self.wall * scale:.3g} {unit} ({self.cpu * scale:.3g} CPU{memory})"


type Job = tuple[str, Callable[[], Cost], str, Callable[[], Cost] | None]


def command(words: Sequence[object], runs: int = 3, fresh: Path | None = None) -> Cost:
    """The median run. Memory is the peak over all its processes, in a run of its own."""

    def once(watch_memory: bool) -> Cost:
        if fresh:
            shutil.rmtree(fresh / "build", ignore_errors=True)
            (fresh / "quiz1.key.json").unlink(missing_ok=True)
        before, start, peak = os.times(), perf_counter(), 0
        process = subprocess.Popen(list(map(str, words)), stdout=DEVNULL, stderr=DEVNULL)
        while watch_memory and process.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                family = [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
                process.wait(0.01 if perf_counter() - start < 2 else 0.2)
        if process.wait() != 0:
            sys.exit(f"failed: {words}")
        return Cost(perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4]), peak / 2**20)

    watched = once(watch_memory=True)
    timed = [once(watch_memory=False) for _ in range(runs - 1)] or [watched]
    return median_high(timed)._replace(megabytes=watched.megabytes)


def calls(checks: Sequence[Callable[[], object]], each: bool = True) -> Cost:
    """The mean cost of a call that must accept, or else the total; after one to warm up."""
    checks[0]()
    wall, cpu = perf_counter(), process_time()
    verdicts = [check() for check in checks]
    count = len(checks) if each else 1
    cost = Cost((perf_counter() - wall) / count, (process_time() - cpu) / count)
    assert not each or all(verdicts)
    return cost


def afresh(measure: Callable[[], Cost]) -> Cost:
    """In a process of its own, as both graders remember the texts that an earlier round read."""
    context = get_context("fork")
    results = context.SimpleQueue()
    process = context.Process(target=lambda: results.put(measure()))
    process.start()
    process.join()
    if process.exitcode:
        sys.exit(process.exitcode)
    cost: Cost = results.get()
    return cost


def quiz(folder: Path, students: int) -> Path:
    """The example quiz, with questions alone as R/exams prints it."""
    (home := folder / str(students)).mkdir(exist_ok=True)
    rows = "".join(f"{n:06},Student {n}\n" for n in range(students))
    (home / "roster.csv").write_text(f"id,name\n{rows}")
    (home / "quiz.toml").write_text(
        (EXAMPLE / "quiz.toml").read_text().replace("t_table = true", "")
    )
    return home / "quiz.toml"


def mitx_check(key: str, typed: str, variables: Sequence[str] = ()) -> Callable[[], bool]:
    """Its grader is made beforehand, which is its quicker way."""
    from mitxgraders import FormulaGrader, NumericalGrader

    if variables:
        grader = FormulaGrader(answers=key, variables=list(variables))
    else:
        grader = NumericalGrader(answers=key, tolerance=0.001)
    return lambda: grader(None, typed)["ok"] is True


def building(folder: Path, students: int, exams: str | None) -> Iterator[Job]:
    path = quiz(folder, students)
    jobs = {
        "pdf": ("sheets and keys, PDF", ["build", path, "--format", "pdf"]),
        "html": ("sheets and keys, HTML", ["build", path, "--format", "html"]),
        "moodle": (
            "variants, Moodle XML",
            ["export", "moodle", path, "--variants", students, "--out", folder / "m.xml"],
        ),
    }
    for name, (label, words) in jobs.items():
        ours = partial(command, [*PSGEN, *words], 2 if name == "pdf" else 4, path.parent)
        peer = partial(command, ["Rscript", exams, name, students, folder / "exams"], 1)
        yield f"{students:,} students' {label}", ours, "R/exams", peer if exams else None


def single_answers() -> Iterator[Job]:
    problem, cases = Bank().load(LINE), []
    for seed in range(300):
        variant = draw(problem, seed)
        key = Fraction(variant.values["b1"])
        p, q = key.as_integer_ratio()
        typed = [f"{2 * p}/{2 * q}", f"{p / q:.3f}", f"({p + seed}-{seed})/({q + 7}-7)"][seed % 3]
        cases.append((variant, str(key), typed))
    ours = [lambda v=v, t=t: mark_question(v, {"b1": t})[0].marks for v, _, t in cases]
    peer = lambda: calls([mitx_check(key, typed) for _, key, typed in cases])  # noqa: E731
    yield "a right numeric answer", partial(calls, ours), "MITx", peer if HAS_MITX else None

    pairs = [(f"({key})/{c}", f"({typed})/{c}") for c in range(1, 16) for key, typed in FORMULAS]
    ours = [partial(psgen.equivalent, typed, key, NAMES) for key, typed in pairs]
    peer = lambda: calls([mitx_check(key, typed, NAMES) for key, typed in pairs])  # noqa: E731
    yield "a formula", partial(calls, ours), "MITx", peer if HAS_MITX else None


def marking_a_class(folder: Path, students: int) -> Iterator[Job]:
    path = quiz(folder, students)
    key, answers = path.with_name("quiz1.key.json"), path.with_name("answers.json")

    def ours() -> Cost:
        psgen.build(path, formats=["html"], jobs=os.cpu_count() or 1)
        answers.write_bytes(subprocess.check_output([sys.executable, EXAMPLE / "simulate.py", key]))
        return command([*PSGEN, "grade", answers], 2)

    def values() -> Iterator[tuple[str, str]]:
        sheets = json.loads(key.read_bytes())["sheets"]
        for sheet, submission in zip(sheets, json.loads(answers.read_bytes()), strict=True):
            for issued, typed in zip(
                sheet["questions"], submission["answers"].values(), strict=True
            ):
                for name, right in issued["answers"].items():
                    if isinstance(right, list):
                        yield from zip(right, typed[name].strip("()").split(", "), strict=True)
                    elif not right.isalpha():
                        yield right, typed[name]

    def peer() -> Cost:
        return calls(
            [mitx_check(right, typed.replace("−", "-")) for right, typed in values()], each=False
        )

    label = f"marking {students:,} students, a third of answers wrong"
    yield label, ours, "MITx, values alone", peer if HAS_MITX else None


def cold_starts(folder: Path) -> Iterator[Job]:
    check = {"problem": LINE, "given": SUMS, "answers": {"b1": "98/180", "b0": "1.394"}}
    (path := folder / "self-check.json").write_text(json.dumps(check))
    solve = ["solve", LINE, *(f"{name}={value}" for name, value in SUMS.items())]
    peer = partial(command, [sys.executable, "-c", "import sympy"], 10)
    for label, words in (
        ("self-check `grade`", ["grade", path]),
        ("`solve`", solve),
        ("`--help`", ["--help"]),
    ):
        yield f"a cold {label}", partial(command, [*PSGEN, *words], 10), "`import sympy`", peer


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--exams")
    parser.add_argument("--students", type=int, default=100, help="to build for")
    parser.add_argument("--marked", type=int, default=2000, help="students to mark")
    parser.add_argument("--rounds", type=int, default=3, help="of psgen and its peer by turns")
    parser.add_argument("--only", default="", help="the jobs with this word in their name")
    args = parser.parse_args()
    print("| job | psgen | peer | its cost | times as fast |\n|---|---|---|---|--:|")
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        for label, ours, peer_name, peer in (
            *building(home, args.students, args.exams),
            *single_answers(),
            *marking_a_class(home, args.marked),
            *cold_starts(home),
        ):
            if args.only.lower() in label.lower():
                rounds = [(afresh(ours), peer and afresh(peer)) for _ in range(args.rounds)]
                cost = median_high(each for each, _ in rounds)
                other = median_high(each for _, each in rounds if each) if peer else None
                compared = f"{other} | {other.wall / cost.wall:.1f}" if other else "not timed | "
                print(f"| {label} | {cost} | {peer_name} | {compared} |", flush=True)

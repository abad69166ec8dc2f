"""Time the commands and Python functions that compare.py leaves out. Prints a Markdown table.

python benchmarks/commands.py [--students 30] [--only WORD]
"""

import json
import os
import random
import re
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from urllib.request import urlopen

from compare import LINE, PSGEN, SUMS, Cost, calls, command

import psgen
from psgen.resources import BANK

PLOTS = ["model/line-assumptions", "model/simulation", "model/one-variable-plots"]
OWN_NUMBERS = {
    "algebra/system-3x3": "A=2,1,-1;-3,-1,2;-2,1,2 b=8,-11,-3",
    "slr/coefficients-from-data": "x=1.5,2,4,7,8.25,9 y=3,4.1,9,13,18,17.6 x0=5",
}
CATS = BANK / "data" / "cats.csv"
ROWS = 100_000

type Job = tuple[str, Callable[[], Cost]]


def cold(*words: object, runs: int = 5, fresh: Path | None = None) -> Callable[[], Cost]:
    return partial(command, [*PSGEN, *words], runs, fresh)


def small_commands(folder: Path) -> Iterator[Job]:
    yield "`init`", cold("init", folder / "build", fresh=folder)
    yield "`list`", cold("list")
    for id in (LINE, "multiple/ancova", "data/galton", "model/simulation"):
        yield f"`show {id}`", cold("show", id)
    for id, given in OWN_NUMBERS.items():
        yield f"`solve {id}`", cold("solve", id, *given.split())
    for id in (LINE, PLOTS[0]):
        yield f"`practice {id}`, to its first prompt", cold("practice", id, "--seed", 1)


def fitting(folder: Path) -> Iterator[Job]:
    rng, path = random.Random(1), folder / "data.csv"
    rows = (",".join(f"{rng.gauss(50, 10):.2f}" for _ in range(6)) for _ in range(ROWS))
    path.write_text("\n".join(["y,a,b,c,d,e", *rows]))
    for label, words, runs in (
        ("144 rows", [CATS, "Hwt ~ Bwt * Sex"], 5),
        (f"{ROWS:,} rows and 5 predictors", [path, "y ~ ."], 2),
    ):
        yield f"`fit`, {label}", cold("fit", *words, runs=runs)
        yield f"`fit --plot`, {label}", cold("fit", *words, "--plot", folder / "a.svg", runs=runs)


def whole_bank(folder: Path) -> Iterator[Job]:
    for id in (LINE, PLOTS[1], "theory/moments"):
        yield f"`check {id}`, 300 draws", cold("check", id, runs=2)
    yield "`check`, the whole bank, 30 draws each", cold("check", "--draws", 30, runs=1)
    yield "`site`, the whole bank", cold("site", "--out", folder / "build", runs=2, fresh=folder)


def quizzes(folder: Path, students: int) -> Iterator[Job]:
    texts = {path.stem: path.read_text() for path in sorted((BANK / "quizzes").glob("*.toml"))}
    questions = "".join(f'[[question]]\nproblem = "{id}"\n' for id in PLOTS)
    texts["ten plots"] = f'title = "Plots"\n{questions}'
    rows = "".join(f"{n:06},Student {n}\n" for n in range(students))
    (folder / "roster.csv").write_text(f"id,name\n{rows}")
    for name, text in texts.items():
        settings = re.sub(r"(?m)^(id|versions) =.*", "", text)
        path = folder / f"{name}.toml"
        path.write_text(f'id = "quiz1"\nroster = "roster.csv"\n{settings}')
        run = partial(cold, runs=2, fresh=folder)
        for format in ("pdf", "html"):
            label = f"`build` {name}, {students} students, {format.upper()}"
            yield label, run("build", path, "--format", format)
        for target, file in (("moodle", "bank.xml"), ("canvas", "bank.zip")):
            label = f"`export {target}` {name}, {students} variants"
            yield label, run("export", target, path, "--variants", students, "--out", folder / file)


def functions() -> Iterator[Job]:
    def previews(id: str) -> Cost:
        with psgen.preview(id) as address:
            views = (f"{address}view?seed={seed}" for seed in range(20))
            return calls([lambda v=view: "html" in json.load(urlopen(v)) for view in views])

    for id in (LINE, PLOTS[1]):
        yield f"`preview {id}`, a new variant", partial(previews, id)
    for label, checks in {
        "list_problems()": [psgen.list_problems] * 20,
        "solve()": [partial(psgen.solve, LINE, SUMS | {"sum_xy": xy}) for xy in range(50, 100)],
        "show(), each problem in turn": [partial(psgen.show, id) for id in psgen.list_problems()],
        "fit_file(), 144 rows": [partial(psgen.fit_file, CATS, "Hwt ~ Bwt * Sex")] * 20,
    }.items():
        yield re.sub(r"\w+\(\)", r"`psgen.\g<0>`", label), partial(calls, checks)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30, help="to build for")
    parser.add_argument("--only", default="", help="the jobs with this word in their name")
    args = parser.parse_args()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # so that `practice` ends at its first prompt
    print("| job | cost |\n|---|---|")
    with tempfile.TemporaryDirectory() as name:
        os.environ["PSGEN_DATA_DIR"], home = name, Path(name)
        for label, cost in (
            *small_commands(home),
            *fitting(home),
            *whole_bank(home),
            *quizzes(home, args.students),
            *functions(),
        ):
            if args.only.lower() in label.lower():
                print(f"| {label} | {cost()} |", flush=True)

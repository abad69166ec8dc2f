"""Fuzzes psgen's parsers by seeded mutation of the bank. Exit 1 on any crash or hang.

  python benchmarks/fuzz.py [TARGET …] [--cases 1000] [--first 0]

A case is named by its target and number, so `--first N --cases 1` runs it again.
"""

import argparse
import json
import re
import signal
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psgen
from psgen.errors import InputError, Undefined, Unreadable
from psgen.marking.question import mark_question
from psgen.problems.definitions import File
from psgen.problems.draw import draw
from psgen.problems.library import LIBRARY
from psgen.problems.own_numbers import with_numbers
from psgen.problems.parse import parse_problem
from psgen.problems.record import record_of
from psgen.problems.statement import question_of
from psgen.problems.working import solution_of
from psgen.quiz.bank import Bank
from psgen.quiz.issue import issue
from psgen.quiz.settings import load_quiz
from psgen.regression.model import fit
from psgen.regression.printouts import anova_text, summary_text
from psgen.render import terminal
from psgen.render.pages import Heading, Pages
from psgen.resources import BANK

MAX_SECONDS = 20  # of CPU, for one case
MAX_MEMORY = 1 << 30
REFUSALS = (InputError, Undefined, Unreadable)
FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures" / "format-1"

NUMBERS = ["0", "-1", "1", "2", "0.5", "1e3", "1e5", "1e18", "1e400", "1e-400", "9^9^9", "(1/3)"]
VALUES = [
    *NUMBERS,
    *["TRUE", "c()", '""', '"a"', "1:3", "c(2, 1)", 'c("a", "b")', "sqrt(2)", "pi", "list()"],
    *["list(a = 1)", "quote(x + 1)", "derive(x, x)", "matrix(1:4, 2)", "c(TRUE, FALSE)", "1:1e4"],
    *["data.frame(x = 1:4, y = c(1, 3, 2, 5))", "hist(1:5)", "c(list(a = 1), quote(x))"],
    "summary(lm(y ~ x, data.frame(x = 1:4, y = c(1, 3, 2, 5))))",
]
SIGNS = [*"()[]{}$`\"'\\#~^*/+-=,.:;<>|&%!_\n\0²√−≈", "\\frac", "$$", "`r ", "## ", "- [x] "]
FUNCTIONS = [*(name for name in LIBRARY if name[0].isalpha()), "quote", "derive", "either"]
FORMULAS = ["y ~ x * g", "log(y) ~ I(x^2) + z - 1", "y ~ (x + z + g)^2", "y ~ . + factor(z)"]
DATA = {
    "y": [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8],
    "x": [2, 7, 1, 8, 2, 8, 1, 8, 2, 8, 4, 5],
    "z": [1, 2, 3] * 4,
    "g": ["a", "b"] * 6,
}
_TOKEN = re.compile(r"[A-Za-z][\w.]*|\d+\.?\d*|\s+|.", re.S)

bank, pages = cache(Bank), cache(Pages)


@cache
def problems():
    return [bank().load(id) for id in bank().ids()]


@cache
def variant_of(problem):
    return draw(problem, 0)


def mutated(text, rng):
    """Mostly a word for a word and a number for a number, so that much of it still parses."""
    tokens = _TOKEN.findall(text) or [""]
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        i, other = rng.randrange(len(tokens)), rng.choice(tokens)
        alike = [j for j, token in enumerate(tokens) if token[:1].isdigit()] or [i]
        match rng.randrange(8):
            case 0:
                tokens[i] = ""
            case 1:
                tokens[i] += rng.choice(SIGNS)
            case 2:
                tokens[i] = "".join(tokens[i : i + rng.randint(1, 4)])[:60] * rng.choice(
                    [2, 70, 3000]
                )
            case 3:
                tokens[i] = other
            case 4:
                tokens[rng.choice(alike)] = rng.choice(VALUES)
            case 5:
                tokens[i] = f"{rng.choice(FUNCTIONS)}({tokens[i]})"
            case _:
                tokens[rng.choice(alike)] = rng.choice(NUMBERS)
    return "".join(tokens)


def expression(rng, depth):
    if not depth or rng.random() < 0.3:
        return rng.choice(VALUES)
    parts = [expression(rng, depth - 1) for _ in range(rng.choice([1, 1, 2, 2, 3]))]
    if rng.random() < 0.3:
        operator = rng.choice([*"+-*/^:<&", "==", "%%", "%*%", "%in%"])
        return f"({parts[0]} {operator} {parts[-1]})"
    form = f"({parts[0]})[{{}}]" if rng.random() < 0.1 else f"{rng.choice(FUNCTIONS)}({{}})"
    return form.format(", ".join(parts))


def use(id, texts):
    """All that a quiz does with a problem."""
    problem = parse_problem(id, {name: File(name, name, texts[name]) for name in texts}.get)
    variant = draw(problem, 0)
    question, solution = question_of(variant), solution_of(variant)
    mark_question(variant, record_of(variant)["answers"])
    mark_question(variant, dict.fromkeys(problem.asked, "1.5"))
    terminal.solution_text(solution, 80)
    pages().key(Heading("fuzz", "Fuzz"), [question], [solution])


def answers(rng, folder):
    variant = variant_of(rng.choice(problems()))
    typed = {
        name: mutated(key if isinstance(key, str) else f"({', '.join(key)})", rng)
        for name, key in record_of(variant)["answers"].items()
    }
    try:
        mark_question(variant, typed)
    except REFUSALS as error:
        raise AssertionError(f"{typed} must get a mark, if only `unreadable`") from error


def numbers(rng, folder):
    problem = rng.choice(problems())
    given = record_of(variant_of(problem))["given"]
    for name in rng.sample(list(given), min(len(given), 1)):
        given[name] = _mutated_json(given[name], rng)
    variant = with_numbers(problem, given)
    solution_of(variant)
    mark_question(variant, dict.fromkeys(problem.asked, "1.5"))


def definitions(rng, folder):
    code = rng.choice(
        [
            "a <- v",
            "a <- length(v)",
            "given(v); a <- 2",
            "a <- k + 1; mistake(a, v, 'No.')",
            "w <- either(k, v); written_down(w); a <- w / 7",
            "a <- k; keep_if(v)",
        ]
    )
    shown = rng.choice(["", "`r v`", "$x + `r v`$"])
    text = f"# T\n```r\nk <- sample(9, 1)\nv <- {expression(rng, 2)}\n{code}\n```\n{shown}\n## a: ?"
    use("p", {"p.md": text})


def problem_files(rng, folder):
    problem = rng.choice(problems())
    texts = dict(problem.files)
    name = rng.choice([f"{problem.id}.md", rng.choice(list(texts))])
    use(problem.id, texts | {name: mutated(texts[name], rng)})


def formulas(rng, folder):
    model = fit(DATA, mutated(rng.choice(FORMULAS), rng))
    summary_text(model)
    anova_text(model)


def quiz_files(rng, folder):
    source = rng.choice([*sorted(BANK.glob("quizzes/*.toml")), FIXTURES / "quiz.toml"])
    (folder / "roster.csv").write_bytes((FIXTURES / "roster.csv").read_bytes())
    (folder / "quiz.toml").write_text(mutated(source.read_text("utf-8"), rng), "utf-8")
    quiz = load_quiz(folder / "quiz.toml")
    quiz.versions, quiz.spares, quiz.seed = min(quiz.versions, 1), 0, 1
    quiz.questions = quiz.questions[-1:]
    issue(quiz, None)


def key_files(rng, folder):
    key = json.loads((FIXTURES / "frozen.key.json").read_text("utf-8"))
    (folder / "frozen.key.json").write_text(json.dumps(_mutated_json(key, rng)), "utf-8")
    psgen.grade(FIXTURES / "answers.json", folder / "frozen.key.json", folder / "marks")


def _mutated_json(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        place = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[place] = _mutated_json(value[place], rng)
        if rng.random() < 0.05:
            del value[place]
        return value
    if isinstance(value, str) and rng.random() < 0.7:
        return mutated(value, rng)
    return rng.choice(["", "0", "-1", "../x", "TRUE", [], ["1"], [["1"]], {}, {"a": "1"}, 0, None])


TARGETS = {
    target.__name__: target
    for target in (answers, numbers, definitions, problem_files, formulas, quiz_files, key_files)
}


def run_case(target, number):
    """Whether the input was taken, and not refused. A crash is raised."""
    with TemporaryDirectory() as folder:
        try:
            TARGETS[target](Random(f"{target} {number}"), Path(folder))
        except REFUSALS:
            return False
    return True


class Hang(BaseException):
    """Not an `Exception`, so that nothing in psgen can catch it."""


def _hang(*_):
    raise Hang(f"over {MAX_SECONDS} s")


def run_target(target, first, cases):
    """How many cases crashed or hung. The first of each kind is printed."""
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    signal.signal(signal.SIGPROF, _hang)
    taken, slowest, faults = 0, (0.0, 0), Counter()
    for number in range(first, first + cases):
        signal.setitimer(signal.ITIMER_PROF, MAX_SECONDS)
        start = time.process_time()
        try:
            taken += run_case(target, number)
        except (Exception, Hang) as error:
            frames = traceback.extract_tb(error.__traceback__)[-4:]
            path = " → ".join(f"{Path(f.filename).name}:{f.lineno}" for f in frames)
            if not faults[path]:
                print(f"{target} {number}: {error!r:.200}\n    {path}", flush=True)
            faults[path] += 1
        signal.setitimer(signal.ITIMER_PROF, 0)
        slowest = max(slowest, (time.process_time() - start, number))
    print(
        f"{target}: {taken} of {cases} taken; slowest {slowest[0]:.1f} s ({slowest[1]})", flush=True
    )
    return faults.total()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS))
    parser.add_argument("--cases", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0)
    args = parser.parse_args()
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:  # each has the cap on memory to itself
        faults = sum(
            pool.map(partial(run_target, first=args.first, cases=args.cases), args.targets)
        )
    print(f"{faults} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())

"""Each kind of fault, in a problem that is sound but for one change."""

import json
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest

from psgen.api.check import check
from psgen.api.problems import show
from psgen.authoring import grading, routes
from psgen.cli import main
from psgen.errors import InputError
from psgen.marking import numeric
from psgen.quiz.bank import Bank

SOUND = """# A ratio

```r
a <- sample(101:999, 1)
b <- sample(11:49, 1)
given(a, b)
ratio <- either(a / b, doubled = 2 * a / (2 * b))
mistake(ratio, b / a, "It is upside down.")
# one more line
```

Take $a = `r a`$.

Take $b = `r b`$.

## ratio: Find $a/b$.
## parity: What is $a$?
- [`r a %% 2 == 0`] Even
- [`r a %% 2 == 1`] Odd
"""
SPARE = "# one more line"


@pytest.fixture
def write(tmp_path):
    def write(*changes, name="ratio.md"):
        text = SOUND
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def found(file, draws=40):
    return [(fault.kind, fault.line) for fault in check(file, draws).faults]


def test_a_sound_problem_passes(write):
    assert found(write(), 200) == []


@pytest.mark.parametrize("id", Bank().ids())
def test_the_bank_passes(id):
    assert check(id, draws=3).faults == ()


BROKEN = {
    "no parse": ("error", 7, [("a / b, doubled", "a / / b, doubled")]),
    "no draw": ("error", 9, [(SPARE, "keep_if(a < b)")]),
    "always undefined": ("error", 7, [("a / b, doubled", "a / (b - b), doubled")]),
    "undefined by one route": ("error", 7, [("(2 * b)", "(0 * b)")]),
    "undefined in the text": ("error", 12, [("`r a`$", "`r a`$ or `r 1 / (a %% 9)`")]),
    "bad plot": ("error", 1, [("`r b`$.", "`r b`$. `r hist(c(a, b), breaks = c(0, 900))`")]),
    "broken law": ("error", 9, [(SPARE, "stopifnot(b > 15)")]),
    "two right options": ("error", 17, [("a %% 2 == 1", "a %% 2 == 1 | a %% 10 == 0")]),
    "few variants": ("few-variants", 1, [("101:999", "101:104"), ("11:49", "11:14")]),
    "routes": ("routes", 7, [("(2 * b)", "(2 * b + 1)")]),
    "routes, rarely": ("routes", 7, [("2 * a /", "2 * max(a, 200) /")]),
    "mistake is the key": ("collision", 8, [("b / a,", "a / b,")]),
    "mistake is mostly the key": ("collision", 8, [("b / a,", "a / min(b, 45),")]),
    "mistake in a given": ("undiagnosed", 9, [(SPARE, 'mistake(a, a + 1, "Off by one.")')]),
    "mistake with no value": ("undiagnosed", 8, [("b / a,", "b[2] / a,")]),
    "digits unshown": ("unshown", 6, [("sample(11:49, 1)", "runif(1, 11, 49)")]),
    "same options": ("duplicate-options", 17, [("] Odd", "] Even")]),
    "lopsided": ("lopsided", 17, [("2 == 0", "40 == 0"), ("2 == 1", "40 != 0")]),
    "bad TeX": ("maths", 14, [("$b =", r"$\bee =")]),
    "bad TeX in feedback": ("maths", 8, [("upside down", r"$\\frac{b}$")]),
    "bad TeX in a step": ("maths", 7, [("ratio <-", "#' Use $a^$.\nratio <-")]),
    "not in the PDF's font": ("maths", 14, [("$b =", "$中 =")]),
    "unshown": ("unshown", 6, [("Take $b = `r b`$.", "Take $b$.")]),
    "unshown, as given() is left out": (
        "unshown",
        5,
        [("given(a, b)", "total <- a + b"), ("`r b`", "`r total`")],
    ),
}


@pytest.mark.parametrize(("kind", "line", "changes"), BROKEN.values(), ids=BROKEN)
def test_a_fault_is_found_once_at_its_line(write, kind, line, changes):
    assert found(write(*changes), 80) == [(kind, line)]


def test_a_rare_error_is_found_though_draw_passes_over_it(write):
    file = write(("either(a / b, doubled = 2 * a / (2 * b))", "a / (b - 20)"))
    assert found(file, 150) == [("error", 7)]


def test_the_seed_shows_the_fault(write, capsys):
    file = write(("2 * a /", "2 * max(a, 150) /"))
    assert main(["check", str(file), "--draws", "100", "--jobs", "1"]) == 1
    first, command, *_ = capsys.readouterr().out.splitlines()
    assert first.startswith(f"{file}:7: [routes] route `doubled` gives")
    words = [word.strip('"') for word in shlex.split(command, posix=False)]
    assert main([*words[1:], "--json"]) == 0
    assert int(json.loads(capsys.readouterr().out)["given"]["a"]) < 150


def test_a_fault_at_one_difficulty_names_it(write):
    file = write(
        ("101:999", 'if (difficulty == "integer") 101:999 else 201:999'),
        *BROKEN["routes, rarely"][2],
    )
    (fault,) = check(file, 90).faults
    assert fault.difficulty == "integer"
    assert show(file, fault.seed, "integer").variant.given["a"] < 200
    assert check(file, 30, difficulty="decimal").faults == ()


def test_a_letter_that_is_always_right(tmp_path):
    text = "# T\n```r\na <- 2\ngiven(a)\n```\n## big: Is `r a` big?\n- [x] No\n- [ ] Yes\n"
    (tmp_path / "fixed.md").write_text(text)
    (fault,) = check(tmp_path, 60).faults
    assert fault.kind == "lopsided" and fault.message.startswith("letter")


def test_a_formula_mistake_that_equals_the_key(tmp_path):
    code = 'f <- quote(2 * x)\nmistake(f, quote(x + x), "No.")'
    (tmp_path / "f.md").write_text(f"# T\n```r\n{code}\n```\n## f: Double $x$.\n")
    assert found(tmp_path, 2) == [("collision", 4)]


def test_a_line_of_a_derivation_that_does_not_follow(tmp_path):
    text = "# T\n```r\nf <- derive((x + 1)^2, x^2 + 2 * x + 1)\n```\n## f: Expand it.\n"
    (tmp_path / "f.md").write_text(text)
    assert found(tmp_path, 2) == []
    (tmp_path / "f.md").write_text(text.replace("2 * x + ", ""))
    assert found(tmp_path, 2) == [("unproved", 3)]


def test_a_derivation_that_fails_only_for_some_draws(tmp_path):
    code = "k <- sample(1:4, 1)\nproof <- derive(abs(.(k) - 2) * x, (.(k) - 2) * x)"
    (path := tmp_path / "p.md").write_text(
        f"# P\n```r\n{code}\n```\nTake `r k`.\n## proof: Find it.\n"
    )
    starts = {check(path, draws=20, seed=seed).faults[0].kind for seed in (1, 2, 3)}
    assert starts == {"unproved"}


def test_what_a_reader_can_work_out_counts_as_shown(tmp_path):
    code = """n <- sample(4:6, 1)
x <- sample(100:999, n)
alpha <- sample(c(0.1, 0.2), 1)
percent <- 100 * (1 - alpha)
shown <- table(x = x)
m <- alpha * sum(x) / n"""
    text = f"# T\n```r\n{code}\n```\n`r shown` at `r percent`%.\n## m: Find it.\n"
    (tmp_path / "m.md").write_text(text)
    assert found(tmp_path, 5) == []


# The remaining kinds are faults of psgen's own, so these tests break psgen.


def test_a_solver_route_that_is_wrong(write, monkeypatch):
    file = write(
        ("either(a / b, doubled = 2 * a / (2 * b))", "v[1]"),
        (SPARE, "v <- solve(matrix(c(b, 0, 0, 1), 2), c(a, 1))"),
    )
    assert found(file, 2) == []
    cramer = routes.ROUTES["cramer"]
    monkeypatch.setitem(routes.ROUTES, "inverse", lambda s: cramer(s)._replace(values=(0, 0)))
    assert found(file, 2) == [("routes", 9)]


def test_a_key_that_the_key_file_spoils(write, monkeypatch):
    restore = grading.restore

    def lossy(*stored):
        return replace(variant := restore(*stored), given={**variant.given, "b": 1})

    monkeypatch.setattr(grading, "restore", lossy)
    assert ("key", 16) in found(write(), 2)


def test_a_key_that_fails_when_rounded(write, monkeypatch):
    fixed = grading.fixed
    monkeypatch.setattr(grading, "fixed", lambda value, places: fixed(value, 1))
    assert ("key", 16) in found(write(), 5)


def test_a_mistake_that_is_not_diagnosed(write, monkeypatch):
    monkeypatch.setattr(numeric, "diagnose", lambda *_, **__: None)
    assert found(write(), 2) == [("undiagnosed", 8)]


def test_our_own_crash_is_reported_as_ours(write, monkeypatch):
    monkeypatch.setattr(grading, "restore", None)
    (fault,) = check(write(), 2).faults
    assert "psgen itself failed" in fault.message and fault.seed == 1


def test_a_folder_goes_on_past_a_broken_problem(write, tmp_path):
    write(("given(a, b)", "given(a, b"), name="first.md")
    write(("(2 * b)", "b"), name="second.md")
    write(name="third.md")
    checked = check(tmp_path, 40, jobs=2)
    assert checked == check(tmp_path, 40) and checked.problems == ("first", "second", "third")
    assert [(f.problem, f.kind) for f in checked.faults] == [
        ("first", "error"),
        ("second", "routes"),
    ]


def test_a_quiz_is_checked_on_its_own_terms(write, tmp_path):
    write(("(2 * b)", "b"))
    write(name="unused.md")
    quiz = 'id = "q"\nbanks = ["."]\n[[question]]\nproblem = "ratio"\ndifficulty = "decimal"\n'
    (tmp_path / "quiz.toml").write_text(quiz)
    checked = check(tmp_path / "quiz.toml", 2, seed=50)
    assert checked.problems == ("ratio",)
    assert [(fault.seed, fault.difficulty) for fault in checked.faults] == [(50, "decimal")]


def test_an_id_prefix_names_several():
    assert check("slr/", 1).problems == tuple(id for id in Bank().ids() if id.startswith("slr"))


def test_exit_statuses_and_json(write, tmp_path, capsys):
    assert main(["check", str(write()), "--draws", "2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"problems": ["ratio"], "draws": 2, "faults": []}
    assert main(["check", str(tmp_path / "absent.md")]) == 2
    assert "no such file" in capsys.readouterr().err
    with pytest.raises(InputError, match="draws"):
        check(write(), 0)


def test_it_needs_no_pango():
    code = "import sys, psgen; psgen.check('slr/residuals', 1); print('weasyprint' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"

"""Each stated limit takes what is within it, and refuses what is just past it by name."""

from zipfile import ZipFile

import pytest

import psgen
from psgen.classroom.parts import mark_parts
from psgen.errors import InputError, Undefined
from psgen.expressions import budget
from psgen.quiz.seats import blank_sheets
from psgen.quiz.settings import load_quiz
from psgen.regression import design, least_squares
from psgen.regression.model import fit
from psgen.render.pages import Heading, Pages

ASK = "## a: ?"


def lines(form, count):
    return "\n".join(form.format(k=k, before=k - 1) for k in range(1, count + 1))


# For each limit: the largest size that is taken, the code and the text at a size, and the message.
PROBLEMS = {
    "file": (199_900, lambda n: ("a <- 1", "x" * (n + 100 * (n % 2)) + f"\n{ASK}"), "200,000 characters"),
    "definitions": (1000, lambda n: (lines("v{k} <- 1", n - 1) + "\na <- 1", ASK), "1,000 definitions"),
    "chain": (80, lambda n: ("v0 <- 1\n" + lines("v{k} <- v{before}", n - 2) + f"\na <- v{n - 2}", ASK), "over 80"),
    "statement": (20_000, lambda n: ("a <-" + " " * (n - 5) + "1", ASK), "20,000 characters"),
    "nesting": (60, lambda n: ("a <- " + "-" * (n - 2) + "1", ASK), "limit of 60"),
    "parts": (26, lambda n: (lines("v{k} <- {k}", n), lines("## v{k}: ?", n)), "1 to 26 parts"),
    "options": (12, lambda n: ("", f"{ASK}\n- [x] 0\n" + lines("- [ ] {k}", n - 1)), "2 to 12 options"),
    "places": (10, lambda n: ("a <- 1", f"{ASK} [{n} places]"), "up to 10 places"),
    "digits": (100, lambda n: ("a <- sign(" + "1" * n + ")", ASK), "100 digits"),
    "bits": (3999, lambda n: (f"v <- 2^{n}\na <- sign(v)", ASK), "too large"),
    "vector": (100_000, lambda n: (f"a <- length(1:{n})", ASK), "limit of 100,000"),
    "string": (100_000, lambda n: (f'a <- length(paste(rep("a", {n}), collapse = ""))', ASK), "100,000"),
    "matrix": (50, lambda n: (f"a <- sum(matrix(1:{n}, 1))", ASK), "50 rows"),
    "determinant": (5, lambda n: (f"a <- det(matrix((1:{n * n})^9, {n}))", ASK), "up to 5 rows"),
    "formula": (1000, lambda n: (f"f <- quote(c({'x, ' * (n - 2)}x))\na <- length(f)", ASK), "1,000 names"),
    "round": (30, lambda n: (f"a <- round(1 / 3, {n})", ASK), "30 places"),
    "df": (10**7, lambda n: (f"a <- pt(1, {n})", ASK), "10,000,000"),
    "points": (200, lambda n: (f"d <- line_data({n})\na <- mean(d$y)", ASK), "3 to 200 points"),
    "panels": (6, lambda n: ("a <- 1", f"`r panels({'hist(1:5), ' * n})`\n{ASK}"), "1 to 6 panels"),
    "plotted": (100, lambda n: ("a <- 1", f"`r plot(1:2, c(1, 9 * 10^{n - 1}))`\n{ASK}"), "beyond"),
    "breaks": (500, lambda n: ("a <- 1", f"`r hist(1:5, breaks = 1:{n})`\n{ASK}"), "2 to 500"),
}  # fmt: skip


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_problems_limit(problem_file, name):
    most, source, message = PROBLEMS[name]

    def page(size):
        question = psgen.show(problem_file(*source(size))).question
        return Pages().sheet(Heading("q", "Quiz"), [question])

    page(most)
    with pytest.raises((InputError, Undefined), match=message):
        page(most + 1)


def test_files_for_one_problem(problem_file, tmp_path):
    for k in range(1, 21):
        (tmp_path / f"bank/{k}.R").write_text(f"v{k} <- 1")
    psgen.show(problem_file(lines('source("{k}.R")', 19) + "\na <- 1"))
    with pytest.raises(InputError, match="up to 20 files"):
        psgen.show(problem_file(lines('source("{k}.R")', 20) + "\na <- 1"))


def test_a_data_file(problem_file, tmp_path):
    (tmp_path / "bank/d.csv").write_text("x\n" + "1\n" * 1_000_000)
    with pytest.raises(InputError, match=r"d\.csv: .* 2,000,000 characters"):
        psgen.show(problem_file('a <- nrow(read.csv("d.csv"))'))


def test_an_impossible_condition_is_named_within_the_budget(problem_file):
    code = 'data <- line_data(n = 5:12)\nsource("simple.R")\nkeep_if(qt(0.975, n - 2) * b1^2 < 0)'
    with pytest.raises(InputError, match=r"1,000 draws.*keep_if"):
        psgen.show(problem_file(code, "## b1: ?"))


def test_a_list_of_own_numbers(problem_file):
    problem = problem_file("x <- 1:3\ngiven(x)\na <- sum(x)")
    assert psgen.solve(problem, {"x": [1] * 1000}).answers == {"a": "1000"}
    with pytest.raises(InputError, match="up to 1,000 values"):
        psgen.solve(problem, {"x": [1] * 1001})


QUESTION = '[[question]]\nproblem = "p"\n'
QUIZZES = {
    "questions": (100, lambda n: "versions = 1\n" + QUESTION * n, "1 to 100"),
    "sheets": (20_000, lambda n: f"versions = 2\nspares = {n - 2}\n{QUESTION}", "20,000 sheets"),
    "marks": (1000, lambda n: f"versions = 1\n{QUESTION}marks = {n}", "<= 1000"),
    "bytes": (
        2_000_000,
        lambda n: f"versions = 1\n{QUESTION}".ljust(n - 9, "#"),
        "2,000,000 bytes",
    ),
}


@pytest.mark.parametrize("name", QUIZZES)
def test_a_quizs_limit(tmp_path, name):
    most, text, message = QUIZZES[name]

    def sheets(size):
        (tmp_path / "quiz.toml").write_bytes(f'id = "q"\n{text(size)}'.encode())
        return blank_sheets(load_quiz(tmp_path / "quiz.toml"))

    assert sheets(most)
    with pytest.raises(InputError, match=message):
        sheets(most + 1)


def test_counts_on_the_command_line(frozen):
    quiz = frozen / "quiz.toml"
    with pytest.raises(InputError, match="1 to 2,000 variants"):
        psgen.export_quiz("moodle", quiz, frozen / "x.xml", 2001)
    with pytest.raises(InputError, match="1 to 500"):
        psgen.site(quiz, frozen / "site", variants=501)
    with pytest.raises(InputError, match="1 to 100,000 draws"):
        psgen.check(frozen / "bank", draws=100_001)


def test_a_models_limits(monkeypatch):
    data = {"y": [k * k % 7 for k in range(202)], "x": list(range(202))}
    with pytest.raises(InputError, match="2,000 characters"):
        fit(data, "y ~ x".ljust(2001))
    with pytest.raises(InputError, match="the limit is 100"):
        fit(data, "y ~ factor(x %/% 2)")
    monkeypatch.setattr(least_squares, "MAX_WORK", 100)
    with pytest.raises(InputError, match="too large to fit exactly"):
        fit(data, "y ~ x")
    monkeypatch.setattr(design, "MAX_CELLS", 300)
    with pytest.raises(InputError, match="with 202 rows the limit is 1"):
        fit(data, "y ~ x")


def test_given_numbers_nest_three_deep(tmp_path):
    (path := tmp_path / "a.json").write_text(
        '{"problem": "p", "answers": {}, "given": {"x": [[[[1]]]]}}'
    )
    with pytest.raises(InputError, match="`x` must be a number"):
        psgen.grade(path)


def test_zips_nest_two_deep(frozen):
    path = frozen / "answers.json"
    for level in (1, 2, 3):
        with ZipFile(frozen / f"{level}.zip", "w") as archive:
            archive.write(path, path.name)
        path = frozen / f"{level}.zip"
    assert len(psgen.grade(frozen / "2.zip").results) == 5
    with pytest.raises(InputError, match="nested over 2 deep"):
        psgen.grade(path)


def test_marking_past_its_budget_gives_no_verdict(monkeypatch):
    variant = psgen.show("slr/coefficients-from-sums").variant
    monkeypatch.setattr(budget, "MAX_STEPS", 1)
    for part in mark_parts(1, variant, {"b1": "123", "b0": "456"}):
        assert part.failed
        assert "steps of work" in part.review

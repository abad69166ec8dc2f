"""Data files, data frames, models and tidy random data in a problem's definitions."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest

from psgen.errors import InputError
from psgen.expressions.values import Matrix
from psgen.problems.draw import draw
from psgen.problems.random_values import Draw
from psgen.problems.record import record_of, restore
from psgen.problems.statement import question_of
from psgen.problems.tidy_data import group_data, tidy_number, tidy_solution
from psgen.quiz.bank import Bank
from psgen.quiz.key import Shelf
from psgen.resources import BANK

CLEAN = "x,y,note\n1,2.5,\n2,3,late\n3,NA,\n4,7.5,\n"
READ = 'd <- read.csv("d.csv")\n'
CATS = {"d.csv": (BANK / "data" / "cats.csv").read_text()}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "x;y;note\r\n1;2,5;\r\n2;3;late\r\n3;;\r\n4;7,5;\r\n",
        "Field trial\n\nx\ty\tnote\n1\t2.5\t\n\n2\t3\tlate\n3\tn/a\t\n4\t7.5\t\n",
    ],
)
@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("nrow(d)", 4),
        ("sum(d$x)", 10),
        ('sum(na.omit(d[, c("x", "y")])$y)', 13),
        ('sum(d[d$x < 3, "y"])', Fraction(11, 2)),
        ("sum(d[-3, ]$y)", 13),
        ("coef(lm(y ~ x, data = d))[2]", Fraction(7, 4)),
    ],
)
def test_a_file_as_people_save_it(problem_from, text, formula, value):
    problem = problem_from(f"{READ}a <- {formula}", files={"d.csv": text})
    assert draw(problem, 1).values["a"] == value


@pytest.mark.parametrize(
    ("text", "formula", "message"),
    [
        (CLEAN, "mean(d$y)", r"p\.md:4.*missing values.*na\.omit"),
        (CLEAN, "mean(d$X)", r"p\.md:4.*no column `X`.*`x`"),
        (CLEAN, "coef(lm(y ~ z, d))[1]", r"p\.md:4.*no column `z`"),
        (CLEAN.replace("4,", "4o,"), "mean(d$x)", r"d\.csv, line 5.*not a number"),
        (CLEAN, 'printed(anova(lm(y ~ x, d)), "sss[1]")', r"p\.md:4.*ss\[1\]"),
    ],
)
def test_a_fault_names_its_place_and_fix(problem_from, text, formula, message):
    with pytest.raises(InputError, match=message):
        draw(problem_from(f"{READ}a <- {formula}", files={"d.csv": text}), 1)


def test_a_file_is_found_beside_its_problem_and_kept_for_marking(tmp_path):
    (folder := tmp_path / "bank" / "week1").mkdir(parents=True)
    (folder / "d.csv").write_bytes(CLEAN.encode("utf-16"))
    (folder / "p.md").write_text(f"# T\n```r\n{READ}a <- sum(sample(d$x, 1), d$x)\n```\n## a: A.")
    variant = draw(Bank([tmp_path / "bank"]).load("week1/p"), 1)
    (folder / "d.csv").unlink()
    kept = Shelf({"week1/p": dict(variant.problem.files)}, {}).load("week1/p")
    assert draw(kept, 1).values["a"] == variant.values["a"]
    assert record_of(restore(kept, record_of(variant)["given"], {})) == record_of(variant)


def test_a_file_outside_the_bank_is_not_read(tmp_path):
    (tmp_path / "bank").mkdir()
    (tmp_path / "d.csv").write_text(CLEAN)
    (tmp_path / "bank" / "p.md").write_text('# T\n```r\na <- nrow(read.csv("../d.csv"))\n```')
    with pytest.raises(InputError, match=r"p\.md:3: there is no `\.\./d\.csv`"):
        Bank([tmp_path / "bank"]).load("p")


def test_a_data_set_is_handed_out_with_even_places(problem_from):
    problem = problem_from(f"{READ}a <- 1", '`r dataset(d, "e.csv")`\n## a: A.', {"d.csv": CLEAN})
    (dataset,) = question_of(draw(problem, 1)).body
    assert (dataset.file_name, dataset.header) == ("e.csv", ("x", "y", "note"))
    assert dataset.rows[1:3] == (("2", "3.0", "late"), ("3", "NA", "NA"))


@pytest.mark.parametrize(
    ("formula", "published"),
    [
        ("round(coef(m)[2], 7)", "4.0340627"),
        ("round(coef(summary(m))[2, 3], 3)", "16.119"),
        ("round(summary(m)$r.squared, 7)", "0.6466209"),
        ("round(anova(m)$`Sum Sq`[2], 2)", "299.53"),
        ("round(sum(resid(m)^2), 2)", "299.53"),
        ("round(fitted(m)[1], 4)", "7.7115"),
        ("df.residual(m)", "142"),
        ('printed(summary(m), "se[2]")', "0.2503"),
    ],
)
def test_the_cats_fit_is_what_r_reports(problem_from, formula, published):
    problem = problem_from(f"{READ}m <- lm(Hwt ~ Bwt, data = d)\na <- {formula}", files=CATS)
    assert draw(problem, 1).values["a"] == Fraction(published)


def test_a_printout_has_labels_in_its_gaps(problem_from):
    text = '`r with_gaps(summary(lm(Hwt ~ Bwt, d)), "t[2]" = "(a)")`\n## a: A.'
    (body,) = question_of(draw(problem_from(f"{READ}a <- 1", text, CATS), 1)).body
    assert "4.0341     0.2503     (a)" in body and "16.1" not in body


@pytest.mark.parametrize(("level", "scale"), [("integer", 1), ("decimal", 10), ("fraction", 20)])
def test_a_tidy_number_is_in_range_and_never_trivial(level, scale):
    attempt = Draw(Random(1), level)
    values = {tidy_number(attempt, (-2, 2)) for _ in range(600)}
    assert values == {Fraction(k, scale) for k in range(-2 * scale, 2 * scale + 1)} - {-1, 0, 1}


def test_a_tidy_solution_has_small_fractions_and_whole_right_hand_sides():
    attempt, a = Draw(Random(1), "fraction"), ((6, 15, 9), (15, 47, 25), (9, 25, 21))
    for _ in range(20):
        x = np.array(tidy_solution(attempt, Matrix(a), (10, 3, -2)))
        assert 1 < max(Fraction(each).denominator for each in x) <= 20
        assert not any(np.array(a) @ x % 1) and max(abs(x - (10, 3, -2))) <= 0.5


@pytest.mark.parametrize(("level", "scale"), [("integer", 1), ("decimal", 100)])
def test_groups_have_tidy_means(level, scale):
    attempt = Draw(Random(1), level)
    for _ in range(50):
        groups = list(group_data(attempt, (3, 4, 5), (20, 25, 30), 4).values())
        means = [Fraction(sum(group), len(group)) for group in groups]
        assert all(mean * scale % 1 == 0 for mean in (*means, sum(means) / 3))

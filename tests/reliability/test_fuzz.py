"""A seeded share of benchmarks/fuzz.py: mutated input is taken or refused, and never crashes."""

import runpy
from pathlib import Path

import pytest

from psgen.errors import InputError
from psgen.marking.question import mark_question
from psgen.problems.definitions import File
from psgen.problems.draw import draw
from psgen.problems.parse import parse_problem

FUZZ = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "fuzz.py"))
CASES = {"problem_files": 25, "quiz_files": 40, "key_files": 25}


@pytest.mark.parametrize("target", FUZZ["TARGETS"])
def test_no_crash(target):
    taken = [FUZZ["run_case"](target, number) for number in range(CASES.get(target, 100))]
    assert any(taken), "the mutations are too rough to get past the first check"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("t(c(1, 2)) %*% cbind(c(k, 4))", "is a matrix; pick an entry"),
        ('quote(x + "k")', "can hold no text"),
    ],
)
def test_a_key_of_an_odd_kind_is_refused_by_name(code, message):
    with pytest.raises(InputError, match=f"p.md:5: `a`.*{message}"):
        FUZZ["use"]("p", {"p.md": f"# T\n```r\nk <- sample(9, 1); a <- {code}\n```\n## a: ?"})


@pytest.mark.parametrize("slip", ["c(w, w) / 3", 'paste("w", w)', "list(a = w)"])
def test_a_route_of_another_kind_is_not_followed(slip):
    code = f"k <- sample(101:103, 1); w <- k / 47; written_down(w); a <- either(w / 3, {slip})"
    text = f"# T\n```r\n{code}\n```\n## a: ?"
    variant = draw(parse_problem("p", {"p.md": File("p.md", "p.md", text)}.get), 0)
    key = float(variant.values["a"])
    marks = [mark_question(variant, {"a": f"{key + miss:.3f}"})[0] for miss in (0, 0.007)]
    assert [mark.status for mark in marks] == ["correct", "wrong"]

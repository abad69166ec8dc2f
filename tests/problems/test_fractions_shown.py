"""The working never leaves a reader to cancel a fraction, or to guess where one came from."""

import pytest

from psgen.problems.draw import draw
from psgen.problems.working import solution_of
from psgen.quiz.bank import Bank


def lines(tmp_path, code):
    text = f"# P\n```r\nw <- sample(1, 1)\ngiven(w)\n{code}\n```\nTake `r w`.\n## z: Find it.\n"
    (tmp_path / "p.md").write_text(text)
    solution = solution_of(draw(Bank([tmp_path]).load("p"), 1))
    return [tex for section in solution.sections for step in section.steps for tex in step.maths]


@pytest.mark.parametrize(
    ("top", "bottom", "ending"),
    [
        (898, 1796, r"\frac{898}{1796} = \frac{1}{2} = 0.5"),
        (950, 1796, r"\frac{950}{1796} = \frac{475}{898} \approx 0.529"),
        (51, 8, r"\frac{51}{8} = 6.375"),
        (78, 10, r"\frac{78}{10} = 7.8"),
    ],
)
def test_a_division_of_whole_numbers_shows_its_lowest_terms(tmp_path, top, bottom, ending):
    assert lines(tmp_path, f"a <- {top} * w\nz <- a / {bottom}")[-1].endswith(ending)


def test_a_value_shown_only_as_a_decimal_is_put_in_as_one(tmp_path):
    *before, last = lines(
        tmp_path, "a <- 70713 * w / 170\nb <- 170^2 * a / (39 * 70713)\nz <- sqrt(b)"
    )
    assert r"\approx 4.35897" in before[-1]
    assert r"\sqrt{4.35897}" in last

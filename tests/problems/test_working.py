import pytest

from psgen.api.problems import solve
from psgen.marking.question import mark_question
from psgen.problems.draw import draw
from psgen.problems.working import solution_of

LECTURE = {"n": 10, "sum_x": 2, "sum_y": 15, "sum_xx": 180, "sum_xy": 98}
PLANE = {"n": 5, "sum_1": 3, "sum_2": 18, "sum_y": 171, "sum_11": 3, "sum_22": 74, "sum_12": 11}
PLANE |= {"sum_1y": 114, "sum_2y": 655}


def steps_of(solution):
    return [step for section in solution.sections for step in section.steps]


@pytest.mark.parametrize(
    ("given", "formula", "ending"),
    [
        ("u <- 39; v <- 5", "u / v", r"\frac{39}{5} = 7.8"),
        ("u <- 2; v <- 3", "u / v", r"\frac{2}{3} \approx 0.667"),
        ("u <- 1; v <- 16", "u / v", r"= 0.0625 \approx 0.063"),
        ("u <- 1/3; v <- 475/898", "u + v", r"+ \frac{475}{898} = \frac{2323}{2694} \approx 0.862"),
        ("u <- 34409/10; v <- 70713/170", "u - v", r"\approx 3440.9 - 415.95882 \approx 3024.941"),
        ("u <- 10/3; v <- 8/3", "u^2 / v", r"\frac{11.11111}{2.66667} \approx 4.167"),
        ("u <- 68; v <- 24.952", "u / v", r"\frac{68}{24.952} \approx 2.725"),
        ("u <- -1.5; v <- 7", "pt(abs(u), v)", r"\le 1.5) \approx 0.911"),
        ("u <- 0.05; v <- 8", "qt(1 - u / 2, v)", r"t_{0.975,\,8} \approx 2.306"),
    ],
)
def test_a_line_of_working(problem_from, given, formula, ending):
    variant = draw(problem_from(f"{given}\ngiven(u, v)\na <- {formula}"), 1)
    ((line,),) = (step.maths for step in steps_of(solution_of(variant)))
    assert line.endswith(ending)


def test_an_answer_that_ends_is_a_decimal_alone(problem_from):
    (answer,) = solution_of(draw(problem_from("a <- 39 / 5"), 1)).answers
    assert (answer.shown, answer.brief) == ("$a = 7.8$", "7.8")


def test_the_lectures_intercept_stays_exact():
    solution = solve("slr/coefficients-from-sums", LECTURE, ["centred"]).solution
    assert r"\frac{475}{898}" in steps_of(solution)[-1].maths[0]
    assert solution.answers[1].brief == "626/449 ≈ 1.394"


def test_a_sum_that_is_its_own_symbol_is_written_once():
    solution = solve("slr/coefficients-from-data", {"x": "1,2,4", "y": "2,3,7", "x0": 3}).solution
    (step,) = (step for step in steps_of(solution) if step.name == "sum_xx")
    assert step.maths[0].count(r"\sum") == 1


def test_maths_with_no_sentence_joins_the_step_before_unless_that_is_an_answer(problem_from):
    code = "u <- 2\ngiven(u)\n#' First.\nv <- u + 1\na <- 2 * v\nb <- a + 1"
    solution = solution_of(draw(problem_from(code, "## a: A.\n## b: B."), 1))
    found = [(step.text, len(step.maths), step.name) for step in steps_of(solution)]
    assert found == [(("First.",), 2, "a"), ((), 1, "b")]


def test_a_step_that_no_method_needs_keeps_its_place_after_them():
    sections = solution_of(solve("multiple/two-predictors", PLANE).variant).sections
    assert [step.name for step in sections[-1].steps] == ["df"]


def test_also_adds_a_route_that_marking_follows(problem_from):
    code = "u <- 5\ngiven(u)\na <- u + 1\nb <- 2 * u + 2\n"
    for extra, status in (("", "wrong"), ("also(b, 2 * a)", "follow-through")):
        variant = draw(problem_from(code + extra, "## a: A.\n## b: B."), 1)
        assert mark_question(variant, {"a": "7", "b": "14"})[1].status == status

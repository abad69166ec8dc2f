import pytest

from psgen.problems.draw import draw
from psgen.problems.statement import question_of


@pytest.mark.parametrize(
    ("value", "written", "shown"),
    [
        ("-3", "$2 + `r v` x$", "$2 - 3 x$"),
        ("1", "$2 + `r v` x$", "$2 +  x$"),
        ("-1", "$2 + `r v` x$", "$2 -  x$"),
        ("-1", "$y = `r v` x$", "$y = - x$"),
        ("1", "$x + `r v`$", "$x + 1$"),
        ("-2", "$`r v`^2$", "$(-2)^2$"),
        ("2/3", "$`r v`^2$", r"$\left(\frac{2}{3}\right)^2$"),
        ("-2", "$5 - `r v`$", "$5 - (-2)$"),
        ("-2", r"$5 \times `r v`$", r"$5 \times (-2)$"),
        ("2", "$5 `r v`$", "$5 (2)$"),
        ("12", "$x_`r v`$", "$x_{12}$"),
        ("0.1 + 0.2", "It is `r v`.", "It is 0.3."),
        ("-4", "It is `r v`.", "It is −4."),
        ("1/3", "It is `r v`.", r"It is $\frac{1}{3}$."),
        ("c(1, 2)", "They are `r v`.", "They are 1, 2."),
        ("0.5", "It is `r fixed(v, 2)`.", "It is 0.50."),
    ],
)
def test_a_value_is_typeset_for_its_place(problem_from, value, written, shown):
    problem = problem_from(f"v <- {value}\na <- 7", f"{written}\n## a: Find it.")
    assert question_of(draw(problem, 1)).body == (shown,)

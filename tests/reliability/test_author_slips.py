"""What R allows and psgen does not, and other slips, each get their own line and fix."""

import pytest

import psgen
from psgen.errors import InputError, Undefined

ASK = "## a: Find it."


@pytest.mark.parametrize(
    ("code", "text", "line", "fix"),
    [
        ("n <- 4\na <- sqrt(n\nb <- 2\nc <- 3", ASK, 4, "never closed"),
        ('a <- 1\ns <- "open\nb <- 2', ASK, 4, "quote"),
        ("a <- qt(0.975)", ASK, 3, "`qt` also needs `df`"),
        ("a <- mean(1:3, na.rm = TRUE)", ASK, 3, "`mean` takes no `na.rm`"),
        ("a <- mean(1, 2, 3)", ASK, 3, "`mean` is given too many arguments"),
        ("a <- if (TRUE) { 1 } else { 2 }", ASK, 3, "braces"),
        ("1 -> a", ASK, 3, "`name <- value`"),
        ("a <- 1:2\na[1] <- 2", ASK, 4, "define a new name"),
        ("x <- 1:2\na <- x[[2]]", ASK, 4, "`x[2]`"),
        ("a <- length(“text”)", ASK, 3, "straight quotes"),
        ("s <- sqrt(2)\ngiven(s)\na <- s + 1", ASK, 3, "round it"),
        ("a <- 2\nkeep_if(a[4] > 5)", ASK, 4, "a subscript lies outside 1 to 1"),
        ("a <- 2\nkeep_if(a)", ASK, 4, "neither TRUE nor FALSE"),
        ('a <- 1\nsymbols(a = "\\sqrt{2}")', ASK, 4, r"write `\\sqrt` for `\sqrt`"),
        ('a <- 1\nsymbols(a = "\\nu")', ASK, 4, r"write `\\nu` for `\nu`"),
        ('slope <- 1\na <- slope\nsymbols(slpoe = "b")', ASK, 5, "Did you mean `slope`?"),
        ("b <- 1", f"{ASK}\n- This\n- That", 5, "give each option a box"),
        ("b <- 1", f"{ASK}\n(a) This\n(b) That", 5, "give each option a box"),
    ],
)
def test_slip(problem_file, code, text, line, fix):
    with pytest.raises((InputError, Undefined)) as caught:
        psgen.show(problem_file(code, text))
    assert f"p.md:{line}: " in str(caught.value)
    assert fix in str(caught.value)


def test_what_only_looks_like_a_slip(problem_file):
    code = 'a <- quote(2 * x)\nsymbols(x = "x_0")\ns <- "one\\ntwo { [["'
    assert psgen.show(problem_file(code, f"{ASK}\n- A hint\n- Another")).answers == {"a": "2*x"}

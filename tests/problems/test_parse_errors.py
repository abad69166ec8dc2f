"""An author's error names the file, the line and the fix."""

import pytest

from psgen.errors import InputError, Undefined
from psgen.problems.draw import draw
from psgen.problems.statement import question_of

ASK = "## a: Find it."


@pytest.mark.parametrize(
    ("code", "text", "place", "fix"),
    [
        ("total <- 1\na <- totl", ASK, "p.md:4", "total"),
        ("a <- sqr(4)", ASK, "p.md:3", "sqrt"),
        ("a <- 1\na <- 2", ASK, "p.md:4", "already defined at p.md:3"),
        ("a <- b\nb <- a", ASK, "p.md:3", "a → b → a"),
        ("a <- pt(1, 3, lower.tail = F)", ASK, "p.md:3", "TRUE or FALSE"),
        ("set.seed(1)\na <- 1", ASK, "p.md:3", "leave out `set.seed()`"),
        ("a <- 1\nwritten_down(b)", ASK, "p.md:4", "`b` is not defined"),
        ('source("none.R")', ASK, "p.md:3", "there is no `none.R`"),
        ('source("bad.R")', ASK, "bad.R:2", "subset of R"),
        ("also(a, 2)\na <- 2", ASK, "p.md:3", "after `a` is defined"),
        ('d <- read.csv("none.csv")', ASK, "p.md:3", "there is no `none.csv`"),
        ('f <- "d.csv"\nd <- read.csv(f)', ASK, "p.md:4", 'read.csv("cats.csv")'),
        ("m <- lm(y ~ x)", ASK, "p.md:3", "lm(y ~ x, data = d)"),
        ("a <- 1", "## a: Find it. (2 marks)", "p.md:5", "[2 marks]"),
        ("a <- 1", "## a: Find it. [2]", "p.md:5", "[2 marks]"),
        ("a <- 1", "## a: Find it [2 marks].", "p.md:5", "stand last"),
        ("a <- 1", "## a: Find\nit. [2 marks]", "p.md:6", "heading's own line"),
        ("a <- 1", "## a: Find it. [2 makrs]", "p.md:5", "2 marks"),
        ("a <- 1", f"### b: And this. [1 mark]\n{ASK}", "p.md:5", "two `#`"),
        ("a <- 1", f"{ASK}\n##b: And this.", "p.md:6", "two `#` and a space"),
        ("b <- 1", "## a: Which?\n- [x] This\n- [] That", "p.md:7", "`- [ ] `"),
        ("b <- 1", "## a: Which?\n- [x] This\n  - [ ] That", "p.md:7", "starts its line"),
        ("a <- 1", f"It costs $5 or $6.\n{ASK}", "p.md:5", r"`\$`"),
        ("a <- 1", f"It costs $5.\n{ASK}", "p.md:5", r"`\$`"),
        ("a <- 1", f"Let \\(x = 1\\).\n{ASK}", "p.md:5", "between `$` signs"),
        ("a <- 1", f"One.\n\nTwo `r b`.\n{ASK}", "p.md:7", "`b` is not defined"),
        ("a <- 1", f"One.\n\nTwo `r a[2]`.\n{ASK}", "p.md:7", "outside 1 to 1"),
    ],
)
def test_error(problem_from, code, text, place, fix):
    with pytest.raises((InputError, Undefined)) as caught:
        question_of(draw(problem_from(code, text, {"bad.R": "\nf <- function(x) x"}), 1))
    assert str(caught.value).startswith(f"{place}: ")
    assert fix in str(caught.value)


@pytest.mark.parametrize(
    "text", ["Take $2x$ or $3$.", r"It costs \$5 or \$6.", "Is it in $[0, 1]$?", "### Data: raw"]
)
def test_sound_text_is_not_taken_for_a_slip(problem_from, text):
    assert question_of(draw(problem_from("a <- 1", f"{text}\n{ASK}"), 1)).body == (text,)

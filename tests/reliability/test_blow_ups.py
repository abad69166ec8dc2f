"""Small problem files that ask for vast work are refused, and long text is read in linear time."""

import pytest

import psgen
from psgen.errors import InputError, Undefined
from psgen.expressions import budget


def chain(first, step, length=70):
    lines = [f"v{k} <- {step.replace('@', f'v{k - 1}')}" for k in range(1, length + 1)]
    return "\n".join([f"v0 <- {first}", *lines, f"v <- v{length}"])


def tree(leaf, operator, levels):
    return leaf if not levels else f"({operator.join([tree(leaf, operator, levels - 1)] * 2)})"


WORK, LARGE = "steps of work", "too large"
K = "k <- sample(2:9, 1)\n"
CASES = {
    "a product of huge numbers": (f"x <- 10^1000 / 7^1000\na <- {tree('x', '*', 12)}", LARGE),
    "a huge prod()": ("a <- prod(1:100000)", WORK),
    "a sum with a huge denominator": ("a <- sum(1 / (1:100000))", f"{LARGE}|{WORK}"),
    "a number that squares": (chain("3", "@ * @") + "\na <- v", LARGE),
    "a decimal that squares": (chain("exp(9)", "@ * @", 11) + "\na <- v", LARGE),
    "a long vector of huge numbers": ("a <- length(unique(rep(10^1000 / 7^1000, 100000)))", WORK),
    "a formula that doubles": (chain("quote(x)", "quote(.(@) + .(@))") + "\na <- v", "a formula may"),
    "a formula that deepens": (chain("quote(x)", "quote(-(-.(@)))") + "\na <- v", "nested 100"),
    "a list that doubles": (chain("1", "list(a = @, b = @)") + "\ngiven(v)\na <- 1", WORK),
    "a vector that doubles": (chain("1:2", "c(@, @)") + "\na <- sum(v)", WORK),
    "a string that doubles": (chain('"ab"', "paste(@, @)") + "\na <- length(v)", WORK),
    "many long strings": (chain('"ab"', "paste(@, @)", 14) + "\na <- length(paste(1:1e5, v))", WORK),
    "many long vectors": (f"v <- 1:100000\na <- length(c({'v, ' * 5000}v))", WORK),
    "long vectors in rejected draws": (K + "keep_if(sum(k * (1:100000)) < 0)\na <- k\ngiven(k)", WORK),
    "long draws": ("v <- rnorm(100000)\nkeep_if(v > 0)\na <- mean(v)", WORK),
    "many quantiles": ("a <- sum(qt((1:99999) / 100000, 3.5))", WORK),
    "products of matrices": (K + chain("matrix(rep(k, 2500), 50)", "sign(@ %*% @)") + "\na <- sum(v)", WORK),
    "nothing, repeated": ("a <- rep(1, 0, 1e18)", "must be a number"),
    "an empty matrix": ("a <- matrix(c(), 1e18)", "up to 50 rows"),
    "deep definitions in a chain": (chain("1", "abs(" * 50 + "@" + ")" * 50) + "\na <- v", "nested too deeply"),
    "unclosed quotes": ('a <- "' + '\\"' * 90_000, "limit of 20,000"),
    "many routes to a long sentence": (f"#' {'x' * 150_000}\na <- either({'1, ' * 5000}1)", WORK),
}  # fmt: skip
SOONER = {
    "long draws": 5,
    "a sum with a huge denominator": 5,
    "a list that doubles": 5,
}  # for quick tests


@pytest.mark.parametrize("name", CASES)
def test_it_is_refused(problem_file, name, monkeypatch):
    monkeypatch.setattr(budget, "MAX_STEPS", budget.MAX_STEPS // SOONER.get(name, 1))
    code, cause = CASES[name]
    with pytest.raises((InputError, Undefined), match=cause):
        psgen.show(problem_file(code))


@pytest.mark.parametrize(("shown", "cause"), [("1:100000", WORK), ("prod(rep(9^999, 5))", LARGE)])
def test_a_vast_page_is_refused(problem_file, shown, cause):
    with pytest.raises(InputError, match=cause):
        _ = psgen.show(problem_file("a <- 1", f"`r {shown}`\n## a: ?")).question


@pytest.mark.parametrize(
    "line",
    ["## b: [" + "a" * 150_000, "### b:" + "[mark" * 30_000, "[1 mark" * 25_000, "`r" + " " * 150_000 + "."],
    ids=["heading", "brackets", "marks", "hole"],
)  # fmt: skip
def test_a_long_line_is_read(problem_file, line):
    problem = problem_file("a <- 1\nb <- 2", f"## a: ?\n{line}")
    assert psgen.show(problem).answers["a"] == "1"

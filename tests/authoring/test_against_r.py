"""The bank's definitions and the language's functions, evaluated by R itself."""

import json
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from psgen.expressions.author import parse_expression
from psgen.expressions.functions import FUNCTIONS
from psgen.expressions.numbers import real
from psgen.expressions.tree import Call, walk
from psgen.expressions.values import Matrix, elements, is_number
from psgen.problems.definitions import GraphBuilder
from psgen.problems.draw import draw
from psgen.problems.graph import Values
from psgen.problems.random_values import DIFFICULTIES
from psgen.quiz.bank import Bank
from psgen.resources import BANK

SEEDS = range(1, 7)

# Each is tried on fresh values of the names in `inputs()`.
EXPRESSIONS = r"""
a + b * k - x / b; -a^2; (-k)^3; b^-k; b^0.5; 2^-k^2; -k:3; 1:k - 1; a ** 2
a %% k; a %/% k; -7 %% k; x %% -3; sqrt(b); abs(x); sign(x); exp(a / 9); log(b); log(b, 2); log10(b)
round(a / 7, 2); round(x / 7); round(a * 997, -2); signif(a / 7, 3); floor(x / 3); ceiling(x / 3)
x < y; x <= y; x > 0; x >= y; x == y; x != y; !x > 0; x > 0 & y > 0; x > 0 | y > 0; a > 0 && k > 2
x %in% y; all(x > -9); any(x > 5); ifelse(x > 0, x, y); if (a > 0) x else y; sum(x > 0)
switch("b", a = 1, b = k); switch("z", a = 1, k); list(u = x, v = a)$v; length(list(u = x, v = a))
c(a, x, k); seq(1, k); seq(a, 20, by = 2.5); seq(9, 1, -k); rep(x, 2); rep(x, each = 2)
rep(1:2, c(k, 1)); x[k]; x[-k]; x[c(1, k)]; x[y >= min(y) + 1]; length(x); rev(x); unique(x)
order(x); order(x, decreasing = TRUE); sort(x); sort(x, decreasing = TRUE); which(x >= median(x))
paste("n", k); paste(x, y, sep = "-"); paste0("x", 1:k); paste(x, collapse = ", "); paste(a)
sum(x, a); prod(x); min(x, a); max(x); mean(x); median(x); median(x[-1]); quantile(x, c(0.25, p))
var(x); var(x, y); cov(x, y); sd(x); cor(x, y)
matrix(x, 2); matrix(x, ncol = 2, byrow = TRUE); rbind(x, y); cbind(1, x); t(A); A * 2; A - t(A)
A[2, ]; A[, k %% 3 + 1]; A[1, 2]; A[-1, -2]; A[4]; A %*% A; A %*% x[1:3]; t(x) %*% y
det(A); solve(A); solve(A, x[1:3]); solve(t(cbind(1, x)) %*% cbind(1, x))
dnorm(a, 1, 5); pnorm(a, sd = 6); pnorm(a, 2, 7, lower.tail = FALSE); qnorm(p); qnorm(p, a, b)
pt(a, k); pt(a, k + 20, lower.tail = FALSE); qt(p, k); qt(p, df = 30, lower.tail = FALSE)
pf(b, k, 9); pf(b, 1, k, lower.tail = FALSE); qf(p, k, 12); pchisq(b, k); qchisq(p, k)
setdiff(c(x, 10), y); nrow(na.omit(data.frame(u = x, v = y))); d[c(k, 1), ]$v; d[d$u >= k, "w"]
coef(lm(v ~ u + w, d)); resid(lm(v ~ w, data = d)); fitted(lm(v ~ 0 + w + I(w^2), d))
df.residual(lm(v ~ u * w, d)); coef(summary(lm(v ~ u + w, d))); summary(lm(v ~ w, d))$sigma
summary(lm(v ~ w, d))$r.squared; summary(lm(v ~ w, d))$adj.r.squared
summary(lm(v ~ u + w, d))$fstatistic; anova(lm(v ~ u + w, d))$`Sum Sq`; anova(lm(v ~ w, d))$Df
anova(lm(v ~ u + w, d))$`Pr(>F)`[1:2]
"""


def inputs(random):
    def vector(size):
        return f"c({', '.join(str(random.randint(-9, 9)) for _ in range(size))})"

    return {
        "a": f"{random.randint(-99, 99) * 2 + 1} / 20",
        "b": f"{random.randint(1, 99)} / 10",
        "k": str(random.randint(2, 5)),
        "p": f"{random.randint(1, 99)} / 100",
        "x": vector(6),
        "y": vector(6),
        "d": f"data.frame(u = 1:6, v = {vector(6)}, w = {vector(6)})",
        "A": f"matrix({vector(9)} + c(30, 0, 0, 0, 30, 0, 0, 0, 30), 3)",
    }


def evaluate(text, scope):
    return GraphBuilder(None, str).route(parse_expression(text)).run(scope)


def function_cases():
    """Each is a label, code for R, and psgen's value."""
    for seed in SEEDS:
        names = inputs(Random(seed))
        scope = {name: evaluate(text, {}) for name, text in names.items()}
        known = ", ".join(f"{name} = {text}" for name, text in names.items())
        for text in re.split(r"; |\n", EXPRESSIONS.strip()):
            value = evaluate(text, scope)
            yield f"{text}, seed {seed}", f"report(with(list({known}), {text}))", value


def bank_cases():
    bank = Bank()
    for id in bank.ids():
        problem = bank.load(id)
        text, graph = problem.files[f"{id}.md"], problem.graph
        setup = f"problem <- read_problem({literal(BANK.as_posix())}, {literal(id)})\n"
        for seed in SEEDS:
            variant = draw(problem, seed, DIFFICULTIES[seed % 3])
            setup += f"roots <- {literal({**variant.scenery, **variant.given})}\n"
            for asked in (each for each in variant.asked if each.is_numeric or each.order):
                target = boxes(text, asked.name) if asked.order else asked.name
                for routes in each_route(graph, asked.name):
                    # Routes from rounded figures differ, so each has a value of its own.
                    rough = any(graph.definitions[name].rough for name in routes)
                    key = by_routes(variant, asked.name, routes) if rough else asked.key
                    scope = f"scope_of(problem, roots, {literal(routes)})"
                    label = f"{id}, seed {seed}, `{asked.name}`, routes {routes}"
                    yield label, f"{setup}report(eval(quote({target}), {scope}))", key
                    setup = ""


def each_route(graph, name):
    """The usual routes; then each other one, with those that lead to it."""
    yield {}
    seen = set()

    def visit(name, chosen):
        if name in seen or name in graph.roots:
            return
        seen.add(name)
        definition = graph.definitions[name]
        for number, route in enumerate(definition.routes, 1):
            taken = chosen | {name: number} if number > 1 else chosen
            yield from [taken] if number > 1 else []
            for each in route.inputs:
                yield from visit(each, taken)

    yield from visit(name, {})


def by_routes(variant, name, routes):
    graph = variant.problem.graph
    chosen = {
        each: replace(graph.definitions[each], routes=graph.definitions[each].routes[number - 1 :])
        for each, number in routes.items()
    }
    return Values(replace(graph, definitions=graph.definitions | chosen), variant.given)[name]


def boxes(text, name):
    """A choice's boxes, from the file's own text, as one R vector."""
    section = text.partition(f"\n## {name}:")[2].partition("\n## ")[0]
    found = re.findall(r"^[-*] +\[(?:`r ([^`]+)`|([ xX]))\]", section, re.M)
    return f"c({', '.join(code or str(tick != ' ').upper() for code, tick in found)})"


def literal(value):
    if isinstance(value, dict):
        return f"list({', '.join(f'`{name}` = {literal(v)}' for name, v in value.items())})"
    if isinstance(value, Matrix):
        return f"matrix({literal(elements(value))}, {len(value.rows)})"
    if isinstance(value, tuple):
        return f"c({', '.join(map(literal, value))})"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else str(value).upper()


def matches(ours, theirs):
    if isinstance(ours, bool | str):
        return theirs == (ours if isinstance(ours, str) else str(ours).upper())
    if not (is_number(ours) and re.fullmatch(r"[-+.e\d]+", theirs)):
        return False
    return float(theirs) == pytest.approx(float(real(ours)), rel=1e-9, abs=1e-11)


@pytest.fixture(scope="module")
def differences(tmp_path_factory):
    """For the bank and for the functions, the cases in which R has another value."""
    if not (rscript := shutil.which("Rscript")):
        pytest.skip("R is not installed")
    groups = {"bank": list(bank_cases()), "functions": list(function_cases())}
    cases = [(group, *case) for group in groups for case in groups[group]]
    script = tmp_path_factory.mktemp("r") / "cases.R"
    prelude = Path(__file__).with_name("prelude.R").read_text("utf-8")
    script.write_text("\n".join([prelude, *(code for _, _, code, _ in cases)]), "utf-8")
    command = [rscript, "--vanilla", "--encoding=UTF-8", script]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    found = {group: [] for group in groups if groups[group]}
    for (group, label, _, value), line in zip(cases, run.stdout.splitlines(), strict=True):
        ours, theirs = elements(value), line.split("\t")
        if len(ours) != len(theirs) or not all(map(matches, ours, theirs)):
            found[group].append(f"{label}: R has {theirs}, psgen has {ours}")
    return found


def test_r_finds_the_same_keys_by_every_route(differences):
    assert differences["bank"] == []


def test_functions_mean_what_they_mean_in_r(differences):
    assert differences["functions"] == []


def test_every_function_is_compared():
    trees = map(parse_expression, re.split(r"; |\n", EXPRESSIONS.strip()))
    called = {node.function for tree in trees for node in walk(tree) if isinstance(node, Call)}
    assert set(FUNCTIONS) - called == set()

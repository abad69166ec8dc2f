"""Seeded random models, printed by psgen and by R. PSGEN_R_MODELS sets how many."""

import csv
import os
import random
import shutil
import subprocess
from fractions import Fraction

import pytest

from psgen.errors import InputError
from psgen.regression.model import fit
from psgen.regression.names import collation_key
from psgen.regression.printouts import anova_text, summary_text

pytestmark = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")

SCRIPT = """
options(useFancyQuotes = FALSE, warn = -1)
for (case in strsplit(readLines("cases.txt"), "\t")) {
  d <- read.csv(case[1], check.names = FALSE)
  m <- tryCatch(lm(as.formula(case[2]), d), error = function(e) NULL)
  if (is.null(m) || anyNA(coef(m)) || !length(coef(m))) cat("refused")
  else { print(summary(m)); print(anova(m)) }
  cat("@@")
}
"""
LONG = "a rather long name, to make the table wrap"
VARIABLES = [
    *["x", "z", "g", "h"] * 3,
    *["log(w)", "sqrt(w)", "I(x^2)", "I(1/w)", "I((z - 2) * x)", "I(z - mean(z))", "I(z > 0)"],
    *["factor(k)", f"`{LONG}`"],
]


def random_data(rng):
    n = rng.choice([4, 6, 9, 15, 40, 120])
    scale, spread = (Fraction(10) ** rng.choice([0, 0, 0, 1, 2, 4, 7, -1, -3, -6]) for _ in "yx")

    def numbers(centre=0):
        return [Fraction(round(rng.gauss(centre, 1) * 1e9), 10**9) for _ in range(n)]

    x, slope = numbers(2), rng.choice([0, 1, 3, 100])
    data = {
        "y": [(e + slope * a) * scale for a, e in zip(x, numbers(), strict=True)],
        "x": [a * spread for a in x],
        "z": numbers(),
        "w": [abs(a) + 1 for a in numbers(3)],
        "g": rng.choices(["low", "mid", "high"], k=n),
        "h": rng.choices(["u", "v"], k=n),
        "k": rng.choices([2, 10, Fraction(1, 2)], k=n),
        LONG: numbers(),
    }
    for _ in range(rng.choice([0, 0, 1, 3])):
        data[rng.choice("yxwg")][rng.randrange(n)] = None
    return data


def random_formula(rng):
    def terms(depth):
        if depth == 0 or rng.random() < 0.25:
            return rng.choice(VARIABLES)
        a, b = terms(depth - 1), terms(depth - 1)
        shapes = [f"{a} + {b}", f"{a} * {b}", f"({a}):({b})", f"({a} + {b} + z + h)^2"]
        shapes += [f"{a} * {b} - {a}", f"({a})/({b})"]
        return rng.choices(shapes, [6, 3, 3, 1, 1, 1])[0]

    right = rng.choices([terms(2), ".", ". - g", "1"], [20, 1, 1, 1])[0]
    shape = rng.choices(["{}", "0 + {}", "{} - 1", "-1 + {}"], [8, 1, 1, 1])[0]
    return f"{rng.choice(['y', 'y', 'y', 'log(abs(y))'])} ~ {shape.format(right)}"


def as_cell(value):
    return "NA" if value is None else value if isinstance(value, str) else float(value)


def without_call(printout):
    return printout.split("Residuals:\n", 1)[-1]


def test_random_models_print_as_in_r(tmp_path):
    cases = []
    for seed in range(int(os.environ.get("PSGEN_R_MODELS", 150))):
        rng = random.Random(seed)
        data, formula = random_data(rng), random_formula(rng)
        with open(tmp_path / f"{seed}.csv", "w", newline="") as file:
            rows = (map(as_cell, row) for row in zip(*data.values(), strict=True))
            csv.writer(file).writerows([data, *rows])
        cases.append((seed, data, formula))
    (tmp_path / "cases.txt").write_text("".join(f"{s}.csv\t{f}\n" for s, _, f in cases))
    (tmp_path / "fit.R").write_text(SCRIPT)
    printed = subprocess.check_output(["Rscript", "fit.R"], cwd=tmp_path, text=True).split("@@")

    differ, compared = {}, 0
    for (seed, data, formula), theirs in zip(cases, printed[:-1], strict=True):
        try:
            model = fit(data, formula)
        except InputError as error:
            # R fits these with a warning, or as something other than what was meant.
            stricter = "on both sides" in str(error) or "write I(" in str(error)
            ours = theirs if stricter else "refused"
        else:
            ours = summary_text(model) + anova_text(model)
            if model.df <= 5 and model.df and 0 in model.residuals:
                continue  # R prints its rounding error in place of the 0
            compared += 1
        if without_call(ours) != without_call(theirs):
            differ[seed, formula] = ours, theirs
    assert not differ
    assert compared > len(cases) / 2


def test_levels_are_ordered_as_in_an_english_locale(tmp_path):
    rng = random.Random(1)
    words = ["".join(rng.choices("aAbBéEeñnz019 _-.+<(", k=rng.randint(1, 4))) for _ in range(300)]
    (tmp_path / "words").write_text("\n".join(words) + "\n", encoding="utf-8")
    script = """if (capabilities("ICU") && l10n_info()$`UTF-8`) {
        icuSetCollate(locale = "en_US"); cat(order(readLines("words"))) }"""
    order = subprocess.check_output(["Rscript", "-e", script], cwd=tmp_path, text=True).split()
    if not order:
        pytest.skip("this R has no Unicode collation")
    assert sorted(words, key=collation_key) == [words[int(i) - 1] for i in order]

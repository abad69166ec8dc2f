"""NIST's certified fits and R's recorded ones."""

import json
from fractions import Fraction

import pytest

from psgen.api.fit import fit_file
from psgen.expressions.numbers import rational
from psgen.regression.printouts import anova_text, summary_text


def agree(ours, theirs, digits):
    return abs(rational(ours) - Fraction(theirs)) <= abs(Fraction(theirs)) / 10**digits


@pytest.fixture(scope="module")
def r_fits(shared):
    folder = shared / "reference"
    models = json.loads((folder / "r_oracle.json").read_text())["models"]
    return {name: (fit_file(folder / r["file"], r["formula"]), r) for name, r in models.items()}


def test_nist_to_14_digits(shared):
    folder = shared / "reference" / "nist"
    certified = json.loads((folder / "certified.json").read_text())
    assert len(certified) == 16
    for name, nist in certified.items():
        model = fit_file(folder / nist["file"], nist["formula"])
        assert (model.df_model, model.df) == (nist["df_model"], nist["df_residual"])
        pairs = [
            (model.sigma, nist["residual_sd"]),
            (model.r_squared, nist["r_squared"]),
            (model.anova[-1].ss, nist["ss_residual"]),
            (sum(row.ss for row in model.anova[:-1]), nist["ss_model"]),
        ]
        if Fraction(nist["ss_residual"]):
            pairs.append((model.f, nist["f"]))
        if nist["terms"]:
            assert [row.name for row in model.coefficients] == nist["terms"]
            for row, b, se in zip(model.coefficients, nist["estimates"], nist["se"], strict=True):
                pairs += [(row.estimate, b), (row.se, se)]
        assert [pair for pair in pairs if not agree(*pair, 14)] == [], name


def test_r_to_9_digits(r_fits):
    for name, (model, r) in r_fits.items():
        assert [row.name for row in model.coefficients] == r["terms"]
        keys = ("sigma", "r_squared", "adj_r_squared", "f", "f_p")
        pairs = [(getattr(model, key), r[key]) for key in keys]
        for i, row in enumerate(model.coefficients):
            pairs += [(row.estimate, r["estimates"][i]), (row.se, r["se"][i])]
            pairs += [(row.t, r["t"][i]), (row.p, r["p"][i])]
        for row, theirs in zip(model.anova, r["anova"], strict=True):
            assert (row.term, row.df) == (theirs["term"], theirs["df"])
            pairs += [(getattr(row, k), theirs[k]) for k in ("ss", "ms", "f", "p") if theirs[k]]
        assert [pair for pair in pairs if not agree(*pair, 9)] == [], name


def test_r_printouts_line_for_line(shared, r_fits):
    files = sorted((shared / "reference" / "r_output").glob("*.txt"))
    assert [file.stem for file in files] == sorted(r_fits)
    for file in files:
        model, _ = r_fits[file.stem]
        assert summary_text(model) + anova_text(model) == file.read_text()

import argparse
import json
from fractions import Fraction

import pytest

from psgen.api.fit import fit_figure, fit_file
from psgen.cli import fit as command
from psgen.errors import InputError
from psgen.resources import BANK

CATS = BANK / "data" / "cats.csv"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        parser = argparse.ArgumentParser()
        command.configure(parser)
        assert command.run(parser.parse_args(map(str, arguments))) == 0
        return capsys.readouterr()

    return run


def test_the_manual_shows_what_is_printed(run):
    manual = (BANK.parent / "docs" / "fit.md").read_text(encoding="utf-8")
    assert run(CATS, "Hwt ~ Bwt").out.split() == manual.split("```")[3].split()[1:]


def test_json_is_exact(run):
    result = json.loads(run(BANK / "data" / "galton.csv", "child ~ parent", "--json").out)
    slope = result["coefficients"][1]
    assert "/" in slope["estimate"]
    assert float(Fraction(slope["estimate"])) == pytest.approx(0.6462906)
    assert (slope["name"], slope["se"][:9], result["df"]) == ("parent", "0.0411358", "926")


def test_a_perfect_fit_is_pointed_out(run, tmp_path):
    (path := tmp_path / "line.csv").write_text("x,y\n1,3\n2,5\n3,7\n4,\n")
    printed = run(path, "y ~ x", "--json")
    result = json.loads(printed.out)
    assert (result["f"], result["sigma"], result["dropped"]) == (None, "0", "1")
    assert "perfect" in printed.err


def test_the_plot_shows_the_line(run, tmp_path):
    run(CATS, "Hwt ~ Bwt", "--plot", tmp_path / "cats.svg")
    assert ">Bwt</text>" in (tmp_path / "cats.svg").read_text(encoding="utf-8")
    scatter, _ = fit_figure(fit_file(CATS, "Hwt ~ Bwt")).panels
    assert scatter.line == pytest.approx((-0.3566624, 4.0340627))
    assert fit_figure(fit_file(CATS, "Hwt ~ 0 + Bwt")).panels[0].line[0] == 0
    kinds = [panel.kind for panel in fit_figure(fit_file(CATS, "Hwt ~ Bwt + Sex")).panels]
    assert kinds == ["residuals", "histogram"]


@pytest.mark.parametrize(("formula", "message"), [("y ~ x", "line 3.*2o"), ("y ~ w", "no column")])
def test_a_message_names_the_file_once(tmp_path, formula, message):
    (path := tmp_path / "slip.csv").write_text("x,y\n1,3\n2o,5\n3,8\n4,9\n")
    with pytest.raises(InputError, match=message) as caught:
        fit_file(path, formula)
    assert str(caught.value).count("slip.csv") == 1


def test_letter_case_matters_only_where_it_tells_columns_apart(tmp_path):
    assert [row.term for row in fit_file(CATS, "HWT ~ . - sex").anova] == ["Bwt", "Residuals"]
    with pytest.raises(InputError, match="no column `hwt`"):
        fit_file(CATS, "Hwt ~ hwt")
    (path := tmp_path / "two.csv").write_text("y,ab,AB\n1,3,1\n2,5,1\n3,8,2\n")
    with pytest.raises(InputError, match="no column `Ab`"):
        fit_file(path, "y ~ Ab")


def test_an_empty_column_is_named(tmp_path):
    (path := tmp_path / "gap.csv").write_text("x,z,y\n1,,3\n2,,5\n")
    with pytest.raises(InputError, match="no values under z"):
        fit_file(path, "y ~ x + z")

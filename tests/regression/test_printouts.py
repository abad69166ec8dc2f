from fractions import Fraction

import pytest

from psgen.api.fit import fit_file
from psgen.errors import InputError
from psgen.regression.model import fit
from psgen.regression.printouts import anova_text, anova_values, summary_text, summary_values
from psgen.resources import BANK


@pytest.fixture(scope="module")
def cats():
    return fit_file(BANK / "data" / "cats.csv", "Hwt ~ Bwt")


def test_gaps_take_their_labels(cats):
    text = summary_text(cats, {"estimate[2]": "(a)", "df": "(b)", "f": "(c)"})
    assert "(Intercept)  -0.3567     0.6923  -0.515    0.607    \n" in text
    assert "Bwt              (a)     0.2503  16.119   <2e-16 ***\n" in text
    assert "F-statistic: (c) on 1 and (b) DF" in text
    assert "142" not in text


def test_a_hidden_p_value_shows_no_stars(cats):
    assert "*" not in summary_text(cats, ["p[2]"])
    assert anova_text(cats, ["p[1]", "ms[2]"]).splitlines()[-2:] == [
        "Bwt         1 548.09  548.09  259.83      ?",
        "Residuals 142 299.53       ?               ",
    ]


def test_values_are_as_printed(cats):
    shown = summary_values(cats)
    assert (shown["estimate[2]"], shown["sigma"]) == (Fraction("4.0341"), Fraction("1.452"))
    assert "p[2]" not in shown
    assert anova_values(cats)["ms[2]"] == Fraction("2.11")


def test_an_unknown_cell_is_refused(cats):
    with pytest.raises(InputError, match="Did you mean `r_squared`"):
        summary_text(cats, ["rsquared"])


def test_a_perfect_fit_prints_no_test():
    model = fit({"x": [1, 2, 3], "y": [3, 5, 7]}, "y ~ x")
    assert "x                  2          0     NaN      NaN\n" in summary_text(model)
    assert "x          1      8       8     NaN    NaN\n" in anova_text(model)

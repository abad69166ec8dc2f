import json
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest

from psgen.errors import Undefined
from psgen.expressions import distributions
from psgen.expressions.distributions import pchisq, pf, pnorm, pt, qchisq, qf, qnorm, qt
from psgen.expressions.numbers import Surd

mp = mpmath.MPContext()
mp.dps = 70


def agree(ours, theirs, digits=30):
    return mp.almosteq(mp.mpf(str(ours)), mp.mpf(str(theirs)), mp.mpf(10) ** -digits, 0)


@pytest.mark.parametrize("name", ["pt", "qt", "pf", "qf", "qnorm", "qchisq"])
def test_agrees_with_r(shared, name):
    function = getattr(distributions, name)
    for row in json.loads((shared / "reference/quantiles.json").read_text())[name]:
        lower, upper = row.pop("value"), row.pop("upper", None)
        arguments = {label: Fraction(value) for label, value in row.items()}
        assert float(function(**arguments)) == pytest.approx(lower, rel=1e-9, abs=1e-305), row
        if upper is not None:
            ours = function(**arguments, lower_tail=False)
            assert float(ours) == pytest.approx(upper, rel=1e-9, abs=1e-305), row


@pytest.mark.parametrize("df", ["1", "2", "3", "7.5", "8", "29", "199", "200", "201"])
@pytest.mark.parametrize("q", ["1e-9", "0.3", "2.306", "9", "40", "1e9", "1e70"])
def test_t_has_thirty_digits(q, df):
    n = mp.mpf(df)
    tail = mp.betainc(n / 2, 0.5, 0, n / (n + mp.mpf(q) ** 2), regularized=True) / 2
    if tail > mp.mpf("1e-9000"):
        assert agree(pt(Fraction(q), Fraction(df), lower_tail=False), tail)
        assert agree(pt(-Fraction(q), Fraction(df)), tail)
    assert agree(pt(Fraction(q), Fraction(df)), 1 - tail)


@pytest.mark.parametrize("q", ["0.001", "1", "4.5", "22", "37"])
def test_the_others_have_thirty_digits(q):
    x, exact = mp.mpf(q), Fraction(q)
    assert agree(pnorm(3 - 2 * exact, 3, 2), mp.ncdf(-x))
    assert agree(pchisq(exact, 3, lower_tail=False), mp.gammainc(1.5, x / 2, regularized=True))
    assert agree(pf(exact, 3, 8), mp.betainc(1.5, 4, 0, 3 * x / (3 * x + 8), regularized=True))


@pytest.mark.parametrize("lower_tail", [True, False])
@pytest.mark.parametrize("p", ["1e-300", "0.025", "0.5"])
@pytest.mark.parametrize("df", [1, 8, 10**6])
def test_quantiles_invert_probabilities(p, df, lower_tail):
    pairs = [(pt, qt, [df]), (pf, qf, [df, df]), (pchisq, qchisq, [df]), (pnorm, qnorm, [])]
    for probability, quantile, degrees in pairs:
        x = quantile(Fraction(p), *degrees, lower_tail=lower_tail)
        assert agree(probability(x, *degrees, lower_tail=lower_tail), p)


def test_edges():
    assert pt(0, 5) == pt(0, 500) == pnorm(0) == Decimal("0.5")
    assert agree(pt(Surd(3), 1), mp.mpf(5) / 6)  # atan √3 = π/3
    assert pf(-1, 2, 3) == qf(0, 2, 3) == pnorm(-(10**100)) == 0


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (qt, (1, 5)),
        (qt, (0, 5)),
        (qt, (2, 5)),
        (pt, (1, 0)),
        (pnorm, (1, 0, 0)),
        (pf, (1, 1, 10**9)),
    ],
)
def test_outside_the_domain(function, arguments):
    with pytest.raises(Undefined):
        function(*arguments)

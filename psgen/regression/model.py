"""A fitted linear model, with what R's `summary()` and `anova()` report of it."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from psgen.expressions.distributions import pf
from psgen.expressions.numbers import Number, negate, real, simplest, sqrt
from psgen.regression.columns import Column
from psgen.regression.design import INTERCEPT, model_matrix
from psgen.regression.formula import ModelFormula, read_formula
from psgen.regression.frame import Data, Frame, model_frame
from psgen.regression.least_squares import least_squares


@dataclass(frozen=True)
class FTest:
    """Its p-value waits until it is wanted, since it costs more than a small fit."""

    f: Number | None = None
    df: tuple[int, int] = (0, 0)

    @cached_property
    def p(self) -> Number | None:
        return None if self.f is None else pf(self.f, *self.df, lower_tail=False)


@dataclass(frozen=True, slots=True)
class Coefficient:
    name: str
    estimate: Number
    se: Number | None
    test: FTest  # of t²

    @property
    def t(self) -> Number | None:
        if self.test.f is None:
            return None
        return sqrt(self.test.f) if real(self.estimate) >= 0 else negate(sqrt(self.test.f))

    @property
    def p(self) -> Number | None:
        return self.test.p


@dataclass(frozen=True, slots=True)
class AnovaRow:
    term: str
    df: int
    ss: Number
    ms: Number | None
    test: FTest = FTest()

    @property
    def f(self) -> Number | None:
        return self.test.f

    @property
    def p(self) -> Number | None:
        return self.test.p


@dataclass(frozen=True)
class Fit:
    """A statistic is None where it has no value: a perfect fit has no t, F or p, and one with no
    residual degrees of freedom has no sigma or standard errors either."""

    formula: ModelFormula
    coefficients: tuple[Coefficient, ...]
    sigma: Number | None
    df: int  # of the residuals
    df_model: int
    r_squared: Number | None  # uncentred where there is no intercept, as in R
    adj_r_squared: Number | None
    test: FTest  # of the whole model
    anova: tuple[AnovaRow, ...]  # each term given those before it, then "Residuals"
    frame: Frame = field(repr=False)  # the rows used, and how many were dropped
    residual_column: Column = field(repr=False)

    @property
    def f(self) -> Number | None:
        return self.test.f

    @property
    def f_p(self) -> Number | None:
        return self.test.p

    @cached_property
    def residuals(self) -> tuple[Number, ...]:
        return self.residual_column.numbers()

    @cached_property
    def fitted(self) -> tuple[Number, ...]:
        return self.fitted_column.numbers()

    @property
    def fitted_column(self) -> Column:
        y, e = self.frame.response, self.residual_column
        up = e.denominator // y.denominator
        units = [a * up - b for a, b in zip(y.units, e.units, strict=True)]
        return Column(units, e.denominator, e.exact)


def fit(columns: Data, formula: str) -> Fit:
    """Least squares, as R's `lm(formula, columns)`. `None` is a missing value.

    Results are rationals and surds, or 40-digit decimals if any column is irrational.
    """
    model = read_formula(formula, columns)
    frame = model_frame(columns, model)
    matrix = model_matrix(model, frame)
    solution = least_squares(matrix, frame.response)
    df, df_model = len(frame.rows) - len(matrix), len(matrix) - model.intercept
    total, rss = solution.rss[model.intercept], solution.rss[-1]
    variance = rss / df if df else None

    def number(x: Fraction) -> Number:
        return simplest(x) if solution.residuals.exact else real(x)

    def f_test(ss: Fraction, df_ss: int) -> FTest:
        return FTest(number(ss / df_ss / variance), (df_ss, df)) if variance and df_ss else FTest()

    coefficients = []
    for x, b, unscaled in zip(matrix, solution.estimates, solution.unscaled_variances, strict=True):
        se = None if variance is None else sqrt(number(unscaled * variance))
        coefficients.append(Coefficient(x.name, number(b), se, f_test(b * b / unscaled, 1)))

    anova, before = [], 0
    for term, group in groupby(regressor.term for regressor in matrix):
        size = len(list(group))
        ss = solution.rss[before] - solution.rss[before + size]
        if term != INTERCEPT:
            anova.append(AnovaRow(term, size, number(ss), number(ss / size), f_test(ss, size)))
        before += size
    mean_square = None if variance is None else number(variance)
    return Fit(
        formula=model,
        coefficients=tuple(coefficients),
        sigma=None if mean_square is None else sqrt(mean_square),
        df=df,
        df_model=df_model,
        r_squared=number(1 - rss / total) if total else None,
        adj_r_squared=number(1 - rss / total * (df + df_model) / df) if total and df else None,
        test=f_test(total - rss, df_model),
        anova=(*anova, AnovaRow("Residuals", df, number(rss), mean_square)),
        frame=frame,
        residual_column=solution.residuals,
    )

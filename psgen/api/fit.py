"""Least squares on a data file, and the fit as JSON or as a figure."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from psgen.errors import InputError
from psgen.expressions.display import stored
from psgen.expressions.numbers import REALS, Number, bits, real
from psgen.expressions.tree import names_in
from psgen.files.columns import data_columns
from psgen.files.tables import read_table
from psgen.problems.content import Figure, Plot
from psgen.regression.columns import Column
from psgen.regression.formula import parse_formula
from psgen.regression.model import Fit, fit
from psgen.regression.names import deparse

MAX_EXACT_BITS = 14_000  # Python will not write or read a whole number of over 4,300 digits


def fit_file(path: Path | str, formula: str) -> Fit:
    """Fit an R formula such as `Hwt ~ Bwt` to the table in a CSV, TSV or .xlsx file."""
    table = read_table(path)
    try:
        header = _spelled_as(names_in(parse_formula(formula)), table.header)
        return fit(data_columns(replace(table, header=header)), formula)
    except InputError as error:
        if str(error).startswith((f"{table.name}:", f"{table.name},")):
            raise
        raise InputError(f"{table.name}: {error}") from error


def fit_json(model: Fit) -> dict[str, Any]:
    """Values are strings, as in the key file, or None where a statistic has no value."""

    def values(record: object, *names: str) -> dict[str, str | None]:
        return {name: _written(getattr(record, name)) for name in names}

    return {
        "coefficients": [
            {"name": row.name, **values(row, "estimate", "se", "t", "p")}
            for row in model.coefficients
        ],
        **values(model, "sigma", "df", "r_squared", "adj_r_squared", "f", "df_model", "f_p"),
        "n": _written(len(model.frame.rows)),
        "dropped": _written(model.frame.dropped),
        "anova": [
            {"term": row.term, **values(row, "df", "ss", "ms", "f", "p")} for row in model.anova
        ],
    }


def fit_figure(model: Fit) -> Figure:
    """Residuals against fitted values, beside the line through the data or, where the model is
    not one line, a histogram of the residuals."""
    residuals, fitted = _floats(model.residual_column), _floats(model.fitted_column)
    against_fitted = Plot("residuals", fitted, residuals, x_label="Fitted", y_label="Residual")
    match list(model.frame.predictors.items()):
        case [(variable, Column() as x)]:
            estimates = [float(real(row.estimate)) for row in model.coefficients]
            intercept, slope = estimates[0] if model.formula.intercept else 0, estimates[-1]
            scatter = Plot(
                "scatter",
                _floats(x),
                _floats(model.frame.response),
                line=(intercept, slope),
                x_label=deparse(variable).replace("`", ""),
                y_label=deparse(model.formula.response).replace("`", ""),
            )
            return Figure((scatter, against_fitted))
    return Figure((against_fitted, Plot("histogram", residuals, x_label="Residual")))


def _spelled_as(names: Sequence[str], header: Sequence[str]) -> tuple[str, ...]:
    """The header in the formula's letter case, where a name can mean only one column."""
    spelled = list(header)
    for name in names:
        alike = [i for i, column in enumerate(header) if column.casefold() == name.casefold()]
        if len(alike) == 1 and spelled[alike[0]] not in names:
            spelled[alike[0]] = name
    return tuple(spelled)


def _written(x: Number | None) -> str | None:
    if x is None:
        return None
    return stored(real(x) if isinstance(x, Fraction) and bits(x) > MAX_EXACT_BITS else x)


def _floats(column: Column) -> tuple[float, ...]:
    return tuple(float(REALS.divide(unit, column.denominator)) for unit in column.units)

"""Every function that a problem file may call: the language's own, and those made for problems."""

from functools import partial

from psgen.expressions.display import decimal_places
from psgen.expressions.functions import FUNCTIONS, Functions
from psgen.expressions.values import Value, elements
from psgen.problems import data_files, exhibits, models, random_values, tidy_data
from psgen.problems.line_data import line_data
from psgen.problems.metering import metered_functions
from psgen.problems.system_data import system_data

RANDOM: Functions = {
    "sample": random_values.sample,
    "runif": random_values.runif,
    "rnorm": random_values.rnorm,
    "difficulty": random_values.difficulty,
    "line_data": line_data,
    "group_data": tidy_data.group_data,
    "tidy_number": tidy_data.tidy_number,
    "tidy_solution": tidy_data.tidy_solution,
    "system_data": system_data,
    "normal_scores": random_values.normal_scores,
}


def _is_tidy(values: Value, difficulty: str) -> bool:
    """Whole at `integer`, within two places at `decimal`, and anything at `fraction`."""
    most = {"integer": 0, "decimal": 2, "fraction": None}[difficulty]
    return most is None or all(decimal_places(v, most) is not None for v in elements(values))


_UNMETERED: Functions = {
    **FUNCTIONS,
    **RANDOM,
    "nth": lambda k, *options: options[k - 1],
    "is_tidy": _is_tidy,
    "fixed": exhibits.to_places,
    "table": exhibits.table,
    "columns": exhibits.columns,
    "equations": exhibits.equations,
    "plot": partial(exhibits.plot, "scatter"),
    "residual_plot": partial(exhibits.plot, "residuals"),
    "boxplot": partial(exhibits.plot, "box"),
    "hist": partial(exhibits.plot, "histogram"),
    "density_plot": partial(exhibits.plot, "density"),
    "panels": exhibits.panels,
    "read.csv": data_files.read_csv,
    "dataset": data_files.dataset,
    "lm": models.lm,
    "coef": models.coef,
    "resid": lambda model: model.fit.residuals,
    "fitted": lambda model: model.fit.fitted,
    "df.residual": lambda model: model.fit.df,
    "summary": models.summary,
    "anova": models.anova,
    "printed": models.printed,
    "with_gaps": models.Printout.markdown,
}
LIBRARY = metered_functions(_UNMETERED)

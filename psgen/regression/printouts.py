"""A fit as R prints its `summary()` and `anova()`, with gaps for problems.

Each number is a cell with a name; rows count from 1.

    summary   residuals[i], estimate[i], se[i], t[i], p[i], sigma, df,
              r_squared, adj_r_squared, f, df_model, f_p
    anova     df[i], ss[i], ms[i], f[i], p[i]; the last row is the residuals'

`hide` maps cells to the labels printed in their place, `{"estimate[2]": "(a)", "f": "(b)"}`,
or lists cells to print as "?". Hiding a cell changes no other cell's digits.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from psgen.errors import InputError, suggest
from psgen.expressions.numbers import Rational, magnitude, rational, simplest
from psgen.expressions.tree import Name
from psgen.regression import formats
from psgen.regression.formats import Numbers, common, general, p_values, rounded, zap_small
from psgen.regression.model import Fit
from psgen.regression.names import deparse

type Hidden = Mapping[str, str] | Iterable[str]
type Cells = dict[str, str]

_STARS = {"***": "0.001", "**": "0.01", "*": "0.05", ".": "0.1"}
_LEGEND = "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"
_FEW_DF = 5  # up to here R lists the residuals, and beyond it their quartiles


def summary_text(fit: Fit, hide: Hidden = (), data_name: str = "d") -> str:
    cells, hidden = _hiding(_summary_cells(fit), hide)
    call = f"lm(formula = {fit.formula.text}, data = {deparse(Name(data_name))})"
    lines = ["", "Call:", call, "", "Residuals:"]
    if fit.df:
        few = fit.df <= _FEW_DF
        names = list(map(str, fit.frame.rows)) if few else ["Min", "1Q", "Median", "3Q", "Max"]
        lines += formats.named_vector(names, _column(cells, "residuals", len(names)))
    else:
        lines += [f"ALL {len(fit.frame.rows)} residuals are 0: no residual degrees of freedom!"]
    headings = {"estimate": "Estimate", "se": "Std. Error", "t": "t value", "p": "Pr(>|t|)"}
    names = [row.name for row in fit.coefficients]
    lines += ["", "Coefficients:"]
    lines += _starred_table(names, headings, cells, [row.p for row in fit.coefficients], hidden)
    lines += ["", "Residual standard error: {sigma} on {df} degrees of freedom".format(**cells)]
    if dropped := fit.frame.dropped:
        lines += [f"  ({dropped} observation{'s' * (dropped > 1)} deleted due to missingness)"]
    if fit.df_model:
        lines += [
            "Multiple R-squared:  {r_squared},\tAdjusted R-squared:  {adj_r_squared} \n"
            "F-statistic: {f} on {df_model} and {df} DF,  p-value: {f_p}".format(**cells)
        ]
    return "\n".join(lines) + "\n\n"


def anova_text(fit: Fit, hide: Hidden = ()) -> str:
    cells, hidden = _hiding(_anova_cells(fit), hide)
    response = fit.formula.response
    name = response.name if isinstance(response, Name) else deparse(response)
    headings = {"df": "Df", "ss": "Sum Sq", "ms": "Mean Sq", "f": "F value", "p": "Pr(>F)"}
    terms = [row.term for row in fit.anova]
    table = _starred_table(terms, headings, cells, [row.p for row in fit.anova], hidden)
    return "\n".join(["Analysis of Variance Table", "", f"Response: {name}", *table]) + "\n"


def summary_values(fit: Fit) -> dict[str, Rational]:
    """Each cell's number as printed. A cell that shows none, such as `<2e-16`, is left out."""
    return _values(_summary_cells(fit))


def anova_values(fit: Fit) -> dict[str, Rational]:
    """As `summary_values`, for the analysis of variance."""
    return _values(_anova_cells(fit))


def _summary_cells(fit: Fit) -> Cells:
    rows = fit.coefficients
    few = fit.df <= _FEW_DF
    residuals = fit.residuals if few else zap_small(fit.residual_column.quartiles(), 5)
    together = [*(row.estimate for row in rows), *(row.se for row in rows)]
    smallest = min((magnitude(x) for x in together if x), default=0)
    texts = common(rounded(together, max(1, 3 - smallest)), 4)
    cells = _numbered(
        residuals=common(residuals, 4) if fit.df else [],
        estimate=texts[: len(rows)],
        se=texts[len(rows) :],
        t=common(rounded([row.t for row in rows], 3), 4),
        p=[text.replace("NA", "NaN") for text in p_values([row.p for row in rows], 3)],
    )
    sigma = rounded([fit.sigma], 3 - magnitude(fit.sigma or 0))
    cells.update(sigma=common(sigma, 7)[0], df=str(fit.df))
    if fit.df_model:
        cells.update(
            r_squared=general(fit.r_squared, 4),
            adj_r_squared=general(fit.adj_r_squared, 4),
            f=general(fit.f, 4),
            df_model=str(fit.df_model),
            f_p=p_values([fit.f_p], 4)[0],
        )
    return cells


def _anova_cells(fit: Fit) -> Cells:
    rows, terms = fit.anova, fit.anova[:-1]
    return _numbered(
        df=[str(row.df) for row in rows],
        ss=common(zap_small([row.ss for row in rows], 5), 5),
        ms=common(zap_small([row.ms for row in rows], 5), 5),
        f=common(rounded([row.f for row in terms], 4), 5),
        p=[text.replace("NA", "NaN") for text in p_values([row.p for row in terms], 4)],
    )


def _numbered(**columns: Sequence[str]) -> Cells:
    return {f"{key}[{i}]": text for key in columns for i, text in enumerate(columns[key], 1)}


def _column(cells: Cells, key: str, length: int) -> list[str]:
    return [cells.get(f"{key}[{i + 1}]", "") for i in range(length)]


def _values(cells: Cells) -> dict[str, Rational]:
    numeric = (name for name, text in cells.items() if "<" not in text and "N" not in text)
    return {name: simplest(Fraction(cells[name])) for name in numeric}


def _hiding(cells: Cells, hide: Hidden) -> tuple[Cells, set[str]]:
    labels = hide if isinstance(hide, Mapping) else dict.fromkeys(hide, "?")
    for name in labels:
        if name not in cells:
            raise InputError(f"The printout has no cell `{name}`. {suggest(name, cells)}")
    return {**cells, **labels}, set(labels)


def _starred_table(
    names: Sequence[str], headings: Mapping[str, str], cells: Cells, p: Numbers, hidden: set[str]
) -> list[str]:
    """A hidden p-value has no stars, and no say in whether their legend appears."""
    columns = [[heading, *_column(cells, key, len(names))] for key, heading in headings.items()]
    stars = [
        next((mark for mark, level in _STARS.items() if rational(value) <= Fraction(level)), "")
        if value is not None and f"p[{i}]" not in hidden
        else ""
        for i, value in enumerate(p, 1)
    ]
    if not any(stars):
        return formats.table(names, columns)
    columns.append(["", *(mark.ljust(max(map(len, stars))) for mark in stars)])
    return [*formats.table(names, columns), "---", _LEGEND]

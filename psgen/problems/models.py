"""R's `lm()` and its printouts. `psgen.regression` is imported only by problems that fit one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING

from psgen.errors import InputError, Undefined, suggest
from psgen.expressions.author import BadSyntax
from psgen.expressions.budget import spend
from psgen.expressions.frames import as_frame
from psgen.expressions.matrices import from_rows
from psgen.expressions.tree import Call, Name, Tree
from psgen.expressions.values import Value, vector

if TYPE_CHECKING:
    from psgen.regression.model import Fit


@dataclass(frozen=True, eq=False)
class Model:
    fit: Fit
    data_name: str


class Printout(dict[str, Value]):
    """What `summary()` or `anova()` gives: a list of unrounded values, shown as R prints it."""

    def __init__(
        self,
        fields: Mapping[str, Value],
        text: Callable[[Mapping[str, str]], str],
        cells: Callable[[], Mapping[str, Value]],
    ) -> None:
        super().__init__(fields)
        self._text, self.cells = text, cache(cells)

    def markdown(self, **gaps: str) -> str:
        """`with_gaps(summary(model), "t[2]" = "(a)")` prints a label in place of a cell."""
        spend(1000)
        try:
            lines = self._text(gaps).strip("\n").expandtabs().splitlines()
        except InputError as error:
            raise Undefined(_as_cause(error)) from error
        return "\n".join(["\n\n~~~", *(line.rstrip() for line in lines), "~~~\n\n"])


def spelled_out(tree: Call) -> tuple[str, Tree, str]:
    """Of `lm(y ~ x, d)`: the formula as text, which names only columns; the data; and its name."""
    from psgen.regression.names import deparse

    match tree.labelled():
        case [("" | "formula", Call("~", (response, terms))), ("" | "data", data)]:
            name = data.name if isinstance(data, Name) else "d"
            return f"{deparse(response)} ~ {deparse(terms)}", data, name
    raise BadSyntax("a model reads `lm(y ~ x, data = d)`, where `d` holds the columns")


def lm(formula: str, data: Value, data_name: str) -> Model:
    from psgen.regression.model import fit

    frame = as_frame(data)
    # Only these are read, so that a fault in another column stops nothing.
    used = [name for name in frame.names if "." in formula or name.lower() in formula.lower()]
    spend(len(frame.rows) * len(formula))
    try:
        return Model(fit({name: frame.cells(name) for name in used}, formula), data_name)
    except InputError as error:
        raise Undefined(_as_cause(error)) from error


def coef(model: Model | Printout) -> Value:
    """The estimates or, of a summary, the table of estimates, standard errors, t and p."""
    if isinstance(model, Printout):
        return model["coefficients"]
    return vector(tuple(row.estimate for row in model.fit.coefficients))


def summary(model: Model) -> Printout:
    from psgen.regression.printouts import summary_text, summary_values

    fit = model.fit
    fields = {
        "coefficients": from_rows((c.estimate, c.se, c.t, c.p) for c in fit.coefficients),
        "sigma": fit.sigma,
        "r.squared": fit.r_squared,
        "adj.r.squared": fit.adj_r_squared,
        "fstatistic": (fit.f, fit.df_model, fit.df),
    }
    text = partial(summary_text, fit, data_name=model.data_name)
    return Printout(fields, text, partial(summary_values, fit))


def anova(model: Model) -> Printout:
    from psgen.regression.printouts import anova_text, anova_values

    fit = model.fit
    headings = {"Df": "df", "Sum Sq": "ss", "Mean Sq": "ms", "F value": "f", "Pr(>F)": "p"}
    fields = {h: tuple(getattr(row, key) for row in fit.anova) for h, key in headings.items()}
    return Printout(fields, partial(anova_text, fit), partial(anova_values, fit))


def printed(printout: Printout, cell: str) -> Value:
    """A cell's number as the student reads it, with R's rounding."""
    if cell not in (cells := printout.cells()):
        raise Undefined(f"the printout shows no number at `{cell}`. {suggest(cell, cells)}")
    return cells[cell]


def _as_cause(error: InputError) -> str:
    message = str(error).rstrip(".")
    return message[0].lower() + message[1:] if message.startswith("The") else message

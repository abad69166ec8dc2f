"""Functions whose value is something to show: a table, a system of equations or a plot."""

from psgen.errors import Undefined
from psgen.expressions.display import fixed
from psgen.expressions.functions import MAX_PLACES
from psgen.expressions.numbers import real
from psgen.expressions.numerals import Numerals
from psgen.expressions.precision import DEFAULT_PLACES
from psgen.expressions.values import Matrix, Value, broadcast, elements, is_number
from psgen.expressions.vectors import as_text, numbers_in, whole
from psgen.problems.content import Figure, Plot, PlotKind
from psgen.solver.system import System

MAX_PANELS = 6


def table(**rows: Value) -> str:
    """A row for each argument, headed by its name: `table("$x_i$" = x, "$y_i$" = y)`."""
    if len({len(elements(row)) for row in rows.values()}) != 1:
        raise Undefined("the table's rows differ in length")
    return _markdown([[label, *_cells(row)] for label, row in rows.items()])


def columns(**named: Value) -> str:
    """As `table`, with a column for each argument."""
    lines = zip(*([label, *_cells(column)] for label, column in named.items()), strict=True)
    return _markdown([list(line) for line in lines])


def equations(a: Matrix, b: Value, *unknowns: str) -> str:
    """The system ax = b in TeX, numbered; the unknowns are TeX too."""
    if len(unknowns) != len(a.columns):
        raise Undefined("`equations` needs a symbol for each unknown")
    system = System.of(a, b, unknowns)
    return system.numbered(system.rows)


def to_places(x: Value, places: Value) -> Value:
    """Text that keeps trailing zeros, such as "0.50"."""
    return broadcast(lambda each: fixed(each, min(whole(places), MAX_PLACES)), x)


def plot(
    kind: PlotKind,
    x: Value,
    y: Value = (),
    *,
    line: Value = None,
    breaks: Value = (),
    xlab: str = "",
    ylab: str = "",
    main: str = "",
) -> Figure:
    if kind in ("scatter", "residuals") and len(elements(x)) != len(elements(y)):
        raise Undefined("the plot's x and y differ in length")
    intercept, slope = _floats(line) if line is not None else (0, 0)
    drawn = None if line is None else (intercept, slope)
    labels = map(as_text, (xlab, ylab, main))
    return Figure((Plot(kind, _floats(x), _floats(y), drawn, _floats(breaks), *labels),))


def panels(*figures: Figure, alt: str = "") -> Figure:
    together = tuple(panel for figure in figures for panel in figure.panels)
    if not 0 < len(together) <= MAX_PANELS:
        raise Undefined(f"a figure has 1 to {MAX_PANELS} panels")
    return Figure(together, as_text(alt))


def _floats(values: Value) -> tuple[float, ...]:
    return tuple(float(real(value)) for value in numbers_in(values))


def _cells(values: Value) -> list[str]:
    numerals = Numerals.for_values(filter(is_number, elements(values)), DEFAULT_PLACES)
    return [f"${numerals(v)}$" if is_number(v) else as_text(v) for v in elements(values)]


def _markdown(rows: list[list[str]]) -> str:
    header, *body = ("| " + " | ".join(c.replace("|", r"\|") for c in row) + " |" for row in rows)
    return "\n".join(["\n", header, "|:--|" + "--:|" * (len(rows[0]) - 1), *body, "\n"])

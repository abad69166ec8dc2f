"""R's data frames: named columns of equal length, in which `None` is a missing value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from psgen.errors import Undefined, suggest
from psgen.expressions.budget import spend
from psgen.expressions.values import Value, elements, vector


@dataclass(frozen=True, eq=False)
class DataFrame:
    """Some rows and columns of a source. A column is read only when it is used."""

    source: Mapping[str, Sequence[Value]]
    names: tuple[str, ...]
    rows: Sequence[int]  # from 0

    def check_has(self, name: str) -> None:
        if name not in self.names:
            raise Undefined(f"the data has no column `{name}`. {suggest(name, self.names)}")

    def cells(self, name: str) -> tuple[Value, ...]:
        self.check_has(name)
        spend(len(self.rows) + len(self.names))
        column = self.source[name]
        return tuple(column[row] for row in self.rows)

    def column(self, name: str) -> Value:
        if None in (cells := self.cells(name)):
            raise Undefined(f"`{name}` has missing values; drop their rows with `na.omit()`")
        return vector(cells)


def data_frame(**columns: Value) -> DataFrame:
    source = {name: elements(column) for name, column in columns.items()}
    if len(lengths := set(map(len, source.values()))) != 1:
        raise Undefined("`data.frame` needs named columns, all of one length")
    return DataFrame(source, tuple(source), range(lengths.pop()))


def as_frame(data: Value) -> DataFrame:
    """A data frame, or a list of columns as one."""
    return data if isinstance(data, DataFrame) else data_frame(**data)


def complete_rows(data: DataFrame) -> DataFrame:
    rows = zip(data.rows, *map(data.cells, data.names), strict=True)
    return DataFrame(data.source, data.names, [row for row, *cells in rows if None not in cells])

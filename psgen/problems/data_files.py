"""Data that comes from a file of the bank, and data that goes to a student as a file."""

from functools import lru_cache

from psgen.expressions.frames import DataFrame, as_frame
from psgen.expressions.values import Value
from psgen.expressions.vectors import as_text
from psgen.problems.content import Dataset


@lru_cache(maxsize=16)
def read_csv(label: str, text: str) -> DataFrame:
    """The table in a file's text, which was fetched when the problem was parsed."""
    from psgen.files.columns import data_columns
    from psgen.files.tables import read_table

    table = read_table((label, text.encode()))
    columns = data_columns(table)
    return DataFrame(columns, tuple(columns), range(len(table.rows)))


def dataset(data: Value, file: str = "data.csv") -> Dataset:
    """Printed on the sheet, and handed out as a CSV file."""
    frame = as_frame(data)
    rows = zip(*map(frame.cells, frame.names), strict=True)
    cells = (tuple("NA" if cell is None else as_text(cell) for cell in row) for row in rows)
    return Dataset(as_text(file), frame.names, tuple(cells))

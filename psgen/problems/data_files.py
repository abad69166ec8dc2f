"""Data that comes from a file of the bank, and data that goes to a student as a file."""

import re
from functools import lru_cache

from psgen.errors import Undefined
from psgen.expressions.budget import spend
from psgen.expressions.display import decimal_places, fixed
from psgen.expressions.frames import DataFrame, as_frame
from psgen.expressions.functions import MAX_PLACES
from psgen.expressions.values import Value, is_number
from psgen.expressions.vectors import as_text
from psgen.problems.content import Dataset


@lru_cache(maxsize=32)
def read_csv(label: str, text: str) -> DataFrame:
    """The table in a file's text, which was fetched when the problem was parsed."""
    from psgen.files.columns import data_columns
    from psgen.files.tables import read_table

    table = read_table((label, text.encode()))
    columns = data_columns(table)
    return DataFrame(columns, tuple(columns), range(len(table.rows)))


def dataset(data: Value, file: str = "data.csv") -> Dataset:
    """Printed on the sheet, and handed out as a CSV file."""
    if not re.fullmatch(r"\w[\w .-]{0,59}\.csv", file):  # never a path, a page or a program
        raise Undefined('a data set needs a plain name that ends in .csv, such as "cats.csv"')
    frame = as_frame(data)
    columns = (_written(frame.cells(name)) for name in frame.names)
    return Dataset(file, frame.names, tuple(zip(*columns, strict=True)))


def _written(column: tuple[Value, ...]) -> list[str]:
    """Numbers to a common count of places. They must end, so that the file gives the key."""
    spend(10 * len(column))
    numbers = [cell for cell in column if is_number(cell) and not isinstance(cell, bool)]
    places = [decimal_places(number, MAX_PLACES) for number in numbers]
    if None in places:
        raise Undefined("a data file holds decimals that end; round the column with `round()`")
    most = max(filter(None, places), default=0)
    return [
        "NA"
        if cell is None
        else as_text(cell)
        if isinstance(cell, str | bool)
        else fixed(cell, most)
        for cell in column
    ]

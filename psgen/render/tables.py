"""Fit tables to paper, which cannot scroll. Widths are in characters."""

import re
from itertools import batched
from math import ceil

from psgen.problems.content import Dataset

_TABLE = re.compile(r"<table>.*?</table>", re.DOTALL)
_ROW = re.compile(r"(?<=<tr>).*?(?=</tr>)", re.DOTALL)
_CELL = re.compile(r"<t[hd].*?</t[hd]>", re.DOTALL)
_UNSEEN = re.compile(r"<[^>]*>|\0[DT]?|(?<=\\[a-zA-Z])[a-zA-Z]+ ?|[\\{}^_]")
_PADDING = 2.3


def fold(html: str, width: int) -> str:
    """Continue each table that is too wide in further ones, which repeat its first column."""
    return _TABLE.sub(lambda table: _folded(table[0], width), html)


def _folded(table: str, width: int) -> str:
    columns = zip(*(_CELL.findall(row) for row in _ROW.findall(table)), strict=True)
    first, *sizes = (max(map(_narrowest, column)) + _PADDING for column in columns)
    if first + sum(sizes) <= width or not sizes:
        return table
    tables = ceil(len(sizes) / max(1, (width - first) // max(sizes)))
    count = ceil(len(sizes) / tables)
    return "".join(_columns(table, start, count) for start in range(1, len(sizes) + 1, count))


def _columns(table: str, start: int, count: int) -> str:
    def chosen(row: re.Match[str]) -> str:
        cells = _CELL.findall(row[0])
        return "".join([cells[0], *cells[start : start + count]])

    return _ROW.sub(chosen, table)


def _narrowest(cell: str) -> float:
    """Its longest word. A minus sign is wider than a digit."""
    words = _UNSEEN.sub("", cell).split()
    return max((len(word) + word.count("-") / 2 for word in words), default=0)


def side_by_side(dataset: Dataset, width: int) -> list[str]:
    """Lines of aligned text, the first a header. The rows run down as many columns as fit."""
    sizes = [max(map(len, column)) for column in zip(dataset.header, *dataset.rows, strict=True)]
    header, *rows = (
        "  ".join(map(str.rjust, row, sizes)) for row in (dataset.header, *dataset.rows)
    )
    runs = max(1, width // (len(header) + 5))
    length = max(5, ceil(len(rows) / runs))
    columns = [[header, *run] for run in batched(rows, length, strict=False)]
    return [
        "  │  ".join(column[line] for column in columns if line < len(column))
        for line in range(min(length, len(rows)) + 1)
    ]

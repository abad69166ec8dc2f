"""Find the table in a CSV, TSV or .xlsx file, below any title."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from itertools import islice, pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from psgen.errors import InputError
from psgen.files.delimited import unguard
from psgen.files.text import MAX_FILE_BYTES, decode, read_bytes

MAX_CELLS = 10_000_000
MAX_TITLE_ROWS = 100
_SAMPLE_LENGTH = 200_000

type HeaderTest = Callable[[Sequence[str]], bool]
_is_number = re.compile(r"[-+−]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?%?").fullmatch
_is_ornament = re.compile(r"[-=_ ]*|```\w*").fullmatch  # an empty row, a rule or a code fence


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


@dataclass(frozen=True)
class Table:
    """Cells are trimmed text, and each row has one for every name in the header."""

    name: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    delimiter: str  # empty for a workbook
    ragged: tuple[Row, ...] = ()  # rows with too many cells, where the caller allowed them

    def place(self, row: Row) -> str:
        return f"{self.name}, {'line' if self.delimiter else 'row'} {row.line}"

    def why_ragged(self, row: Row) -> str:
        return (
            f"the row has {len(row.cells)} cells, but the header has {len(self.header)}. "
            f"Put quotes around any value that holds `{self.delimiter}`."
        )


def read_table(
    source: str | Path | tuple[str, bytes],
    is_header: HeaderTest | None = None,
    *,
    wanted: str = "that names the columns",
    allow_ragged: bool = False,
) -> Table:
    """The table in a file, or in a (name, content) pair, whatever its extension says.

    The header is the first row that passes `is_header`, which `wanted` describes for the error
    message. With no test, it is the row of words above the numbers.
    """
    name, data = source if isinstance(source, tuple) else (str(source), read_bytes(source))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{name}: this workbook is old or locked. Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        delimiter, rows = "", _workbook_rows(name, data, is_header)
    else:
        delimiter, rows = _text_rows(name, decode(data, name), is_header)
    if not rows:
        raise InputError(f"{name}: found no header row {wanted}. Add one above the first entry.")
    table = _rectangle(name, rows, delimiter)
    if table.ragged and not allow_ragged:
        raise InputError(f"{table.place(table.ragged[0])}: {table.why_ragged(table.ragged[0])}")
    return table


def _workbook_rows(name: str, data: bytes, is_header: HeaderTest | None) -> list[Row]:
    from psgen.files.workbooks import read_sheets

    found = {}
    for title, cells in read_sheets(name, data).items():
        if rows := _from_header(list(_filled(enumerate(cells, 1))), is_header):
            found[title] = rows
    full = [
        title for title, rows in found.items() if any(is_header or _has_number(r) for r in rows[1:])
    ]
    if len(full) > 1:
        raise InputError(
            f"{name}: the sheets `{full[0]}` and `{full[1]}` each hold a table. "
            "Hide all sheets but one, or save that one as CSV."
        )
    return found[full[0]] if full else next(iter(found.values()), [])


def _text_rows(name: str, text: str, is_header: HeaderTest | None) -> tuple[str, list[Row]]:
    def fit(delimiter: str) -> tuple[bool, bool, bool, int]:
        sample: list[Row] = []
        with suppress(InputError):
            sample.extend(islice(_split(name, start, delimiter, False), 2 * MAX_TITLE_ROWS))
        if not (rows := _from_header(sample, is_header)):
            return False, False, False, 0
        width = len(rows[0].cells)
        even = sum(1 < len(row.cells) <= width for row in rows) if width > 1 else 0
        return True, not _has_number(rows[0]), even > 1 and delimiter != " ", even

    _check_size(name, sum(map(text.count, "\t;,|\n")))
    stated = re.match(r'"?sep=(.)"?[,;]*(?=[\r\n])', text, re.IGNORECASE)
    text = text[stated.end() :] if stated else text
    start = text[:_SAMPLE_LENGTH]
    delimiter = stated[1] if stated else max("\t;,| ", key=fit)
    if not (stated or fit(delimiter)[0]):  # no header, whichever the delimiter
        return delimiter, []
    return delimiter, _from_header(list(_split(name, text, delimiter, True)), is_header)


def _split(name: str, text: str, delimiter: str, strict: bool) -> Iterator[Row]:
    csv.field_size_limit(MAX_FILE_BYTES)  # one very long answer must not stop a class
    lines = (line.rstrip(" \r\n") + "\n" for line in StringIO(text, newline=None))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)

    def numbered() -> Iterator[tuple[int, list[str]]]:
        line = 1
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{name}, line {line}: a quotation mark is out of place "
                f"({error}). Correct that row."
            ) from None

    return _filled(numbered())


def _filled(rows: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    for line, raw in rows:
        cells = tuple([unguard(c) if c and c[0] in "'=" else c for c in map(str.strip, raw)])
        if not _is_ornament("".join(cells)):
            yield Row(line, cells)


def _has_number(row: Row) -> bool:
    return any(map(_is_number, row.cells))


def _from_header(rows: list[Row], is_header: HeaderTest | None) -> list[Row]:
    """The header and the rows below it, or nothing."""
    top = rows[:MAX_TITLE_ROWS]
    header = next((r for r in top if is_header(r.cells)), None) if is_header else _words_above(top)
    return rows[top.index(header) :] if header else []


def _words_above(rows: list[Row]) -> Row | None:
    """The row that names a data file's columns: a title is narrower, or set apart above it."""
    extents = [max(i for i, cell in enumerate(row.cells) if cell) for row in rows]
    usual = Counter(e for e, row in zip(extents, rows, strict=True) if _has_number(row))
    width = usual.most_common(1)[0][0] if usual else max(extents, default=0)
    wide = [row for extent, row in zip(extents, rows, strict=True) if extent >= width]
    words = list(takewhile(lambda row: not _has_number(row), wide))
    apart = [row for above, row in pairwise(words) if row.line > above.line + 1 and usual]
    header = apart[-1] if apart else next(iter(wide), None)
    return header if header and not all(map(_is_number, filter(None, header.cells))) else None


def _rectangle(name: str, rows: list[Row], delimiter: str) -> Table:
    header, width = tuple(rows[0].cells), len(rows[0].cells)
    _check_size(name, width * len(rows))
    usual = Counter(len(row.cells) for row in rows[1:]).most_common(1)
    even, ragged = [], []
    for row in rows[1:]:
        if len(row.cells) == width:
            if row.cells != header:  # joined files repeat it
                even.append(row)
        elif delimiter and _overflows(row.cells, width, usual[0][0]):
            ragged.append(row)
        else:
            even.append(Row(row.line, (*row.cells[:width], *[""] * (width - len(row.cells)))))
    return Table(name, header, tuple(even), delimiter, tuple(ragged))


def _check_size(name: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"{name}: it has more than the limit of {MAX_CELLS:,} cells. Split it.")


def _overflows(cells: Sequence[str], width: int, usual: int) -> bool:
    """Extra empty cells are harmless, unless an unquoted 12,40 may have pushed them out."""
    split_number = any(a[-1:].isdigit() and b.isdigit() for a, b in pairwise(cells))
    return any(cells[width:]) or (len(cells) > max(width, usual) and split_number)

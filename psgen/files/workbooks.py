"""The cells of an .xlsx workbook, as text."""

import re
import warnings
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from io import BytesIO

from openpyxl import load_workbook

from psgen.errors import InputError
from psgen.files.archives import open_zip, reporting_damage

MAX_WORKBOOK_CELLS = 5_000_000


def read_sheets(name: str, data: bytes) -> dict[str, list[list[str]]]:
    """Each visible sheet's rows by its title. Empty rows are kept, so that numbers match."""
    with open_zip(name, data), reporting_damage(name), warnings.catch_warnings(action="ignore"):
        sheets = _cells(name, data, results=False)
        formulas = [
            (title, i, j)
            for title, rows in sheets.items()
            for i, row in enumerate(rows)
            for j, cell in enumerate(row)
            if cell and cell[0] == "="
        ]
        results = _cells(name, data, results=True) if formulas else {}
    for title, i, j in formulas:  # one that no spreadsheet has worked out stays as it was typed
        if (result := results[title][i][j]) is not None:
            sheets[title][i][j] = result
    return {title: [[c or "" for c in row] for row in rows] for title, rows in sheets.items()}


def _cells(name: str, data: bytes, results: bool) -> dict[str, list[list[str | None]]]:
    """With formulas, or with their saved results. A cell that holds nothing is None."""
    sheets: dict[str, list[list[str | None]]] = {}
    cells = 0
    for sheet in load_workbook(BytesIO(data), read_only=True, data_only=results).worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some writers misstate them
        rows = sheets[sheet.title] = []
        for row in sheet.iter_rows():
            cells += len(row) or 1
            if cells > MAX_WORKBOOK_CELLS:
                raise InputError(
                    f"{name}: it has more than the limit of {MAX_WORKBOOK_CELLS:,} cells. "
                    "Copy the table alone into a new workbook."
                )
            rows.append([_text(c.value, c.data_type, c.number_format or "") for c in row])
    return sheets


def _text(value: object, kind: str, style: str) -> str | None:
    if value is None:
        return "" if kind == "str" else None  # a formula's result may be empty text
    if kind == "f" and not isinstance(value, str):  # over several cells
        return "=…"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, re.sub(r'"[^"]*"|\\.|\[[^]]*]', "", style))
    if isinstance(value, datetime):
        if value.time() == time() and "h" not in style.lower():
            return value.date().isoformat()
        return (value + timedelta(seconds=0.5)).isoformat(" ", "seconds")
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _number(value: float, style: str) -> str:
    """Every digit that a spreadsheet keeps (15), with the zeros and % that the cell shows."""
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if "%" in style:
        return f"{number.scaleb(2):f}%"
    if shown := re.fullmatch(r"(0+)(?:\.(0+))?", style):
        whole, _, places = f"{abs(number):f}".partition(".")
        digits = f"{whole.zfill(len(shown[1]))}.{places.ljust(len(shown[2] or ''), '0')}"
        return "-" * (number < 0) + digits.rstrip(".")
    return f"{number:f}" if abs(number.adjusted()) < 20 else str(number)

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
    sheets: dict[str, list[list[str]]] = {}
    cells = 0
    with open_zip(name, data), reporting_damage(name), warnings.catch_warnings(action="ignore"):
        for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets:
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
                rows.append([_text(cell.value, cell.number_format or "") for cell in row])
    return sheets


def _text(value: object, style: str) -> str:
    if value is None:
        return ""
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

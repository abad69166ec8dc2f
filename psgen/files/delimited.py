"""Write CSV in which text stays text in a spreadsheet, and undo that on reading."""

import csv
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from io import StringIO

type Cell = str | int | Decimal | Fraction | None

_NUMBER = re.compile(r"-?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?|-")
_FORMULA = re.compile(r"'*\s*[-=+@＝＋－＠]|'+\d")  # or text that would pass for a guarded one
_DATE = re.compile(r"\d+[/-]\d+")  # a spreadsheet turns 3/4 into a day in March or April
_GUARDED = re.compile(r"""'('*(?:\s*[-=+@＝＋－＠]|\d).*)|="(\d*)\"""", re.DOTALL)


def csv_text(
    rows: Iterable[Iterable[Cell]], delimiter: str = ",", *, guard_dates: bool = True
) -> str:
    """CSV that `read_table` reads back as it was, but for space around a cell.

    Text that is not ASCII gets a byte-order mark, without which Excel misreads it.
    """
    out = StringIO()
    csv.writer(out, delimiter=delimiter).writerows(
        [_guard(cell, guard_dates) for cell in row] for row in rows
    )
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text


def unguard(cell: str) -> str:
    """The text behind `'-0.62` or `="00123"`, as psgen, Moodle and others protect it."""
    guarded = _GUARDED.fullmatch(cell)
    return guarded[1] or guarded[2] if guarded else cell


def _guard(cell: Cell, dates: bool) -> str:
    if cell is None:
        return ""
    if not isinstance(cell, str):
        number = Decimal(cell.numerator) / cell.denominator if isinstance(cell, Fraction) else cell
        return f"{Decimal(number):f}"
    text = cell.strip().replace("\0", "\ufffd")
    risky = _FORMULA.match(text) or (dates and _DATE.fullmatch(text))
    return "'" + text if risky and not _NUMBER.fullmatch(text) else text

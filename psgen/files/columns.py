"""A data file's columns as exact numbers or as words."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property

from psgen.errors import InputError
from psgen.files.tables import Table

MAX_NUMBER_LENGTH = 100

type Value = int | Fraction | str | None

_MISSING = {"", "NA", "N/A", "n/a", "#N/A"}
_NO_NUMBER = {"na", "n/a", "nan", "null", "none", ".", "-", "–", "—", "?"}
_SUMMARY = re.compile(r"(grand )?totals?:?|sum:?|mean:?|average:?", re.IGNORECASE)
_NUMBERS = {
    mark: re.compile(
        rf"([-+−–]?)[$€£]?(?=[{mark}]?\d)"
        rf"(\d*|[1-9]\d{{0,2}}(?:[{group} \xa0\u202f'’]\d{{3}})+)(?:[{mark}](\d*))?"
        r"(?:[eE]([-+]?\d{1,3}))?\s?(%?)[€£]?"
    )
    for mark, group in (".,", ",.")
}


def read_number(text: str, mark: str = ".") -> int | Fraction | None:
    """The exact value of a cell such as `1,234.5`, `2e-3` or `12%`, given its decimal mark."""
    if len(text) > MAX_NUMBER_LENGTH or not (match := _NUMBERS[mark].fullmatch(text)):
        return None
    sign, whole, places, exponent, percent = match.groups("")
    digits = int((whole if whole.isdigit() else re.sub(r"\D", "", whole)) + places)
    digits = digits if sign in "+" else -digits
    shift = len(places) + 2 * len(percent) - int(exponent or 0)
    scale: int = 10 ** abs(shift)
    if shift <= 0:
        return digits * scale
    return Fraction(digits, scale) if digits % scale else digits // scale


def data_columns(table: Table) -> Mapping[str, tuple[Value, ...]]:
    """Columns by name, with None for a missing value.

    A column is read when it is looked up, so a fault in one that is not used stops nothing.
    """
    if len(table.rows) > 1:
        labels = [next(filter(None, row.cells), "") for row in table.rows[-2:]]
        if _SUMMARY.fullmatch(labels[1]) and labels[0] != labels[1]:
            raise InputError(
                f"{table.place(table.rows[-1])}: `{labels[1]}` looks like a summary of the rows "
                "above. Delete the row or, if it is an observation, move it up."
            )
    return _Columns(table)


class _Columns(Mapping[str, tuple[Value, ...]]):
    def __init__(self, table: Table) -> None:
        self._table = table
        self._names = {name: index for index, name in enumerate(table.header) if name}
        self._read: dict[str, tuple[Value, ...]] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __getitem__(self, name: str) -> tuple[Value, ...]:
        if name not in self._read:
            cells = [row.cells[self._names[name]] for row in self._table.rows]
            if self._table.header.count(name) > 1:
                raise InputError(f"{self._table.name}: two columns are named `{name}`. Rename one.")
            self._read[name] = tuple(map(self._values(name, cells).get, cells))
        return self._read[name]

    def _values(self, name: str, cells: list[str]) -> Mapping[str, Value]:
        """The value of each distinct cell that is not missing."""

        def fault(cell: str, cause: str) -> InputError:
            place = self._table.place(self._table.rows[cells.index(cell)])
            return InputError(f"{place}, column `{name}`: `{cell[:40]}` {cause}")

        filled = [c for c in dict.fromkeys(cells) if c not in _MISSING]
        texts = [c for c in filled if c.lower() not in _NO_NUMBER]
        point = {c: read_number(c) for c in texts}
        has_comma = any("," in c for c in texts)
        if not has_comma and None not in point.values() and self._table.delimiter in ",":
            return point
        comma = {c: read_number(c, ",") for c in texts}
        words = dict.fromkeys(c for c in texts if point[c] is None and comma[c] is None)
        if words and 2 * sum(c in words for c in cells) > sum(c in point for c in cells):
            return {c: c for c in filled}
        if words:
            raise fault(next(iter(words)), "is not a number. Correct it, or write NA.")
        by_point, by_comma = None not in point.values(), None not in comma.values()
        if not (by_point or by_comma):
            odd = next(c for c in texts if point[c] is None)
            raise fault(odd, "has another decimal mark than the other rows. Use one throughout.")
        if by_point != by_comma or point == comma:
            return point if by_point else comma
        if self._marks == {","}:
            return comma
        if self._marks == {"."} or (not has_comma and self._table.delimiter != ";"):
            return point
        raise fault(
            next(c for c in texts if point[c] != comma[c]),
            "may have a decimal mark or a thousands separator. "
            "Remove thousands separators, or add a 0 after the decimals.",
        )

    @cached_property
    def _marks(self) -> set[str]:
        """The decimal marks that some cell of the table shows beyond doubt."""
        cells = {cell for row in self._table.rows for cell in row.cells}
        return {
            mark
            for mark, other in (".,", ",.")
            if any(
                mark in c and _NUMBERS[mark].fullmatch(c) and not _NUMBERS[other].fullmatch(c)
                for c in cells
            )
        }

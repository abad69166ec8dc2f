"""Lay out blocks of monospaced text: side by side, in a grid, or between tall brackets."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import zip_longest

_TALL = {"(": "⎛⎜⎝", ")": "⎞⎟⎠", "[": "⎡⎢⎣", "]": "⎤⎥⎦", "{": "⎧⎪⎩", "}": "⎫⎪⎭", "|": "│││"}


def width(text: str) -> int:
    """The columns that the longest line fills. An accent takes none, and 中 takes two."""
    return max(
        len(line) if line.isascii() else sum(map(_columns, line)) for line in text.split("\n")
    )


def _columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def beside(*blocks: str) -> str:
    """Blocks in a row, each centred on the same line."""
    height = max((block.count("\n") for block in blocks), default=0) + 1
    if height == 1:
        return "".join(blocks)
    columns = []
    for block in blocks:
        lines, size = block.split("\n"), width(block)
        above = (height - 1) // 2 - (len(lines) - 1) // 2
        lines = [""] * above + lines + [""] * (height - above - len(lines))
        columns.append([line + " " * (size - width(line)) for line in lines])
    return "\n".join("".join(line) for line in zip(*columns, strict=True))


def fenced(left: str, block: str, right: str) -> str:
    """The block between brackets of its own height."""
    height = block.count("\n") + 1
    if height == 1:
        return left + block + right

    def tall(bracket: str) -> str:
        top, middle, bottom = list(_TALL.get(bracket, [bracket] * 3))
        return "\n".join([top, *[middle] * (height - 2), bottom])

    return beside(tall(left), " ", block, " ", tall(right)) if left or right else block


def grid(rows: Sequence[Sequence[str]], columns: str = "", gap: str = "  ") -> str:
    """Aligned cells. `columns` is as in TeX, such as "lr|r"; the default is to the right."""
    sizes = [max(map(width, column)) for column in zip_longest(*rows, fillvalue="")]
    sides = columns.replace("|", "").ljust(len(sizes), "r")
    ruled = {len(columns[:at].replace("|", "")) for at, mark in enumerate(columns) if mark == "|"}
    lines = []
    for row in rows:
        cells = []
        for index, size in enumerate(sizes):
            cell = row[index] if index < len(row) else ""
            space = " " * (size - width(cell))
            cells += [" │ " if index in ruled else gap]
            cells += [cell, space] if sides[index] == "l" else [space, cell]
        lines.append(beside(*cells[1:]))
    return "\n".join(lines)


def fill(words: Iterable[str], limit: int | None, gap: str = " ", hang: str = "") -> str:
    """Blocks in lines of at most `limit` columns, with `hang` before every line but the first."""
    lines: list[list[str]] = []
    used = 0
    for word in words:
        size = width(word)
        if lines and (limit is None or used + len(gap) + size <= limit):
            lines[-1] += [gap, word]
            used += len(gap) + size
        else:
            used = size + len(hang) * bool(lines)
            lines.append([hang * bool(lines), word])
    return "\n".join(beside(*line) for line in lines)

"""Cutting an answer at its signs, and telling a label such as `se(b1)` from a value."""

import re
from collections.abc import Iterator

from psgen.expressions.typed.names import FUNCTION_NAMES

EQUALS = re.compile(
    r"=|:(?!\d)|(?<=[A-Za-z)]):|(?<=[A-Za-z_]\d):"
    r"|\b(?:is|equals|about|approximately|approx\b\.?)(?![A-Za-z_])",
    re.IGNORECASE,
)
TIMES_AS_X = re.compile(r"(?<=[\d)]) ?[xX] ?(?=[\d(]|\.\d)")

_ARITHMETIC_WORDS = re.compile("|".join([*FUNCTION_NAMES, r"\d[eE][-+]?\d", TIMES_AS_X.pattern]))
_LETTER = re.compile(r"[^\W\d_]")
# "0.3 or b1", "1.4, b1" and "1.4 b1" hide a second answer; "b1 < 2" states something else.
_MORE_THAN_A_LABEL = re.compile(
    r"\b(?:or|and|not)\b|[;<>≠]|, |\d,[A-Za-z]|^-?[\d.,/]+ [A-Za-z]\w*$", re.IGNORECASE
)


def outside_brackets(separator: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    level = position = 0
    for match in separator.finditer(text):
        passed, position = text[position : match.start()], match.start()
        level += sum(map(passed.count, "([{")) - sum(map(passed.count, ")]}"))
        if level == 0:
            yield match


def split(separator: re.Pattern[str], text: str) -> list[str]:
    """The parts between the separators that stand outside all brackets."""
    parts, start = [], 0
    for match in outside_brackets(separator, text):
        parts.append(text[start : match.start()].strip())
        start = match.end()
    return [*parts, text[start:].strip()]


def is_label(text: str) -> bool:
    """Whether the text names a quantity (`b1`, `t(8)`, `Sxy/Sxx`), or is empty."""
    named = _LETTER.search(_ARITHMETIC_WORDS.sub("", text)) or not any(map(str.isdigit, text))
    return bool(named) and not any(outside_brackets(_MORE_THAN_A_LABEL, text))


def without_labels(parts: list[str]) -> list[str]:
    """The sides of `b1 = Sxy/Sxx = 475/898 = 0.529` from the first value on."""
    while len(parts) > 1 and is_label(parts[0]):
        parts = parts[1:]
    return [part for part in parts[:-1] if part] + parts[-1:]

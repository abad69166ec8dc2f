"""Courses differ in notation. Problems are written in one, and rewritten as they are read."""

import re
from collections.abc import Callable, Mapping

from psgen.errors import InputError, suggest

# What a quiz may rename, as problems write it.
WRITTEN = {
    "rss": r"\bRSS\b",
    "fss": r"\bFSS\b",
    "tss": r"\bTSS\b",
    "estimate": r"\\hat\s*(?:\\beta|\{\\beta\})",
    "residual": r"(?<![\\A-Za-z])r(?=_[i\d{]|_$)",
    "sigma": r"\\hat\s*(?:\\sigma|\{\\sigma\})",
}


def translator(notation: Mapping[str, str]) -> Callable[[str], str]:
    """For `{"rss": "SSE", "estimate": "b"}`, a function that writes SSE for RSS and b₁ for β̂₁."""
    for key, letters in notation.items():
        if key not in WRITTEN:
            raise InputError(f"notation: `{key}` cannot be renamed. {suggest(key, WRITTEN)}")
        if not re.fullmatch("[A-Za-z]{1,8}", letters):
            raise InputError(f'notation: give `{key}` one to eight letters, such as "SSE" or "b".')
    if not notation:
        return str
    pattern = re.compile("|".join(f"(?P<{key}>{WRITTEN[key]})" for key in notation))

    def renamed(match: re.Match[str]) -> str:
        joins_a_command = match[0][0] == "\\" and match.string[: match.start()][-1:].isalpha()
        return " " * joins_a_command + notation[str(match.lastgroup)]

    return lambda text: pattern.sub(renamed, text)

"""The errors that psgen raises on purpose, one for each kind of reader."""

from collections.abc import Iterable


class InputError(Exception):
    """Input that cannot be used. The message names the file, the place and the fix."""


class Unreadable(ValueError):
    """A typed answer that cannot be read. The message, in plain text, is for the student."""


class Undefined(ArithmeticError):
    """An expression with no value, such as 1/0, or with one too large to compute."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists the first few."""
    from difflib import get_close_matches

    by_lower = {each.lower(): each for each in known}
    if near := get_close_matches(word.lower(), by_lower, n=1):
        return f"Did you mean `{by_lower[near[0]]}`?"
    words = list(by_lower.values())
    return f"Choose from {', '.join(words[:12])}{', …' if words[12:] else '.'}" if words else ""

"""A p-value given by its bounds, as a table gives it: `0.02 < p < 0.05`."""

import re

from psgen.errors import Unreadable
from psgen.expressions.numbers import Number, rational
from psgen.expressions.typed.notation import plain
from psgen.expressions.typed.numbers import readings
from psgen.expressions.typed.splitting import EQUALS, is_label, outside_brackets, split

_ONLY_A_NUMBER = re.compile(r"[-+0-9.,/eE% ]*")
_WORDS = (
    (r"\b(?:(?:less|smaller|lower) than|below|under|at most)\b|<<", "<"),
    (r"\b(?:(?:greater|more|larger|bigger|higher) than|above|over|at least)\b|>>", ">"),
    (r"^.*\bbetween (.+?) (?:and|&) (.+)$", r"\1 < p < \2"),
)
_SIGN = re.compile(r"[<>]")
_AND = re.compile(r",? (?:and|but) |[,;] ")
_ADVICE = "Type the value itself, or its bounds like p < 0.001 or 0.02 < p < 0.05."


def read_bracket(text: str) -> tuple[Number | None, Number | None] | None:
    """The lower and upper bounds, or None if the text is not an inequality."""
    if _ONLY_A_NUMBER.fullmatch(text):
        return None
    text = plain(text)
    either_order = "between" in text.lower()
    for pattern, replacement in _WORDS:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    if not any(outside_brackets(_SIGN, text)):
        return None
    bounds = [bound for clause in split(_AND, text) for bound in _bounds(clause)]
    lows = [value for is_lower, value in bounds if is_lower]
    highs = [value for is_lower, value in bounds if not is_lower]
    if len(lows) > 1 or len(highs) > 1:
        raise Unreadable(f"The signs do not give one range. {_ADVICE}")
    if lows and highs and rational(lows[0]) > rational(highs[0]):
        if not either_order:
            raise Unreadable("The lower bound is above the upper one. Check the signs.")
        lows, highs = highs, lows
    return (lows[0] if lows else None), (highs[0] if highs else None)


def _bounds(clause: str) -> list[tuple[bool, Number]]:
    """Each bound in a chain of inequalities, with whether it is a lower one."""
    terms = split(_SIGN, clause)
    signs = [match[0] for match in outside_brackets(_SIGN, clause)]
    subjects = [i for i, term in enumerate(terms) if all(map(is_label, split(EQUALS, term)))]
    if (len(terms), subjects) not in ((2, [0]), (2, [1]), (3, [1])):
        raise Unreadable(f"This inequality cannot be read. {_ADVICE}")
    (subject,) = subjects
    return [
        ((signs[min(i, subject)] == "<") == (i < subject), readings(term)[0][-1].value)
        for i, term in enumerate(terms)
        if i != subject
    ]

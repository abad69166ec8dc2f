"""The letters of chosen options."""

import re
from string import ascii_lowercase

from psgen.errors import Unreadable
from psgen.expressions.typed.notation import plain

_LEAD = re.compile(r"^(?:the )?(?:answer|option|choice)s?(?: is| are)?\b")
_BETWEEN = re.compile(r"\band\b|[\s,;.:&+=()\[\]{}'\"]")


def read_letters(text: str, count: int) -> frozenset[int]:
    """The options chosen among `count`, numbered from zero: `A, C` is {0, 2}."""
    offered = ascii_lowercase[:count]
    words = _BETWEEN.sub(" ", _LEAD.sub("", plain(text).lower())).split()
    advice = f"Type letters from A to {offered[-1:].upper()}, and nothing else."
    if not words:
        raise Unreadable(f"No option is chosen. {advice}")
    for word in words:
        if not set(word) <= set(offered) or len(set(word)) < len(word):
            raise Unreadable(f"`{word.upper()}` is not an option. {advice}")
    return frozenset(map(offered.index, "".join(words)))

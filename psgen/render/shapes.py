"""Convert each shape of text once. A class's sheets differ in little but their numbers."""

import re
from collections.abc import Callable
from functools import lru_cache

from psgen.errors import InputError

CACHED_SHAPES = 4096

_PREFIX = "98760"
STAND_IN = rf"{_PREFIX}([0-9]{{3}})"
_DIGITS = r"[0-9]*+(?:\.[0-9]+)?+(?!\.[0-9])"  # after the first
# Not the 2 of x^2, nor the 1 of b1: there a longer number would mean something else.
_NUMBER = rf"[0-9](?<![0-9^_.a-zA-Z][0-9]){_DIGITS}"
_FRACTION = rf"\\d?frac\{{-?[0-9]{_DIGITS}\}}\{{-?[0-9]{_DIGITS}\}}"
_SIGN = r"(?:(?<=[({])|(?<=[=&] )|(?<=\\approx )|(?<=\\; )|(?<=\\\\ ))-"  # never a subtraction
NUMBER = re.compile(f"({_NUMBER})")
# In TeX, a fraction or a negative number too, which leaves far fewer shapes.
TERM = re.compile(
    rf"((?:{_SIGN}|(?<![0-9^_.a-zA-Z\\]))(?:{_FRACTION}|{_NUMBER})(?!\s*[_^'])|{_NUMBER})"
)
# Places where digits are read rather than copied: \frac12, an entity, a numbered list.
_READS_DIGITS = re.compile(r"frac\s*[0-9.]|&#|^[-+*> \t]*[0-9]+[.)](?!\S)", re.MULTILINE)


def by_shape(
    convert: Callable[[str], str],
    value: re.Pattern[str] = NUMBER,
    gap: str = STAND_IN,
    written: Callable[[str], str] = str,
) -> Callable[[str], str]:
    """A faster `convert`, for a function that treats every `value` alike, whatever its length.

    In its output, each value is `written` in a place that `gap` finds.
    """
    split_at_gaps = re.compile(gap).split

    @lru_cache(CACHED_SHAPES)
    def layout(shape: tuple[str, ...]) -> tuple[list[str], list[int]] | None:
        """The output's fixed text and the value for each gap. None if that would be wrong."""
        count = len(shape) - 1
        if count > 1000 or any(_PREFIX in fixed for fixed in shape):
            return None
        sample = "".join(f"{shape[i]}{_PREFIX}{i:03}" for i in range(count)) + shape[-1]
        if _READS_DIGITS.search(sample):
            return None
        try:
            parts = split_at_gaps(convert(sample))
        except InputError:  # to be raised again, quoting the real values
            return None
        order = [int(index) for index in parts[1::2]]
        return (parts, order) if sorted(order) == list(range(count)) else None

    @lru_cache(CACHED_SHAPES)
    def converted(text: str) -> str:
        parts = value.split(text)
        if not (found := layout(tuple(parts[::2]))):
            return convert(text)
        output, values = found[0].copy(), parts[1::2]
        output[1::2] = [written(values[index]) for index in found[1]]
        return "".join(output)

    return converted

"""The ways in which people write a variable: `b1` as `b_1` or `β̂₁`, `sum_xx` as `Σx²`.

The patterns match text that `notation.plain` has rewritten, so `β̂₁` arrives as `betahat_1`.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from psgen.errors import Unreadable, suggest
from psgen.expressions.numbers import PI
from psgen.expressions.tree import Constant, Name, Tree, call

FUNCTION_NAMES = {
    "sqrt": "sqrt",
    "abs": "abs",
    "exp": "exp",
    "log10": "log10",
    "log_10": "log10",
    "log_e": "log",
    "log": "log",
    "ln": "log",
}
EULER = call("exp", Constant(1))
_CONSTANTS: dict[str, Tree] = {"e": EULER, "pi": Constant(PI)}

type Meaning = Tree | str  # a value, or the name of a function

_WORD = re.compile(r"[^\W\d]\w*")
_NAME_ENDS = r"(?![\d_]|hat|bar)"
_FUNCTION_ENDS = r"(?!_|(?<=\d)\d|(?<=log)\d+\()"  # log100 is not log10(0), nor log2(x) log(2)·x
_SQUARED = r" ?\^ ?(?:2(?![\d.])|\{2\}|\(2\))"
_SQUARES = ("sigma", "tau", "s", "r", "R")  # with these stems, a final 2 means a square
# Other stems and accents for a variable, the nearest first.
_ALIASES = {
    ("b", ""): [("beta", "hat"), ("b", "hat"), ("beta", "")],
    ("beta", "hat"): [("b", ""), ("b", "hat")],
    ("beta", ""): [("b", "")],
    ("D", ""): [("Delta", "")],
    ("Delta", ""): [("D", "")],
}


class Vocabulary:
    """The names that an answer may use."""

    def __init__(self, variables: tuple[str, ...]) -> None:
        self.variables = variables
        self._words: dict[str, Meaning] = {**FUNCTION_NAMES, **_CONSTANTS}
        self._words.update((name, Name(name)) for name in variables)

    def read(self, text: str, start: int) -> tuple[Meaning, int]:
        """The longest name that starts here, and where it ends."""
        word = _WORD.match(text, start)
        if word and word[0] in self._words:
            return self._words[word[0]], word.end()
        found = [
            (match.end(), -rank, meaning)
            for rank, pattern, meaning in self._spellings
            if (match := pattern.match(text, start))
        ]
        best = max((each[:2] for each in found), default=(0, 0))
        meanings = {each[2] for each in found if each[:2] == best}
        if len(meanings) != 1:
            raise Unreadable(self._unknown(text, start))
        return meanings.pop(), best[0]

    @cached_property
    def _spellings(self) -> list[tuple[int, re.Pattern[str], Meaning]]:
        """Each pattern with its rank: of two that match as far, the lower rank is meant."""
        spellings: list[tuple[int, str, Meaning]] = []
        for word, meaning in self._words.items():
            if isinstance(meaning, str):
                spellings.append((1, f"(?i:{word}){_FUNCTION_ENDS}", meaning))
            else:
                spellings.append((0, re.escape(word) + _NAME_ENDS, meaning))
        for variable in self.variables:
            for rank, (pattern, tree) in enumerate(_ways_to_write(variable), 1):
                spellings.append((rank, f"(?:{pattern}){_NAME_ENDS}", tree))
                if len(variable) > 1:
                    spellings.append((rank + 10, f"(?i:{pattern}){_NAME_ENDS}", tree))
        return [(rank, re.compile(pattern), meaning) for rank, pattern, meaning in spellings]

    def _unknown(self, text: str, position: int) -> str:
        word = next((m[0] for m in _WORD.finditer(text) if m.end() > position), text[position])
        if not self.variables:
            return f"`{word}` is not a number. Type a value, such as 0.25 or 1/4."
        advice = suggest(word, self.variables)
        nearest = f" {advice}" if advice.endswith("?") else ""
        return f"`{word}` is not a variable here.{nearest} Use {', '.join(self.variables)}."


@lru_cache(maxsize=256)
def vocabulary(variables: tuple[str, ...]) -> Vocabulary:
    return Vocabulary(variables)


def _ways_to_write(variable: str) -> Iterator[tuple[str, Tree]]:
    """Patterns for a variable and what each stands for, the most literal first."""
    name = Name(variable)
    if summed := re.fullmatch(r"sum_?([a-z])([a-z2]?)", variable):
        yield _sum_pattern(summed[1], summed[2].replace("2", summed[1])), name
        return
    accent = match[1] if (match := re.search(r".(hat|bar)", variable)) else ""
    bare = re.sub(r"(?<=.)_?(hat|bar)", "", variable, count=1)
    parts = re.fullmatch(r"(SS?(?=[xy]{2}$)|[^\W\d_]+)_?(\w*)", bare)
    if not parts:
        return
    stem, subscript = parts.groups()
    yield _pattern(stem, accent, subscript), name
    for other_stem, other_accent in _ALIASES.get((stem, accent), []):
        yield _pattern(other_stem, other_accent, subscript), name
    if stem in ("S", "SS") and re.fullmatch("[xy]{2}", subscript):
        yield f"SS?_?(?:{subscript}|{subscript[::-1]})", name
    if stem in _SQUARES and subscript == "2":
        yield stem + accent + _SQUARED, name
        yield stem + accent, call("sqrt", name)
    if stem == "sigma" and not subscript:
        yield f"sigma{accent}2", call("^", name, Constant(2))


def _pattern(stem: str, accent: str, subscript: str) -> str:
    below = f"_?{subscript}" if subscript else ""
    return f"{stem}{accent}{below}|{stem}{below}{accent}"


def _sum_pattern(first: str, second: str) -> str:
    """`sum_xy`, `sum(x*y)` and `Σ x_i y_i`. The power in `Σx²` lies inside the sum."""
    a, b = f"{first}(?:_?i)?", f"{second}(?:_?i)?"
    names, terms = first + second, a
    if second:
        names, terms = f"{names}|{second}{first}", f"{a}[ *·]*{b}|{b}[ *·]*{a}"
    if second == first:
        names, terms = f"{names}|{first}2", f"{terms}|{a}{_SQUARED}"
    return rf"sum_?(?:{names})|sum ?[({{\[] ?(?:{terms}) ?[)}}\]]|sum (?:{terms})(?![A-Za-z]| ?\^)"

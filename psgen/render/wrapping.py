"""Split a long formula into pieces, between which a line may break."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

PIECE_WIDTH = 30  # in characters; about what a phone shows
JOINED_WIDTH = 22  # short neighbours share a piece up to this, as each piece costs time to print
JOINT = "\v"  # stands between pieces that are passed on as one text

_TOKEN = re.compile(
    r"\\(?:begin|end)\{[a-zA-Z*]+\}|\\[a-zA-Z]+|\\.|(?<=[_^])[0-9]|[0-9][0-9.]*|\s+|.", re.DOTALL
)
_RELATION = re.compile(r"[=<>≈≤≥≠]|\\(approx|[lgn]eq?|[lg]t|sim|equiv|implies|iff|Rightarrow)")
_SIGN = re.compile(r"[-+−]|\\pm")
_SPACED = re.compile(rf"{_RELATION.pattern}|{_SIGN.pattern}|\\(times|cdot|div|q?quad)")
_OPERATOR = re.compile(rf"{_SPACED.pattern}|[(\[,;^_/]|\\not")
_GAPS = (r"\quad", r"\qquad", ",")
_SPACE = re.compile(r"\s+|\\[ ,;:!]")
_OPEN = re.compile(r"\{|\\left|\\begin\{.*")
_CLOSE = re.compile(r"\}|\\right|\\end\{.*")
# These act on the rest of the formula, so it must stay whole.
_SWITCH = re.compile(r"\\(over|atop|choose|bf|rm|it|[a-z]+style|\\)|&")
_NO_WIDTH = re.compile(r"\s+|[\^_&]|\\(hat|bar|text|math..|operatorname|[dt]?frac)")


class _Token(NamedTuple):
    text: str
    opens: int  # the groups that it opens, or closes if negative
    size: int  # in characters
    is_space: bool
    is_switch: bool
    is_operator: bool
    rank: int  # as a place to break after a value: 1 for a relation, 2 for a sign, or else 0


@lru_cache(4096)
def _token(text: str) -> _Token:
    return _Token(
        text,
        bool(_OPEN.fullmatch(text)) - bool(_CLOSE.fullmatch(text)),
        0 if _NO_WIDTH.fullmatch(text) else 2 if _SPACED.fullmatch(text) else 1,
        bool(_SPACE.fullmatch(text)),
        bool(_SWITCH.fullmatch(text)),
        bool(_OPERATOR.fullmatch(text)),
        1 if _RELATION.fullmatch(text) else 2 if _SIGN.fullmatch(text) else 0,
    )


def _tokens(tex: str) -> list[_Token]:
    return list(map(_token, _TOKEN.findall(tex)))


@lru_cache(256)
def split(tex: str) -> tuple[str, ...]:
    """`a = b + c` gives `a`, `{}= b` and `{}+ c`, if it is long and its pieces are too.

    The result does not depend on the values or lengths of the numbers.
    """
    tokens = _tokens(tex)
    if any(depth == 0 and token.is_switch for _, token, depth in _nested(tokens)):
        return (tex,)
    pieces = _pieces(tokens, 0)
    texts = ["".join([token.text for token in piece]) for piece in pieces]
    for index in range(1, len(pieces)):
        before = next(token.text for token in reversed(pieces[index - 1]) if not token.is_space)
        if before not in _GAPS:  # an empty group keeps a leading minus a subtraction
            texts[index] = "{}" + texts[index]
    return tuple(texts)


def width(tex: str) -> float:
    """Roughly how many characters wide a formula is."""
    return _width(_tokens(tex))


def _width(tokens: list[_Token]) -> float:
    """A number counts as five digits, and what is stacked or raised counts half."""
    total, scales, previous = 0.0, [1.0], ""
    for token, depth, size, _, _, _, _ in tokens:
        if depth > 0:
            level = token == r"\left" or previous.startswith((r"\sqrt", r"\text", r"\math"))
            scales.append(scales[-1] * (1 if level else 0.5))
        elif depth < 0:
            scales = scales[:-1] or scales
        elif size:
            total += scales[-1] * (5 if token[0].isdigit() and previous not in ("^", "_") else size)
        previous = token
    return total


def _pieces(tokens: list[_Token], rank: int) -> list[list[_Token]]:
    """Cut at the best kind of place first, and at the next only what is still too wide."""
    if rank > 3 or _width(tokens) <= (JOINED_WIDTH if rank <= 1 else PIECE_WIDTH):
        return [tokens]
    cuts = [index for index, kind in _breaks(tokens) if kind == rank]
    if not cuts:
        return _pieces(tokens, rank + 1)
    pieces: list[list[_Token]] = []
    room = 0.0
    for start, end in zip([0, *cuts], [*cuts, len(tokens)], strict=True):
        part = tokens[start:end]
        size = _width(part)
        if pieces and size <= room:
            pieces[-1] += part
            room -= size
        else:
            pieces += _pieces(part, rank + 1)
            room = JOINED_WIDTH - size
    return pieces


def _breaks(tokens: list[_Token]) -> Iterator[tuple[int, int]]:
    """Where a piece may start, and how bad that is: after a gap, at `=`, at `+`, or in brackets."""
    brackets, previous = 0, None
    for index, token, depth in _nested(tokens):
        if depth == 0 and previous:
            if previous.text in _GAPS:
                yield index, 3 if brackets > 0 or previous.text == "," else 0
            elif token.rank and not previous.is_operator:
                yield index, 3 if brackets > 0 else token.rank
        brackets += (token.text in ("(", "[")) - (token.text in (")", "]"))
        previous = token


def _nested(tokens: list[_Token]) -> Iterator[tuple[int, _Token, int]]:
    """Each token but spaces, with its index and the number of groups open before it."""
    depth = 0
    for index, token in enumerate(tokens):
        if not token.is_space:
            yield index, token, depth
            depth += token.opens

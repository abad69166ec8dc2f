"""The students' grammar, which builds the shared tree."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any

from lark import Lark, Token, UnexpectedToken
from lark.lexer import Lexer

from psgen.errors import Unreadable
from psgen.expressions.tree import Call, Constant, Tree, call, depth
from psgen.expressions.typed.names import EULER, Vocabulary
from psgen.expressions.typed.tokens import Lexeme, lexemes

MAX_DEPTH = 100  # operations, each applied to the result of the one before

# `_BESIDE` joins a name to what stands before it: ln 2x is ln(2x), while √2x is √2·x.
GRAMMAR = """
?sum: product
    | sum _PLUS product -> add
    | sum _MINUS product -> subtract
?product: signed
    | product (_TIMES | _BESIDE) signed -> multiply
    | product _OVER signed -> divide
?signed: atom
    | atom _POWER signed -> power
    | _MINUS signed -> negate
    | _PLUS signed
    | ROOT signed -> apply
    | PREFIX run -> apply
?run: signed
    | run _BESIDE signed -> multiply
?atom: (NUMBER | NAME) -> leaf
    | atom _PERCENT -> percent
    | _OPEN sum _CLOSE
    | _BAR_OPEN sum _BAR_CLOSE -> absolute
    | CALL _OPEN sum _CLOSE -> apply

%declare NUMBER NAME CALL ROOT PREFIX _OPEN _CLOSE _BAR_OPEN _BAR_CLOSE
%declare _PLUS _MINUS _TIMES _BESIDE _OVER _POWER _PERCENT
"""


def parse(text: str, names: Vocabulary) -> Tree:
    """The tree of text in plain notation."""
    tokens: Any = list(lexemes(text, names))
    if not tokens:
        raise Unreadable("A value is missing. Type one.")
    try:
        tree: Any = _parser().parse(tokens)
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise Unreadable("The answer stops short. Finish it after the last sign.") from None
        raise Unreadable(_misplaced(error.token.value)) from None
    if len(tokens) > MAX_DEPTH and depth(tree) > MAX_DEPTH:
        raise Unreadable(f"The answer has too many steps. The limit is {MAX_DEPTH}.")
    return tree  # type: ignore[no-any-return]


def _misplaced(value: Tree | str) -> str:
    if isinstance(value, str):
        return f"Something is missing before `{value}`. Put a value there, or remove it."
    return "A sign or a bracket is missing. Check the answer."


def _node(function: str, children: list[Tree]) -> Tree:
    return Call(function, tuple(children))


class _Builder:
    """What each named rule of the grammar makes from its children."""

    add: Callable[..., Tree] = staticmethod(partial(_node, "+"))
    subtract: Callable[..., Tree] = staticmethod(partial(_node, "-"))
    multiply: Callable[..., Tree] = staticmethod(partial(_node, "*"))
    divide: Callable[..., Tree] = staticmethod(partial(_node, "/"))
    negate: Callable[..., Tree] = staticmethod(partial(_node, "neg"))
    absolute: Callable[..., Tree] = staticmethod(partial(_node, "abs"))

    def leaf(self, children: list[Token]) -> Any:
        return children[0].value

    def power(self, children: list[Tree]) -> Tree:
        return call("exp", children[1]) if children[0] is EULER else call("^", *children)

    def percent(self, children: list[Tree]) -> Tree:
        return call("/", children[0], Constant(100))

    def apply(self, children: list[Any]) -> Tree:
        return call(children[0].value, children[1])


class _ReadyTokens(Lexer):
    """Hands Lark the tokens, which depend on the question's variables."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, ready: Iterable[Lexeme]) -> Iterator[Token]:  # type: ignore[override]
        for kind, value in ready:
            if kind[0] == "_":
                yield _sign(kind, value)
            else:
                token = Token(kind, "")
                token.value = value
                yield token


_sign = cache(Token)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, start="sum", parser="lalr", lexer=_ReadyTokens, transformer=_Builder())

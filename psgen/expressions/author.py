"""The small subset of R in which authors write definitions. It is parsed, never run as code."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from importlib.util import cache_from_source
from typing import NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from psgen.expressions.numbers import simplest
from psgen.expressions.tree import Call, Constant, Name, Tree, call, depth

MAX_STATEMENT = 20_000  # characters
MAX_DEPTH = 60
MAX_DIGITS = 100

# Rules run from the loosest operator to the tightest, as in R's ?Syntax.
GRAMMAR = r"""
?start: expr | NAME ("<-" | "=") expr -> assign
?expr: or_ | or_ TILDE or_ -> binary | "if" "(" expr ")" expr "else" expr -> if_
?or_: and_ | or_ OR and_ -> binary
?and_: not_ | and_ AND not_ -> binary
?not_: compare | "!" not_ -> not_call
?compare: sum | sum COMPARE sum -> binary
?sum: product | sum SIGN product -> binary
?product: special | product TIMES special -> binary
?special: range | special SPECIAL range -> binary
?range: unary | range COLON unary -> binary
?unary: atom | atom POWER unary -> binary | SIGN unary -> signed
?atom: NUMBER -> number | STRING -> string | NAME -> name | "(" expr ")"
     | NAME "(" arguments ")" -> function
     | atom "[" arguments "]" -> index
     | atom "$" NAME -> field
arguments: argument ("," argument)*
argument: | expr | (NAME | STRING) "=" expr

TILDE: "~"
OR: /\|\|?/
AND: /&&?/
COMPARE: /[<>=!]=|<(?!-)|>/
SIGN: /[-+]/
TIMES: /\*(?!\*)|\//
SPECIAL: /%[a-z*\/]*%/
COLON: ":"
POWER: /\^|\*\*/
NUMBER.2: /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?L?/
STRING: /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/s
NAME: /([^\W\d_]|\.)[\w.]*|`[^`\n]+`/
%ignore /\s+|#[^\n]*/
"""

_SPELLINGS = {"**": "^", "&&": "&", "||": "|", "bquote": "quote"}
_ESCAPES = {"\\": "\\", '"': '"', "'": "'", "n": "\n"}
_NOT_IN_THE_SUBSET = {
    "[“”‘’]": "write straight quotes in place of curly ones",
    "[{}]": "braces are not in psgen's subset of R; write `if (test) a else b` without them",
    "->|<<-": "`->` and `<<-` are not in psgen's subset of R; write `name <- value`",
    r"\[\[": "`[[ ]]` is not in psgen's subset of R; write `x[2]` or `x$name`",
    r"^[\w.]+[\[$(].*<-": (
        "changing part of a value is not in psgen's subset of R; define a new name, "
        "as in `z <- c(2, x[-1])`"
    ),
}


class BadSyntax(ValueError):
    """Text that is not in the language. `line` counts from 0 within the statement."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class Statement(NamedTuple):
    text: str
    line: int  # from 0
    comment: str  # the `#'` lines above it


@lru_cache(maxsize=4096)
def parse_expression(text: str) -> Tree:
    """One expression, or one assignment as `Call("<-", (name, value))`."""
    if len(text) > MAX_STATEMENT:
        raise BadSyntax(f"this is longer than the limit of {MAX_STATEMENT:,} characters")
    try:
        tree: Tree = _parser().parse(text)  # type: ignore[assignment]
    except UnexpectedInput as error:
        raise BadSyntax(_explain(error, text), _line_of(error, text)) from None
    if depth(tree) > MAX_DEPTH:
        raise BadSyntax(f"this is nested deeper than the limit of {MAX_DEPTH}; name a part of it")
    return tree


_PIECE = re.compile(r""""(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|#[^\n]*|[^"'#()\[\]\n;]+|.""", re.S)


@lru_cache(maxsize=64)  # many problems source the same files
def statements(code: str) -> tuple[Statement, ...]:
    """Split as R does: a line ends a statement unless a bracket or an operator is left open."""
    return tuple(_split(code))


def _split(code: str) -> Iterator[Statement]:
    text, comment, start, line, brackets, last = "", "", 0, 0, 0, ""
    for piece in _PIECE.findall(code):
        if piece in "\n;" and brackets <= 0 and last not in set("+-*/^&|<>=%:"):
            if text:
                yield Statement(text, start, comment.strip())
                text, comment, brackets, last = "", "", 0, ""
        elif piece.startswith("#"):
            comment += piece[2:].removeprefix(" ") + "\n" if piece.startswith("#'") else ""
        elif text or piece.strip():
            start = start if text else line
            text += piece
            last = piece.strip()[-1:] or last
            brackets += (piece in "([") - (piece in ")]")
        line += piece.count("\n")
    if text:
        yield Statement(text, start, comment.strip())


def _is_unclosed(text: str) -> bool:
    pieces = _PIECE.findall(text)
    return pieces.count("(") + pieces.count("[") > pieces.count(")") + pieces.count("]")


def _line_of(error: UnexpectedInput, text: str) -> int:
    """A bracket left open swallows the statements below it, so the fault is where it began."""
    return 0 if _is_unclosed(text) else max(error.line - 1, 0)


def _explain(error: UnexpectedInput, text: str) -> str:
    if _is_unclosed(text):
        return "this is unfinished: a bracket or a quote that opens here is never closed"
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return "this is unfinished: a value or an `else` is missing"
    code = "".join(piece for piece in _PIECE.findall(text) if piece[0] not in "\"'")
    if word := re.search(r"\b(function|for|while|repeat)\b", code):
        return f"`{word[0]}` is not in psgen's subset of R; define each value by a formula"
    for pattern, advice in _NOT_IN_THE_SUBSET.items():
        if re.search(pattern, code):
            return advice
    rest = text[error.pos_in_stream or 0 :].partition("\n")[0]
    return f"cannot read `{rest[:30]}`; look for a missing operator, comma, quote or bracket"


def _unquoted(token: str) -> str:
    def unescape(match: re.Match[str]) -> str:
        if match[1] not in _ESCAPES or match[0] in (r"\ne", r"\neq", r"\nu", r"\not"):
            raise BadSyntax(f"write `\\{match[0]}` for `{match[0]}`: R doubles each backslash")
        return _ESCAPES[match[1]] + match[2]

    if token[0] in "\"'":
        return re.sub(r"\\(.)([A-Za-z]*)", unescape, token[1:-1], flags=re.S)
    return token.strip("`")


type Argument = tuple[str, Tree] | None  # None where it is left empty, as in m[, 1]


@v_args(inline=True)
class _Builder(Transformer[Token, Tree]):
    def number(self, token: str) -> Tree:
        if len(token) > MAX_DIGITS:
            raise BadSyntax(f"a number may have up to {MAX_DIGITS} digits")
        return Constant(simplest(Fraction(token.rstrip("L"))))

    def string(self, token: str) -> Tree:
        return Constant(_unquoted(token))

    def name(self, token: str) -> Tree:
        return Constant(token == "TRUE") if token in ("TRUE", "FALSE") else Name(_unquoted(token))

    def assign(self, name: str, value: Tree) -> Tree:
        return call("<-", Name(_unquoted(name)), value)

    def binary(self, left: Tree, operator: str, right: Tree) -> Tree:
        return call(_SPELLINGS.get(operator, str(operator)), left, right)

    def signed(self, sign: str, operand: Tree) -> Tree:
        return call("neg", operand) if sign == "-" else operand

    def not_call(self, operand: Tree) -> Tree:
        return call("!", operand)

    def if_(self, condition: Tree, yes: Tree, no: Tree) -> Tree:
        return call("if", condition, yes, no)

    def field(self, record: Tree, name: str) -> Tree:
        return call("$", record, Constant(_unquoted(name)))

    def index(self, subject: Tree, subscripts: tuple[Argument, ...]) -> Tree:
        return call("[", subject, *(each[1] if each else Constant(True) for each in subscripts))

    def function(self, name: str, arguments: tuple[Argument, ...]) -> Tree:
        labels = tuple(each[0] for each in arguments if each)
        trees = tuple(each[1] for each in arguments if each)
        if len(set(named := [label for label in labels if label])) < len(named):
            raise BadSyntax(f"two arguments of `{name}` have the same name")
        return Call(_SPELLINGS.get(name, _unquoted(name)), trees, labels if named else ())

    def arguments(self, *arguments: Argument) -> tuple[Argument, ...]:
        return arguments

    def argument(self, *pieces: Tree) -> Argument:
        return (_unquoted(str(pieces[0])) if pieces[1:] else "", pieces[-1]) if pieces else None


@cache
def _parser() -> Lark:
    """Its tables are a pickle, so they are kept beside this module's bytecode, where whoever can
    write can already change the code. Lark's own choice is the shared temporary folder."""
    tables = f"{cache_from_source(__file__)}.lark"
    return Lark(GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder(), cache=tables)

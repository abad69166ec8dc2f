"""Plain text as the grammar's tokens, with the products that people leave unwritten put in."""

import re
from collections.abc import Iterator

from psgen.errors import Unreadable
from psgen.expressions.tree import Constant, Tree, call
from psgen.expressions.typed.names import Vocabulary
from psgen.expressions.typed.numerals import MIXED, decimal_value

# The terminal's name, and the tree or the function that it carries, or else its text.
type Lexeme = tuple[str, Tree | str]

SIDE_BY_SIDE = "Two numbers stand side by side. Give one, or put a sign between them."

_SIGNS = {
    "+": "_PLUS",
    "-": "_MINUS",
    "*": "_TIMES",
    "·": "_TIMES",
    "/": "_OVER",
    "^": "_POWER",
    "%": "_PERCENT",
    **dict.fromkeys("([{", "_OPEN"),
    **dict.fromkeys(")]}", "_CLOSE"),
}
_OPENER = {")": "(", "]": "[", "}": "{"}
_ENDS_VALUE = frozenset({"NUMBER", "NAME", "_CLOSE", "_BAR_CLOSE", "_PERCENT"})
_STARTS_VALUE = frozenset({"NUMBER", "NAME", "_OPEN", "_BAR_OPEN", "CALL", "ROOT", "PREFIX"})
_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)(?:([eE])([-+]?\d+))?", re.ASCII)
_MIXED = re.compile(MIXED, re.ASCII)
_BRACKET_NEXT = re.compile(r" ?[(\[{]")


def lexemes(text: str, names: Vocabulary) -> Iterator[Lexeme]:
    opened: list[str] = []
    position, previous = 0, ""
    while position < len(text):
        character, end = text[position], position + 1
        value: Tree | str = character
        if character == " ":
            position = end
            continue
        if kind := _SIGNS.get(character):
            if kind == "_OPEN":
                opened.append(character)
            elif kind == "_CLOSE" and (not opened or opened.pop() != _OPENER[character]):
                raise Unreadable(f"The bracket `{character}` has no partner. Check the brackets.")
        elif number := _NUMBER.match(text, position):
            if previous in ("NUMBER", "_PERCENT"):
                raise Unreadable(SIDE_BY_SIDE)
            may_mix = previous not in ("_POWER", "_OVER")  # 1/2 3/4 is two numbers
            kind, (value, end) = "NUMBER", _number(number, names, may_mix)
        elif character.isalpha():
            value, end = names.read(text, position)
            kind = _function_kind(value, text, end) if isinstance(value, str) else "NAME"
        elif character == "|" and previous in _ENDS_VALUE and opened[-1:] == ["|"]:
            kind, value = "_BAR_CLOSE", opened.pop()
        elif character == "|":
            kind = "_BAR_OPEN"
            opened.append(character)
        elif character in ",;":
            raise Unreadable(f"`{character}` cannot be read here. Give one answer, not a list.")
        else:
            raise Unreadable(f"`{character}` cannot be read here. Type the answer without it.")
        if previous in _ENDS_VALUE and kind in _STARTS_VALUE:
            yield "_BESIDE" if kind == "NAME" else "_TIMES", "*"
        yield kind, value
        position, previous = end, kind
    if opened:
        raise Unreadable(f"The bracket `{opened[-1]}` is never closed. Check the brackets.")


def _number(number: re.Match[str], names: Vocabulary, may_mix: bool) -> tuple[Tree, int]:
    if may_mix and (mixed := _MIXED.match(number.string, number.start())):
        whole, top, bottom = map(int, mixed.groups())
        if top < bottom:
            fraction = call("/", Constant(top), Constant(bottom))
            return call("+", Constant(whole), fraction), mixed.end()
    digits, letter, exponent = number.groups()
    if not letter or letter in names.variables:  # with a variable e, 2e-1 is 2·e − 1
        return Constant(decimal_value(digits)), number.end(1)
    return Constant(decimal_value(digits, int(exponent))), number.end()


def _function_kind(function: str, text: str, end: int) -> str:
    if _BRACKET_NEXT.match(text, end):
        return "CALL"
    return "ROOT" if function == "sqrt" else "PREFIX"

"""TeX as Unicode text: β̂₁ = (Σxy − nx̄ȳ)/Sxx. A matrix takes several lines.

It reads TeX itself, because importing latex2mathml would take much of a command's time.
"""

import re
from typing import NamedTuple

from psgen.render import text_symbols as symbols
from psgen.render.plain import printable
from psgen.render.text_layout import beside, fenced, grid

MAX_NESTING = 60

_TOKEN = re.compile(
    r"\\(?:begin|end)\{[a-zA-Z*]+\}|\\(?:text[a-z]*|mbox|operatorname|mathrm)\s*\{[^{}\\]*(?:\\.[^{}\\]*)*\}"
    r"|\\[a-zA-Z]+|\\.|(?<=[_^])[0-9]|[0-9]+(?:(?:\.|\{,\})[0-9]+)*|\S",
    re.DOTALL,
)
_PAIRS = {"(": ")", "[": "]"}
_ENDS = ("}", "&", "\\\\", r"\right", r"\end")


class Atom(NamedTuple):
    """A run of text, and its role: a value, bracket, name, fraction, root, power or operator."""

    text: str
    role: str = "value"


_OPERANDS = ("value", "bracket", "name", "fraction", "root", "power")


def tex_to_text(tex: str) -> str:
    reader = _Reader(printable(tex))
    atoms = reader.row()
    while reader.tokens:  # a stray closing token
        reader.tokens.pop()
        atoms += reader.row()
    return _join(atoms)


class _Reader:
    def __init__(self, tex: str) -> None:
        tex = re.sub(r"(\\[dt]?frac)\s*([0-9])", r"\1{\2}", tex)
        self.tokens: list[str] = _TOKEN.findall(tex)[::-1]
        self.depth = 0

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self) -> str:
        return self.tokens.pop() if self.tokens else ""

    def at_end(self) -> bool:
        return not self.tokens or self.peek().partition("{")[0] in _ENDS

    def row(self, until: tuple[str, ...] = ()) -> list[Atom]:
        atoms: list[Atom] = []
        while not self.at_end() and self.peek() not in until:
            group = [] if self.peek() in ("^", "_") else self.item()
            while self.peek() in ("^", "_"):
                group = [_scripted(group, self.take(), self.item())]
            atoms += group
        return atoms

    def item(self) -> list[Atom]:
        """One token with its arguments, or one group."""
        if self.at_end():
            return []
        if self.depth > MAX_NESTING:
            return [Atom(self.take())]
        self.depth += 1
        atoms = self.read(self.take())
        self.depth -= 1
        return atoms

    def read(self, token: str) -> list[Atom]:
        if token == "{":
            atoms = self.row()
            self.take()
            return atoms or [Atom("", "empty")]
        if token in _PAIRS:
            inside = _join(self.row(until=(")", "]")))
            close = self.take() if self.peek() in (")", "]") else ""
            return [Atom(fenced(token, inside, close), "bracket")]
        if token == r"\left":
            opening, inside, _, closing = self.take(), _join(self.row()), self.take(), self.take()
            left, right = ("" if end == "." else symbols.symbol(end) for end in (opening, closing))
            return [Atom(fenced(left, inside, right), "bracket")]
        if token in (r"\frac", r"\dfrac", r"\tfrac"):
            return [_fraction(self.item(), self.item())]
        if token == r"\sqrt":
            index = _join(self.item())[1:-1] if self.peek() == "[" else ""
            radicand = _operand(self.item(), ("value", "bracket", "name"))
            return [Atom(beside(symbols.script("^", index) + "√", radicand), "root")]
        if token in symbols.ACCENTS:
            return [Atom(symbols.accented(_join(self.item()), token))]
        if token in symbols.FONTS:
            return self.item()
        if token.startswith(r"\begin{"):
            return [self.environment(token[7:-1])]
        if token.endswith("}") and len(token) > 2:
            text = token[:-1].partition("{")[2]
            text = re.sub(r"\\(.)", r"\1", text)
            return [Atom(text, "name" if text.isalpha() else "text")]
        text = symbols.symbol(token.replace("{,}", ","))
        return [Atom(text, symbols.role(text))] if text else []

    def environment(self, name: str) -> Atom:
        columns = _join(self.item()).replace(" ", "") if name == "array" else ""
        rows: list[list[str]] = [[]]
        while True:
            rows[-1].append(_join(self.row()))
            if (token := self.take()) == "\\\\":
                rows.append([])
            elif token != "&":
                break
        rows = [row for row in rows if any(row)]
        if name.startswith(("align", "split")):
            return Atom(grid(rows, "rl" * 9, gap=" "), "text")
        left, right = symbols.MATRIX_FENCES.get(name, ("", ""))
        body = grid(rows, columns or ("ll" if name == "cases" else ""))
        return Atom(fenced(left, body, right), "bracket")


def _operand(atoms: list[Atom], bare: tuple[str, ...]) -> str:
    """The text, in parentheses unless it is one atom of a role that needs none, or f(x)."""
    roles = [atom.role for atom in atoms]
    if (len(roles) == 1 and roles[0] in bare) or roles == ["name", "bracket"]:
        return _join(atoms)
    return fenced("(", _join(atoms), ")")


def _fraction(top: list[Atom], bottom: list[Atom]) -> Atom:
    roles = [atom.role for atom in top]
    loose = "sign" in roles[1:] or "fraction" in roles
    over = _operand(top, ()) if loose else _join(top)
    under = _operand(bottom, ("value", "bracket", "name", "root", "power"))
    return Atom(beside(over, "/", under), "fraction")


def _scripted(base: list[Atom], mark: str, script: list[Atom]) -> Atom:
    written = symbols.script(mark, _join(script).replace(" ", ""))
    bare = ("value", "bracket", "name", "sum", "empty", "text", *(["power"] * (mark == "_")))
    text = _operand(base, bare) if base else ""
    first, newline, rest = text.partition("\n")
    if base and base[0].role == "sum":
        return Atom(text + written, "sum")
    role = "name" if written[-1:].isascii() else "value"
    return Atom(first + written + newline + rest, "power" if mark == "^" else role)


def _join(atoms: list[Atom]) -> str:
    """Space the atoms, and bracket a fraction only where it would be misread."""
    parts: list[str] = []
    edge = Atom("", "edge")
    for before, atom, after in zip([edge, *atoms], atoms, [*atoms[1:], edge], strict=False):
        text, role = atom
        follows_value = before.role in (*_OPERANDS, "empty", "text")
        if role == "fraction":
            touches = before.role in _OPERANDS or after.role in (*_OPERANDS, "sum")
            signed = text.startswith("−") and before.role in ("sign", "times")
            if touches or signed or before.text in ("/", "÷"):
                text = fenced("(", text, ")")
        elif role in ("relation", "times") or (role == "sign" and follows_value):
            text = f"{' ' * (before is not edge)}{text} "
        elif role == "comma" and after.role != "space":
            text += " "
        elif role in _OPERANDS and before.role == "root":
            parts.append("·")
        elif role in ("value", "name", "power", "sum") and before.role in _OPERANDS:
            digits = text[:1].isdigit() and before.text[-1:].isdecimal()
            named = "name" in (role, before.role) and "|" not in (text, before.text)
            parts.append(" " * (digits or named))
        parts.append(text)
    return "\n".join(line.rstrip() for line in beside(*parts).split("\n"))

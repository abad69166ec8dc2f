"""An author's Markdown with `r …` holes, and the typesetting of each value for its place."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from psgen.errors import Undefined
from psgen.expressions.evaluate import Evaluator, Scope
from psgen.expressions.numerals import Numerals
from psgen.expressions.precision import DEFAULT_PLACES
from psgen.expressions.tex import GREEK, Typesetter, bracketed, matrix_tex
from psgen.expressions.tree import Constant, Tree, walk
from psgen.expressions.values import Formula, Matrix, Value, elements, is_number
from psgen.expressions.vectors import as_text
from psgen.problems.content import Block, Content, Dataset, Figure
from psgen.problems.models import Printout

type Symbols = Callable[[str], str]

_TOKEN = re.compile(r"`r\s++([^`]+)`|`[^`]*`|\\.|(\$\$?)", re.S)
_VARIABLE = re.compile(rf"\s*(\\,)?\s*([A-Za-z(]|\\(hat|bar|sqrt|sum|left|{GREEK})(?![a-z]))")
_DECIMAL = re.compile(r"-?[\d.]+")
_NUMERAL = re.compile(r"-?([\d.]+|\\frac\{\d+\}\{\d+\})")
_ENDS_IN_A_FACTOR = re.compile(r"([\d)]|(?<![\\A-Za-z])[A-Za-z])$")
_PLAIN = Numerals.for_values((), DEFAULT_PLACES)
_LEAD = 6  # characters before a value that can bear on it, as many as `\times` has


@dataclass(frozen=True, slots=True)
class Hole:
    tree: Tree
    run: Evaluator
    formula: Hashable  # tells which `$…$` it stands in; None in prose
    place: str

    def value(self, scope: Scope) -> Value:
        try:
            return self.run(scope)
        except ArithmeticError as error:
            raise located(error, self.place) from error


@dataclass(frozen=True)
class Template:
    pieces: tuple[str | Hole, ...] = ()  # text and holes by turns, with text at both ends
    place: str = ""

    @staticmethod
    def joined(paragraphs: Sequence[Template]) -> Template:
        pieces: list[str | Hole] = [""]
        for paragraph in paragraphs:
            pieces[-1:] = [f"{pieces[-1]}\n\n{paragraph.pieces[0]}", *paragraph.pieces[1:]]
        return Template(tuple(pieces), paragraphs[0].place) if paragraphs else Template()

    @cached_property
    def _plain(self) -> str:
        return str(self.pieces[0]).strip() if self.pieces else ""

    @cached_property
    def holes(self) -> list[Hole]:
        return [piece for piece in self.pieces if isinstance(piece, Hole)]

    def fill(self, scope: Scope, symbols: Symbols) -> Content:
        if len(self.pieces) > 1:
            try:
                blocks = self._blocks(scope, symbols)
            except ArithmeticError as error:
                raise located(error, self.place) from error
            return tuple(filter(None, blocks))
        return (self._plain,) if self._plain else ()

    def text(self, scope: Scope, symbols: Symbols) -> str:
        if len(self.pieces) > 1:
            return "\n\n".join([b for b in self.fill(scope, symbols) if isinstance(b, str)])
        return self._plain

    def _blocks(self, scope: Scope, symbols: Symbols) -> list[Block]:
        holes = self.holes
        values = [hole.value(scope) for hole in holes]
        together: dict[Hashable, list[Value]] = {}
        for hole, value in zip(holes, values, strict=True):
            if type(value) is not int and type(value) is not str:  # these leave the style open
                together.setdefault(hole.formula or id(hole), []).extend(_numbers_in(value))
        blocks: list[Block] = []
        text, *texts = map(str, self.pieces[::2])
        for hole, value, following in zip(holes, values, texts, strict=True):
            if isinstance(value, (Figure, Dataset)):
                blocks += [text.strip(), value]
                text = ""
            else:
                beside = together.get(hole.formula or id(hole))
                numerals = Numerals.for_values(beside, DEFAULT_PLACES) if beside else _PLAIN
                if hole.formula:
                    text = _in_maths(text, _tex(value, symbols, numerals), following)
                else:
                    text += _in_prose(value, symbols, numerals)
            text += following
        return [*blocks, text.strip()]


class Located(Undefined):
    """An `Undefined` whose message already begins with the file and line."""


def located(error: ArithmeticError, place: str, subject: str = "this") -> Located:
    if isinstance(error, Located):
        return error
    cause = error if isinstance(error, Undefined) else "it divides by zero or is out of range"
    return Located(f"{place}: {subject} has no value, as {cause}")


def scan(text: str) -> Iterator[tuple[str, str, int]]:
    """For each hole, the text before it, its code and which formula it is in; then the rest."""
    start, formulas, opening = 0, 0, ""
    for match in _TOKEN.finditer(text):
        if match[1]:
            yield text[start : match.start()], match[1], formulas if opening else 0
            start = match.end()
        elif match[2] and not opening:
            opening, formulas = match[2], formulas + 1
        elif match[2]:
            opening = ""
    if opening:
        raise Undefined(r"a `$` is never closed; write `\$` for a dollar sign")
    yield text[start:], "", 0


def _numbers_in(value: Value) -> list[Value]:
    if isinstance(value, Formula):
        value = tuple(node.value for node in walk(value.tree) if isinstance(node, Constant))
    return [item for item in elements(value) if is_number(item)]


def _tex(value: Value, symbols: Symbols, numerals: Numerals) -> str:
    if isinstance(value, (str, bool)):
        return as_text(value)
    if is_number(value):
        return numerals(value)
    if isinstance(value, Formula):
        return Typesetter(symbols, numerals)(value.tree)
    if isinstance(value, Matrix):
        return matrix_tex((_tex(each, symbols, numerals) for each in row) for row in value.rows)
    if type(value) is tuple:
        return r",\; ".join(_tex(item, symbols, numerals) for item in value)
    raise Undefined("a whole list cannot be printed; choose a field with `$`")


def _in_prose(value: Value, symbols: Symbols, numerals: Numerals) -> str:
    if isinstance(value, Printout):
        return value.markdown()
    if type(value) is tuple:
        return ", ".join(_in_prose(item, symbols, numerals) for item in value)
    tex = _tex(value, symbols, numerals)
    if _DECIMAL.fullmatch(tex):
        return tex.replace("-", "−")
    return tex if isinstance(value, str | bool) else f"${tex}$"


def _in_maths(before: str, tex: str, after: str) -> str:
    """Append a value to a formula, so that it never reads `+ -3`, `1x` or `-2^2` for (−2)²."""
    lead, negative = before.rstrip()[-_LEAD:], tex.startswith("-")
    if lead.endswith(("_", "^")):
        return f"{before}{{{tex}}}"
    if not _NUMERAL.fullmatch(tex):
        return before + tex
    raised = after.lstrip().startswith("^") and (negative or "frac" in tex)
    if raised or (negative and re.search(r"(-|\\times|\\cdot|\\div|\\pm|/)$", lead)):
        return before + bracketed(tex)
    if _ENDS_IN_A_FACTOR.search(lead):
        return before + bracketed(tex)
    if negative and lead.endswith("+"):
        before, tex = f"{before.rstrip()[:-1]}- ", tex[1:]
    if tex in ("1", "-1") and _VARIABLE.match(after) and not after.lstrip().startswith("("):
        tex = tex[:-1]
    return before + tex

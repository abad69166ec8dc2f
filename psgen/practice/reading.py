"""How an answer is being read, before it is marked. This never looks at the key."""

from psgen.errors import Unreadable
from psgen.expressions.display import decimal_places
from psgen.expressions.numbers import PI
from psgen.expressions.numerals import Numerals, result_links
from psgen.expressions.tex import Typesetter
from psgen.expressions.typed import Reading, read_bracket, read_formula, read_number
from psgen.marking.feedback import literal, quoted
from psgen.marking.marks import Typed
from psgen.problems.variant import Asked, Variant

_NUMERALS = Numerals(6)


def preview(variant: Variant, asked: Asked, typed: Typed) -> str:
    """Markdown: what a number, an interval's two ends or a formula is read as, or why it is not."""
    texts = [text for text in ([typed] if isinstance(typed, str) else typed) if text.strip()]
    if not texts or not (asked.is_numeric or asked.kind == "formula"):
        return ""
    try:
        return "Read as " + " to ".join(_read(variant, asked, text) for text in texts)
    except Unreadable as error:
        return quoted(str(error))


def _read(variant: Variant, asked: Asked, text: str) -> str:
    if asked.kind == "formula":
        typeset = Typesetter(variant.symbol, lambda x: r"\pi" if x == PI else _NUMERALS(x))
        return f"${typeset(read_formula(text, asked.variables))}$".replace(r"\frac", r"\dfrac")
    if asked.part.tails and (bounds := read_bracket(text)):
        low, high = ([] if bound is None else [_NUMERALS(bound)] for bound in bounds)
        return f"${' < '.join([*low, 'p', *high])}$"
    return " or ".join(_number(reading, asked.precision.places) for reading in read_number(text))


def _number(reading: Reading, places: int) -> str:
    """Arithmetic is followed by its value, where a misplaced bracket shows."""
    shown, last = " = ".join(literal(side.text) for side in reading), reading[-1]
    if last.places is not None or (last.finished and decimal_places(last.value, 0) is not None):
        return shown
    return "{} ${} {}$".format(shown, *result_links(last.value, places + 1)[-1])

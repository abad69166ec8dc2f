"""What students type, read into numbers and trees. Each reader raises only `Unreadable`."""

from psgen.expressions.typed.brackets import read_bracket
from psgen.expressions.typed.formulas import read_formula
from psgen.expressions.typed.intervals import read_interval
from psgen.expressions.typed.letters import read_letters
from psgen.expressions.typed.numbers import Reading, Side, read_number
from psgen.expressions.typed.printing import formula_text

__all__ = [
    "Reading",
    "Side",
    "formula_text",
    "read_bracket",
    "read_formula",
    "read_interval",
    "read_letters",
    "read_number",
]

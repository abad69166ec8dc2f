"""Small pieces of plain text that pages and the terminal share."""

import re
from fractions import Fraction
from string import ascii_lowercase

from psgen.problems.content import Question

# What XML forbids, what a terminal obeys, and what would reorder the text around it.
CONTROL = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """The text without control characters. Tabs and line ends stay."""
    return CONTROL.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def marks_text(marks: Fraction) -> str:
    """Such as "1 mark" or "2.5 marks"."""
    number = marks.numerator if marks.denominator == 1 else f"{round(float(marks), 2):g}"
    return f"{number} mark{'s' * (marks != 1)}"


def part_label(index: int) -> str:
    """The first part is (a), and (aa) follows (z)."""
    return f"({ascii_lowercase[index % 26] * (index // 26 + 1)})"


def shared_instruction(question: Question) -> str:
    """The instruction of all the question's numeric parts, if several have the same."""
    found = [part.instruction for part in question.parts if part.kind in ("number", "interval")]
    return found[0] if len(found) > 1 and len(set(found)) == 1 else ""

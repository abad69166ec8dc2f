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


def instructions(question: Question) -> tuple[str, list[str]]:
    """The instruction that all numeric parts start with, if any, and what is left for each part."""
    numeric = [part.instruction for part in question.parts if part.kind in ("number", "interval")]
    shared = min(numeric, key=len, default="")
    if len(numeric) < 2 or not all(each.startswith(shared) for each in numeric):
        shared = ""
    return shared, [part.instruction.removeprefix(shared).strip() for part in question.parts]

"""Answers that a spreadsheet may have disguised. None is marked as a wrong number."""

import re

from psgen.classroom.results import Part
from psgen.marking.marks import Verdict
from psgen.problems.variant import Asked

_ACCOUNTING = re.compile(r"[$€£]?\s*\(\s*[$€£]?[\d.,]+\s*%?\)")
_COUNT_OF_DAYS = re.compile(r"[1-5]\d{4}")  # 3/4 taken for a date, and then shown as a number
_LARGEST_DAY = 31


def doubted(part: Part, asked: Asked) -> Part:
    """The part, sent to review if its cell has another reading. Credit that it earned stays."""
    if _ACCOUNTING.fullmatch(part.typed):
        why = "a spreadsheet may show a negative number in brackets"
    elif (
        _COUNT_OF_DAYS.fullmatch(part.typed)
        and part.status == "wrong"
        and abs(float(asked.key)) <= _LARGEST_DAY
    ):
        why = "a spreadsheet may have turned a fraction into this count of days"
    else:
        return part
    was = part.verdict
    if part.marks:
        return part._replace(verdict=Verdict(was.status, was.feedback, was.read_as, review=why))
    verdict = Verdict("unreadable", f"This is not clear, as {why}.", review=why)
    return part._replace(verdict=verdict)

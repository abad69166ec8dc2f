"""Notices a paper whose numbers are the key to another sheet: an unrecorded spare, or a copy."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cached_property

from psgen.classroom.results import Result
from psgen.files.columns import read_number
from psgen.quiz.key import Key, Sheet

_PLACES, _LARGEST = 2, 10**15
_FEWEST = 2  # numbers that must agree with a spare, or the student's own other sheet
_FEWEST_OF_A_CLASSMATE = 3  # among thousands of sheets, two agree by chance


class Lookalikes:
    def __init__(self, key: Key) -> None:
        self._sheets = key.sheets

    def of(self, result: Result) -> Sheet | None:
        """The sheet that most of a paper's numbers fit, if none of them fits its own."""
        typed = [(p, value) for p in result.parts if (value := _rounded(p.typed)) is not None]
        if len(typed) < _FEWEST or any(part.verdict.status == "correct" for part, _ in typed):
            return None
        places = ((part.question, part.name, value) for part, value in typed)
        agreeing = Counter(index for place in places for index in self._index.get(place, ()))
        for index, count in agreeing.most_common():
            sheet = self._sheets[index]
            fewest = _FEWEST if could_have_sat(result, sheet) else _FEWEST_OF_A_CLASSMATE
            if sheet is not result.sheet and count >= fewest and 2 * count > len(typed):
                return sheet
        return None

    @cached_property
    def _index(self) -> dict[tuple[int, str, float | None], list[int]]:
        index = defaultdict(list)
        for position, sheet in enumerate(self._sheets):
            for number, issued in enumerate(sheet.questions, 1):
                for name, answer in issued.answers.items():
                    if isinstance(answer, str):
                        index[number, name, _rounded(answer)].append(position)
        return index


def could_have_sat(result: Result, sheet: Sheet) -> bool:
    """With no mix-up in the room: it is their own make-up, or a spare."""
    return sheet.kind == "spare" or (sheet.kind == "named" and sheet.student == result.student)


def _rounded(text: str) -> float | None:
    """A plain decimal or fraction."""
    above, _, below = text.replace(",", ".").partition("/")
    top, bottom = read_number(above.strip()), read_number(below.strip() or "1")
    if top is None or not bottom or not -_LARGEST < (value := Fraction(top, bottom)) < _LARGEST:
        return None
    return round(float(value), _PLACES)

"""Notices answers to other numbers: an unrecorded spare, a copy, or an exported bank."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from psgen.classroom.results import Result
from psgen.classroom.standings import Attempt
from psgen.files.columns import read_number
from psgen.quiz.key import Key, Sheet

_PLACES, _LARGEST = 2, 10**15
_FEWEST = 2  # numbers that must agree with a spare, or the student's own other sheet
_FEWEST_OF_A_CLASSMATE = 3  # among thousands of sheets, two agree by chance
_FITTING = ("correct", "imprecise", "mistake")  # statuses that only a sheet's own numbers give
_FEWEST_FITTING = 1 / 5  # of a question's numbers, if students worked from their own sheets
_FEWEST_FOR_A_PATTERN = 5
_USUAL_GAP = 1 / 20  # of full marks, between two graders of the same numbers


class Lookalikes:
    def __init__(self, key: Key) -> None:
        self._sheets = key.sheets

    def of(self, result: Result) -> Sheet | None:
        """The sheet that most of a paper's numbers fit, if none of them fits its own."""
        right = (part for part in result.parts if part.verdict.status == "correct")
        if any(_rounded(part.typed) is not None for part in right):
            return None
        typed = [(p, value) for p in result.parts if (value := _rounded(p.typed)) is not None]
        if len(typed) < _FEWEST:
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


def seem_foreign(rows: Sequence[Attempt], key: Key) -> bool:
    """Whether a Moodle download seems to answer other numbers. No column of it says which."""
    fits = defaultdict(list)
    for entry, result in rows:
        asked = (asked for variant in key.variants(entry.sheet) for asked in variant.asked)
        for each, part in zip(asked, result.parts, strict=True):
            if each.is_numeric and part.typed and part.out_of:
                fits[part.question].append(part.verdict.status in _FITTING)
    large = (each for each in fits.values() if len(each) >= _FEWEST_FOR_A_PATTERN)
    if any(sum(each) < _FEWEST_FITTING * len(each) for each in large):
        return True
    return bool(fits) and not any(map(any, fits.values()))


def moodle_gave_more(rows: Sequence[Attempt]) -> bool:
    """Had the students simply done badly, Moodle's own grades would be no better than psgen's."""
    pairs = ((entry.submission.share, result) for entry, result in rows if result.out_of)
    gaps = [share - each.marks / each.out_of for share, each in pairs if share is not None]
    return sum(gaps) > _USUAL_GAP * len(gaps)


def _rounded(text: str) -> float | None:
    """A plain decimal or fraction."""
    above, _, below = text.replace(",", ".").partition("/")
    top, bottom = read_number(above.strip()), read_number(below.strip() or "1")
    if top is None or not bottom or not -_LARGEST < (value := Fraction(top, bottom)) < _LARGEST:
        return None
    return round(float(value), _PLACES)

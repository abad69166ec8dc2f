"""Tell from a response sheet's header what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from psgen.errors import InputError
from psgen.quiz.roster import HEADERS, plain

_DETAILS = {
    "student": [*HEADERS["id"], "student"],
    "email": HEADERS["email"],
    "sheet": ["sheet", "sheetcode", "code", "version"],
    "quiz": ["quiz", "quizid"],
    "marker": ["marker", "markedby", "grader"],
    "time": ["timestamp", "completiontime", "completed", "submitted", "submittedat", "time"],
    "status": ["status", "state"],
}
# A form's own wording, such as "What is your student number?"
_ASKS_FOR = {"student": "student(id|number)", "email": "email", "sheet": "sheetcode"}
_FORM_SCORE = re.compile(r"(?i)^(points|feedback) - |\[(score|feedback)\]$")
_MOODLE = re.compile(r"response(\d{1,4})")
_GRADE = re.compile(r"(?i)grade/(\d+(?:[.,]\d+)?)")
_PART = re.compile(
    r"(?i)(?:q|question)?\s*(\d{1,4})(?!(?:st|nd|rd|th)\b)[\s._:()-]*"
    r"([^\W\d]\w*(?:\.(?!lower|upper|mark)\w+)*)"
    r"(?:[\s.:(]+(lower|upper)\b|[\s.(]+(mark)s?\)?\s*(?:$|[:(\[/]))?"
)


@dataclass
class Layout:
    """Column indexes. An answer has one column, or two for the ends of an interval."""

    details: dict[str, list[int]] = field(default_factory=dict)
    answers: dict[tuple[int, str], list[int]] = field(default_factory=dict)
    marks: dict[tuple[int, str], int] = field(default_factory=dict)
    responses: dict[int, int] = field(default_factory=dict)  # Moodle's, one to a question
    grade: tuple[int, str] | None = None  # Moodle's, with what it is out of


def is_response_header(cells: Sequence[str]) -> bool:
    details = _details(cells)
    who = {index for kind in _ASKS_FOR for index in details[kind]}
    others = [cell for index, cell in enumerate(cells) if index not in who]
    return bool(who) and any(_PART.match(c) or _MOODLE.fullmatch(plain(c)) for c in others)


def read_layout(name: str, header: Sequence[str]) -> Layout:
    layout = Layout(_details(header))
    taken = {index for indexes in layout.details.values() for index in indexes}
    columns: dict[tuple[int, str, str], int] = {}
    for index, title in enumerate(header):
        if index in taken or _FORM_SCORE.search(title):
            continue
        if grade := _GRADE.fullmatch(title):
            layout.grade = index, grade[1]
        if moodle := _MOODLE.fullmatch(plain(title)):
            key = int(moodle[1]), "", "response"
        elif match := _PART.match(title):
            key = int(match[1]), match[2], (match[3] or match[4] or "").lower()
        else:
            continue
        if columns.setdefault(key, index) != index:
            raise _twice(name, header[columns[key]], title)
    for (number, part, role), index in columns.items():
        ends = [columns.get((number, part, end), -1) for end in ("lower", "upper")]
        if role == "response":
            layout.responses[number] = index
        elif role == "mark":
            layout.marks[number, part] = index
        else:
            indexes = ends if role and -1 not in ends else [index]
            if (earlier := layout.answers.setdefault((number, part), indexes)) != indexes:
                raise _twice(name, header[earlier[0]], header[index])
    return layout


def _details(header: Sequence[str]) -> dict[str, list[int]]:
    names = ["" if _FORM_SCORE.search(title) else plain(title) for title in header]
    if "completiontime" in names and "id" in names:  # Microsoft Forms numbers its responses
        names[names.index("id")] = ""
    details = {
        kind: [i for word in words for i, name in enumerate(names) if name == word]
        for kind, words in _DETAILS.items()
    }
    for kind, wording in _ASKS_FOR.items():
        details[kind] += [i for i, name in enumerate(names) if re.search(wording, name)]
    # In Google's download, Username is the e-mail address.
    details["student"].sort(key=lambda index: names[index] == "username")
    return details


def _twice(name: str, first: str, second: str) -> InputError:
    return InputError(
        f"{name}: the columns `{first}` and `{second}` are for the same part. Delete or rename one."
    )

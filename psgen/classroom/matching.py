"""Ties each submission to a student and to the numbers that they were given, or refuses to."""

from collections import defaultdict
from collections.abc import Sequence

from psgen.classroom.entries import Entry, placed_on
from psgen.classroom.keys import seal_of
from psgen.classroom.overrides import Override
from psgen.classroom.parts import mark_parts, part_named
from psgen.classroom.register import Register
from psgen.classroom.results import Concern, Grades
from psgen.classroom.submission import Submission
from psgen.errors import InputError
from psgen.quiz.codes import read_code
from psgen.quiz.key import Key, Sheet
from psgen.quiz.roster import Student

_UNTRUSTED = (
    "it gives marks but may be a student's own file, so they were ignored. "
    "Markers can use `psgen enter`, or a response sheet outside a zip."
)


class Matcher:
    def __init__(
        self, key: Key, register: Register, overrides: Sequence[Override], grades: Grades
    ) -> None:
        self._key, self._register, self._grades = key, register, grades
        self._sat = {o.student: register.sheet(o.sheet) for o in overrides if o.sheet}
        self._guests: dict[str, Student] = {}  # on no roster
        self._named: dict[str, dict[str, Sheet]] = defaultdict(dict)  # sheets by id and code
        self._sitters: dict[str, dict[Student, None]] = defaultdict(dict)  # by code
        for id, sheet in self._sat.items():
            self._sitters[sheet.sheet][register.students.get(id) or self._guest(id)] = None

    def match(self, submissions: Sequence[tuple[int, Submission]]) -> list[Entry]:
        """In two passes, as one submission may say who sat the sheet of another."""
        claims, entries = [], []
        for position, submission in submissions:
            student = None
            try:
                student = self._register.who(submission.student, submission.email)
                claims.append((position, submission, *self._claim(submission, student)))
            except InputError as error:
                self._reject(submission, student, error)
        for position, submission, student, sheet in claims:
            try:
                student = student or self._sitter(submission, sheet)
                sheet = sheet or self._likeliest(submission, student)
                entry = self._entry(position, submission, student, sheet)
                is_alone = len(submissions) == 1 and not submission.tabular
                if entry.strays and (is_alone or not (entry.answers or entry.marks)):
                    raise InputError(entry.strays[0])
                entries.append(entry)
            except InputError as error:
                self._reject(submission, student, error)
        self._grades.flagged += _strays(entries)
        return entries

    def _claim(
        self, submission: Submission, student: Student | None
    ) -> tuple[Student | None, Sheet | None]:
        """The student and the sheet, as far as the submission itself says."""
        register, text = self._register, submission.student or submission.email
        if submission.quiz and submission.quiz.casefold() != register.quiz.casefold():
            raise InputError(
                f"it is for `{submission.quiz[:60]}`, not {register.quiz}. Grade it on its own."
            )
        labelled = None if student else register.labelled(text)
        sat = self._sat.get(student.id if student else text)
        own = register.sheets_of[student.id] if student and sat else []
        if any(s.sheet == read_code(submission.sheet) and s.sitting for s in own):
            sat = None  # their own make-up is another matter
        sheet = sat or (register.sheet(submission.sheet) if submission.sheet else labelled)
        if labelled and sheet is not labelled:
            raise InputError(f"the code {submission.sheet} is not that of `{text}`. Correct one.")
        if text and not (student or labelled or _is_no_rival(text, sheet)):
            if sheet is None or (sheet.kind == "named" and not sat):
                raise register.unknown(text)
            student = self._guest(text)
            if register.students and not sat:
                self._flag(submission, student, f"`{text[:60]}` is not on the roster.")
        if student and sheet:
            if sheet.kind == "named" and sheet.student != student.id and not sat:
                raise InputError(
                    f"the id is {student.id}, but sheet {sheet.sheet} is student "
                    f"{sheet.student}'s. Correct one or, if they did sit that sheet, say so with "
                    f"`--sat {student.id} {sheet.sheet}`."
                )
            self._named[student.id][sheet.sheet] = sheet
            self._sitters[sheet.sheet][student] = None
        return student, sheet

    def _guest(self, id: str) -> Student:
        return self._guests.setdefault(id.casefold(), Student(id, email=id if "@" in id else ""))

    def _sitter(self, submission: Submission, sheet: Sheet | None) -> Student | None:
        assert sheet
        sitters = list(self._sitters[sheet.sheet])
        if len(sitters) == 1 and sheet.kind != "version":
            return sitters[0]
        if sheet.kind == "named" and not sitters:
            return self._register.students[sheet.student]
        reason = f"it does not say who sat sheet {sheet.sheet}, so it goes to no gradebook."
        self._flag(submission, None, f"{reason} Add the student's id.")
        return None

    def _likeliest(self, submission: Submission, student: Student | None) -> Sheet:
        """With no code: the student's only sheet, or the one that their answers show they sat."""
        assert student
        named = self._named[student.id]
        sheets = {s.sheet: s for s in self._register.sheets_of[student.id]} | named
        if len(sheets) == 1:
            return next(iter(sheets.values()))
        fits = {code: self._fit(submission, sheet) for code, sheet in sheets.items()}
        fitting = [code for code, fit in fits.items() if fit == max(fits.values()) > 0]
        if len(choices := fitting or list(named)) == 1:
            return sheets[choices[0]]
        raise InputError(
            f"student {student.id} has the sheets {' and '.join(sheets)}, and this does not show "
            f"which they sat. Add its code, or say so with `--sat {student.id} CODE`."
        )

    def _fit(self, submission: Submission, sheet: Sheet) -> int:
        """How many numbers are right for this sheet."""
        right = 0
        for number, variant in enumerate(self._key.variants(sheet), 1):
            typed = submission.answers.get(number, {}).items()
            answers = {part_named(variant.problem, key) or "": answer for key, answer in typed}
            for asked, part in zip(variant.asked, mark_parts(1, variant, answers), strict=True):
                right += asked.is_numeric and part.status == "correct"
        return right

    def _entry(
        self, position: int, submission: Submission, student: Student | None, sheet: Sheet
    ) -> Entry:
        hand = submission.marks
        if hand and not (submission.trusted or submission.seal == seal_of(self._key)):
            if not any(submission.answers.values()):
                raise InputError(_UNTRUSTED)
            self._flag(submission, student, _UNTRUSTED)
            hand = {}
        return placed_on(self._key, Entry(position, submission, student, sheet), hand)

    def _flag(self, submission: Submission, student: Student | None, reason: str) -> None:
        self._grades.flagged.append(_concern(submission, student, reason))

    def _reject(self, submission: Submission, student: Student | None, error: InputError) -> None:
        self._grades.rejected.append(_concern(submission, student, str(error)))


def _is_no_rival(text: str, sheet: Sheet | None) -> bool:
    """A private address or the owner's name, beside a code, does not dispute whose sheet it is."""
    if not (sheet and sheet.kind == "named"):
        return False
    return "@" in text or text.casefold() == sheet.name.casefold()


def _strays(entries: Sequence[Entry]) -> list[Concern]:
    """A column that fits no part is named once, and not for each row."""
    found = defaultdict(list)
    for entry in entries:
        place = entry.submission.file if entry.submission.tabular else entry.submission.source
        for stray in entry.strays:
            found[place, f"{stray} The rest was marked."].append(entry)
    return [
        Concern(place, reason) if others else _concern(first.submission, first.student, reason)
        for (place, reason), (first, *others) in found.items()
    ]


def _concern(submission: Submission, student: Student | None, reason: str) -> Concern:
    return Concern(submission.source, reason, student.id if student else "")

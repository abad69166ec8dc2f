"""Who handed a submission in, and which sheet they sat. Names are never used."""

from collections import defaultdict
from collections.abc import Iterable

from psgen.errors import InputError
from psgen.quiz.codes import read_code
from psgen.quiz.key import Key, Sheet
from psgen.quiz.roster import Student, clean_id


class Register:
    def __init__(self, key: Key) -> None:
        self.quiz = key.quiz
        self.students: dict[str, Student] = {}
        self.sheets_of: dict[str, list[Sheet]] = defaultdict(list)
        self._by_code = {sheet.sheet: sheet for sheet in key.sheets}
        self._by_label = {s.student.casefold(): s for s in key.sheets if s.kind != "named"}
        for sheet in (sheet for sheet in key.sheets if sheet.kind == "named"):
            id = sheet.student
            student = Student(id, sheet.name, sheet.email, sheet.group, tuple(sheet.aliases))
            self.students.setdefault(id, student)
            self.sheets_of[id].append(sheet)
        students = self.students.values()
        self._ids = _index((s.id.casefold(), s) for s in students)
        self._others = _index((k.casefold(), s) for s in students for k in (s.email, *s.aliases))
        self._unpadded = _index((s.id.lstrip("0"), s) for s in students if s.id.isdigit())

    def find(self, text: str) -> Student | None:
        """By id, e-mail address or login, or by an id that lost its leading zeros."""
        if text in self.students:
            return self.students[text]
        word = clean_id(text).casefold()
        fitting = self._ids.get(word) or list(
            dict.fromkeys(self._others.get(word, []) + self._unpadded.get(word.lstrip("0"), []))
        )
        if len(fitting) > 1:
            ids = " or ".join(student.id for student in fitting[:5])
            raise InputError(f"`{text}` could be student {ids}. Give the whole id.")
        return fitting[0] if fitting else None

    def labelled(self, label: str) -> Sheet | None:
        """The sheet with this code, or the version or spare with a label such as `spare-1`."""
        return self._by_code.get(read_code(label) or "") or self._by_label.get(label.casefold())

    def sheet(self, typed: str) -> Sheet:
        if sheet := self.labelled(typed):
            return sheet
        if code := read_code(typed):
            raise InputError(f"{self.quiz} has no sheet {code}. Is it from another quiz?")
        raise InputError(f"the sheet code `{typed[:40]}` is mistyped. Check it against the sheet.")

    def who(self, id: str, email: str) -> Student | None:
        """The student on the roster that an id or an address names."""
        by_id, by_email = self.find(id), self.find(email)
        if by_id and by_email and by_id != by_email:
            raise InputError(
                f"the id is {by_id.id}, but the address {email} is student {by_email.id}'s. "
                "Correct one of them."
            )
        return by_id or by_email

    def unknown(self, text: str) -> InputError:
        if not self.students:
            return InputError(f"it does not say which version `{text[:60]}` sat. Add its code.")
        return InputError(
            f"{self.quiz} has no student `{text[:60]}`. Check the id against the roster."
        )


def _index(pairs: Iterable[tuple[str, Student]]) -> dict[str, list[Student]]:
    index = defaultdict(list)
    for word, student in dict.fromkeys(pairs):
        if word:
            index[word].append(student)
    return dict(index)

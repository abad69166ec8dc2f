"""One marker's record of paper sheets, which is saved after every entry and read by `grade`."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from psgen.classroom.entries import worth
from psgen.classroom.keys import current_key, find_key, seal_of
from psgen.classroom.papers import Marker, Paper
from psgen.classroom.parts import within
from psgen.classroom.register import Register
from psgen.classroom.results import Part
from psgen.classroom.submission import read_mark
from psgen.errors import InputError
from psgen.files.atomic import locked, write_atomically
from psgen.files.names import safe_name
from psgen.files.text import read_text
from psgen.quiz.key import Key, Sheet


class Row(msgspec.Struct, forbid_unknown_fields=True):
    """A submission, as answers.json holds it."""

    quiz: str
    student: str
    sheet: str
    marker: str
    seal: str
    answers: dict[int, dict[str, str]] = {}  # by question and part
    marks: dict[int, dict[str, str]] = {}


class Desk:
    def __init__(self, key: Key, path: Path, marker: str, notes: list[str]) -> None:
        self.key, self.path, self.marker, self.notes = key, path, marker, notes
        self.register = Register(key)
        self._rows = {(row.sheet, row.student): row for row in self._saved()}

    def __len__(self) -> int:
        return len(self._rows)

    def sheet(self, typed: str) -> Sheet:
        """By its code, or by the id of a student who has only one."""
        if not (student := self.register.find(typed)):
            return self.register.sheet(typed)
        sheet, *others = self.register.sheets_of[student.id]
        if others:
            raise InputError(f"student {student.id} has several sheets. Type the code.")
        return sheet

    def last_paper(self) -> tuple[Sheet, str] | None:
        """The sheet and the student that were being entered last."""
        code, student = next(reversed(self._rows), ("", ""))
        return (self.register.sheet(code), student) if code else None

    def parts(self, sheet: Sheet, student: str) -> list[Part]:
        """The paper as marked so far. What has not been entered is pending."""
        paper, row = Paper(sheet), self._row(sheet, student)
        for number, answers in row.answers.items():
            paper.answers |= {(number, name): text for name, text in answers.items()}
        for number, marks in row.marks.items():
            for name, text in marks.items():
                given = read_mark(text, f"`{number} {name}`")
                paper.marks[number, name] = min(given, worth(self.key, sheet, (number, name)))
        return Marker(self.key)(paper)

    def record(
        self, sheet: Sheet, student: str, part: Part, text: str, by_hand: bool = False
    ) -> None:
        """Save an answer, which may be empty, or marks by hand. An answer undoes earlier marks."""
        if by_hand:
            marks = read_mark(text, f"`{part.label}`")
            within(marks, part.out_of, f"`{part.label}`")
        row = self._row(sheet, student)
        row.marks.get(part.question, {}).pop(part.name, None)
        (row.marks if by_hand else row.answers).setdefault(part.question, {})[part.name] = text
        self._rows.pop((sheet.sheet, student), None)  # the paper in hand goes last
        self._rows[sheet.sheet, student] = row
        lines = ",\n".join(map(json.dumps, msgspec.to_builtins(list(self._rows.values()))))
        write_atomically(self.path, f"[\n{lines}\n]\n")

    def _row(self, sheet: Sheet, student: str) -> Row:
        new = Row(self.key.quiz, student, sheet.sheet, self.marker, seal_of(self.key))
        return self._rows.get((sheet.sheet, student), new)

    def _saved(self) -> list[Row]:
        if not self.path.exists():
            return []
        try:
            rows = msgspec.json.decode(read_text(self.path), type=list[Row])
            is_ours = all(row.seal == seal_of(self.key) for row in rows)
        except msgspec.DecodeError:
            is_ours = False
        if not is_ours:
            raise InputError(
                f"{self.path}: `psgen enter` did not write this file for this key, or it is "
                "damaged, so it is left as it is. Choose another with --out."
            )
        return rows


@contextmanager
def enter(
    marker: str, key: Path | str | None = None, out: Path | str | None = None
) -> Iterator[Desk]:
    """Open a marker's file, by default `entered/QUIZ-MARKER.json` beside the key."""
    if not marker.strip():
        raise InputError("Give the marker's name, as in `psgen enter --marker ta1`.")
    key_path, notes = Path(key) if key else find_key((), ()), list[str]()
    found, _ = current_key(key_path, notes)
    name = safe_name(re.sub(r"\s+", "-", f"{found.quiz}-{marker.strip()}".lower()))
    path = Path(out) if out else key_path.parent / "entered" / f"{name}.json"
    with locked(path, wait=0):
        yield Desk(found, path, marker.strip(), notes)

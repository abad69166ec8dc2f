"""Whose marks changed from one run to the next. A run that changes nothing adds nothing."""

from pathlib import Path
from typing import NamedTuple

import msgspec

from psgen.errors import InputError
from psgen.files.text import read_bytes


class Record(NamedTuple):
    name: str
    total: str  # marks such as "7/10", or a state such as "absent"
    parts: dict[str, str]


class Change(NamedTuple):
    regrade: int
    student: str
    name: str
    was: str
    now: str
    parts: str


class History(msgspec.Struct):
    quiz: str
    records: dict[str, Record]  # by student id
    changes: list[Change] = []

    def to_bytes(self) -> bytes:
        return msgspec.json.encode(self)


def updated(path: Path, quiz: str, records: dict[str, Record]) -> tuple[History, list[Change]]:
    """The history at `path`, brought up to these records; and the changes that are new."""
    if not path.exists():
        return History(quiz, records), []
    try:
        old = msgspec.json.decode(read_bytes(path), type=History)
    except msgspec.DecodeError:
        raise InputError(f"{path}: this record of marks is damaged. Delete it.") from None
    if old.quiz != quiz:
        raise InputError(f"{path.parent}: it holds the marks of {old.quiz}. Choose another --out.")
    number, unlisted = old.changes[-1].regrade + 1 if old.changes else 1, Record("", "unlisted", {})
    new = []
    for id in records | old.records:
        was, now = old.records.get(id, unlisted), records.get(id, unlisted)
        parts = "; ".join(
            f"{label}: {was.parts[label]} to {marks}"
            for label, marks in now.parts.items()
            if was.parts.get(label, marks) != marks
        )
        if parts or was.total != now.total:
            new.append(Change(number, id, now.name or was.name, was.total, now.total, parts))
    return History(quiz, records, old.changes + new), new

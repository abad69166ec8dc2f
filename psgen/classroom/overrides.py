"""An instructor's decisions, in a file beside the key that psgen only ever adds to."""

import json
import re
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from psgen.classroom.parts import part_named, within
from psgen.classroom.register import Register
from psgen.classroom.results import Result
from psgen.errors import InputError, suggest
from psgen.files.atomic import locked, write_atomically
from psgen.files.text import read_text
from psgen.files.toml import read_toml
from psgen.quiz.key import Key
from psgen.quiz.settings import exactly

_HEADING = "# Decisions that every run of `psgen grade` applies. Of two, the later one wins.\n"


class Override(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """Marks for a `part` such as "1 b0" or, with no part, for the whole quiz; or a ruling."""

    student: str
    part: str = ""
    marks: float | None = None
    on_sheet: str = ""  # that the marks are for, so that they do not pass to a make-up
    excused: bool | None = None
    accept_late: bool | None = None
    sheet: str = ""  # the one that they really sat
    reason: str


def overrides_path(key_path: Path, key: Key) -> Path:
    return key_path.with_name(f"{key.quiz}.overrides.toml")


def read_overrides(path: Path, key: Key, register: Register) -> list[Override]:
    table = read_toml(path) if path.exists() else {}
    if table.keys() - {"override"} or not isinstance(table.get("override", []), list):
        raise InputError(f"{path}: begin each decision with the line [[override]].")
    overrides = []
    for number, fields in enumerate(table.get("override", []), 1):
        try:
            overrides.append(checked(msgspec.convert(fields, Override), key, register))
        except msgspec.ValidationError as error:
            advice = f"Its lines are {', '.join(Override.__struct_fields__)}, with ids in quotes."
            raise InputError(f"{path}, override {number}: {error}. {advice}") from None
        except InputError as error:
            raise InputError(f"{path}, override {number}: {error}") from None
    return overrides


def add_overrides(path: Path, overrides: Iterable[Override]) -> None:
    """Append each, unless it is already the last word on its matter."""
    with locked(path):
        text = was = read_text(path) if path.exists() else _HEADING
        for override in overrides:
            fields = {k: v for k, v in asdict(override).items() if v is not None and v != ""}
            kept = tomllib.loads(text).get("override", [])
            if [each for each in kept if _matter(each) == _matter(fields)][-1:] != [fields]:
                lines = (f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in fields.items())
                text += f"\n[[override]]\n{''.join(lines)}"
        if text != was:
            write_atomically(path, text)


def _matter(fields: dict[str, object]) -> tuple[object, ...]:
    return fields.get("student"), fields.get("part"), fields.keys()


def checked(override: Override, key: Key, register: Register) -> Override:
    """The override with its student, part and sheet spelt as the key file has them."""
    reason = " ".join("".join(c if c.isprintable() else " " for c in override.reason).split())
    if not reason:
        raise InputError("an override needs a reason, which the student will see.")
    rulings = (override.marks, override.excused, override.accept_late, override.sheet or None)
    if rulings == (None,) * 4 or (override.part and override.marks is None):
        raise InputError("it decides nothing. Add `marks`, `excused`, `accept_late` or `sheet`.")
    if override.marks is not None and not 0 <= override.marks < float("inf"):
        raise InputError("`marks` must be a number, 0 or more.")
    student = register.find(override.student)
    if not student and (
        not override.student.isprintable() or all(sheet.kind == "named" for sheet in key.sheets)
    ):
        raise register.unknown(override.student)
    return replace(
        override,
        student=student.id if student else override.student,
        part=override.part and _label(override.part, key),
        sheet=override.sheet and register.sheet(override.sheet).sheet,
        on_sheet=override.on_sheet and register.sheet(override.on_sheet).sheet,
        reason=reason,
    )


def _label(typed: str, key: Key) -> str:
    """`Q1.B0` as `1 b0`."""
    found = re.fullmatch(r"[Qq]?(\d{1,4})[\s._:]*(\S+)", typed.strip())
    if not found or not 0 < int(found[1]) <= len(key.questions):
        raise InputError(f'`{typed}` is not a part. Give its question and name, as in "1 b0".')
    number = int(found[1])
    ids = sorted({sheet.questions[number - 1].problem for sheet in key.sheets})
    problems = [key.shelf.load(id) for id in ids]
    names = {part_named(problem, found[2]) for problem in problems} - {None}
    if len(names) != 1:
        hint = suggest(found[2], (part.name for problem in problems for part in problem.parts))
        raise InputError(f"question {number} has no part `{found[2]}`. {hint}")
    return f"{number} {names.pop()}"


def apply_marks(result: Result, overrides: Sequence[Override]) -> None:
    """Put one student's overridden marks on the paper that counts."""
    places = {part.label: index for index, part in enumerate(result.parts)}
    latest = {o.part: (exactly(o.marks), o.reason) for o in overrides if o.marks is not None}
    for label, (marks, reason) in latest.items():
        what = f"in an override, student {result.student}'s {label or 'quiz'}"
        if not label:
            result.total = within(marks, result.out_of, what), reason
        elif label not in places:
            raise InputError(f"{what} is given marks, but their sheet has no such part.")
        elif (part := result.parts[places[label]]).out_of:
            marks = within(marks, part.out_of, what)
            result.parts[places[label]] = part._replace(marks=marks, by_hand=reason)

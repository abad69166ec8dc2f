"""Read `answers.json`: one submission or a list of them."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any
lazy from difflib import get_close_matches

from psgen.classroom.results import Concern
from psgen.classroom.submission import Answer, Batch, Given, PartKey, Submission, read_mark
from psgen.classroom.times import read_times
from psgen.errors import InputError, suggest

FORMAT = 1
MAX_GIVEN_DEPTH = 3  # a matrix in a record

_TEXTS = ("quiz", "student", "email", "sheet", "marker", "seal", "problem", "seed", "difficulty")
_TIMES = ("submitted", "submitted_at", "timestamp", "time")
_KEYS = (*_TEXTS, *_TIMES, "answers", "marks", "given", "format")


@dataclass(frozen=True)
class _Fault:
    """Stands for a value that is not valid, so that only the entry holding it is rejected."""

    cause: str


def read_answer_file(name: str, text: str, batch: Batch) -> None:
    """Add the file's entries to the batch. Numbers keep their digits, as text."""
    if not text.strip():
        raise InputError(f"{name}: the file is empty. Save the answers again.")
    try:
        content = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        near = text[error.pos : error.pos + 20].partition("\n")[0].strip()
        raise InputError(
            f"{name}, line {error.lineno}, column {error.colno}: this is not valid JSON "
            f"({error.msg}{f' at `{near}`' if near else ''}). It needs straight double quotes and "
            "matched brackets, with no comment and no comma after a last item."
        ) from None
    except RecursionError:
        raise InputError(f"{name}: brackets are nested too deeply. Save it again.") from None
    if content == []:
        raise InputError(f"{name}: the list is empty. Add a submission to it.")
    for number, entry in enumerate(content if isinstance(content, list) else [content], 1):
        source = f"{name}, entry {number}" if isinstance(content, list) else name
        try:
            batch.submissions.append(_submission(source, entry))
        except InputError as error:
            batch.rejects.append(Concern(source, str(error)))


def _submission(source: str, entry: object) -> Submission:
    raw = _object(entry, "a submission")
    fields = {key.lower(): value for key, value in raw.items()}
    if len(fields) < len(raw):
        raise InputError("two keys differ only in letter case. Keep one.")
    fields = {key: value for key, value in fields.items() if value is not None}
    if (version := _text(fields.get("format"), "`format`")) not in ("", str(FORMAT)):
        raise InputError(f"it has format {version}, and this psgen reads {FORMAT}. Update psgen.")
    _refuse_misspelt(fields)
    texts: dict[str, Any] = {key: _text(fields.get(key), f"`{key}`") for key in _TEXTS}
    if "answers" not in fields and "marks" not in fields:
        raise InputError('it has no `answers`. Add them, as in "answers": {"1": {"b1": "0.529"}}.')
    answers = fields.get("answers", {})
    if texts["problem"]:
        parts = _object(answers, "`answers`")
        answers = parts if parts.keys() == {"1"} else {"1": parts}
    elif not (texts["student"] or texts["sheet"] or texts["email"]):
        raise InputError("it names nobody. Add `student` or `sheet`; for a self-check, `problem`.")
    time = _text(next((fields[key] for key in _TIMES if key in fields), None), "the time")
    return Submission(
        source,
        answers={
            number: {part: _answer(value) for part, value in parts.items()}
            for number, parts in _by_question(answers, "`answers`").items()
        },
        marks={
            number: _marks(parts)
            for number, parts in _by_question(fields.get("marks", {}), "`marks`").items()
        },
        given={
            key: _given(value, f"`{key}`", MAX_GIVEN_DEPTH)
            for key, value in _object(fields.get("given", {}), "`given`").items()
        },
        time=read_times([time])[0] if time else None,
        **texts,
    )


def _refuse_misspelt(fields: dict[str, object]) -> None:
    """Keys of the user's own are allowed, but not one that was surely meant as ours."""
    for key in sorted(fields.keys() - {*_KEYS, "remarks"}):
        if near := get_close_matches(key, {*_KEYS} - {"seal", *fields}, cutoff=0.8):
            raise InputError(f"`{key}` is not a known key. {suggest(key, near)}")


def _by_question(value: object, what: str) -> dict[int, dict[str, object]]:
    questions = {}
    for key, parts in _object(value, what).items():
        if not (number := re.fullmatch(r"[Qq]?(\d{1,4})", key)):
            raise InputError(
                f'`{key}` in {what} is not a question number. Write "1": {{"{key}": …}}.'
            )
        if int(number[1]) in questions:
            raise InputError(f"question {number[1]} is in {what} twice. Keep one.")
        questions[int(number[1])] = _object(parts or {}, f"question {key} in {what}")
    return questions


def _marks(parts: dict[str, object]) -> dict[PartKey, Fraction]:
    texts = {part: _text(value, f"the mark for `{part}`") for part, value in parts.items()}
    return {part: read_mark(text, f"`{part}`") for part, text in texts.items() if text}


def _answer(value: object) -> Answer:
    return tuple(map(_typed, value)) if isinstance(value, list) else _typed(value)


def _typed(value: object) -> str:
    """A value of any other shape becomes text that is unreadable, and so spoils only its part."""
    if value is None or isinstance(value, str):
        return _encodable(value or "")
    return str(value).lower() if isinstance(value, bool) else "…"


def _given(value: object, what: str, depth: int) -> Given:
    if isinstance(value, list) and depth:
        return [_given(each, what, depth - 1) for each in value]
    if isinstance(value, dict) and depth:
        return {name: _given(each, what, depth - 1) for name, each in value.items()}
    return _text(value, what)


def _text(value: object, what: str) -> str:
    if isinstance(value, str):
        return _encodable(value)
    if value is None:
        return ""
    raise _wrong_shape(value, what, "a number, or text in quotes")


def _object(value: object, what: str) -> dict[str, object]:
    if isinstance(value, dict):
        return value
    raise _wrong_shape(value, what, 'an object, as in {"name": "value"}')


def _wrong_shape(value: object, what: str, shape: str) -> InputError:
    if isinstance(value, _Fault):
        return InputError(f"{what} {value.cause}")
    return InputError(f"{what} must be {shape}.")


def _encodable(text: str) -> str:
    """JSON can escape half a character, which no file could then hold."""
    return text.strip() if text.isascii() else text.strip().encode(errors="replace").decode()


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object] | _Fault:
    found = {_encodable(key): value for key, value in pairs}
    if len(found) == len(pairs):
        return found
    [(twice, _)] = Counter(_encodable(key) for key, _ in pairs).most_common(1)
    return _Fault(f"has the key `{twice}` twice. Keep one.")


_DECODER = json.JSONDecoder(
    parse_int=str,
    parse_float=str,
    parse_constant=str,
    object_pairs_hook=_unique,
    strict=False,
)

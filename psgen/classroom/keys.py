"""Finds a class's key file, and brings its rules up to date with the quiz file beside it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from psgen.errors import InputError
from psgen.files.text import read_text
from psgen.quiz.key import Key, read_key
from psgen.quiz.settings import Paper, Policy, Quiz, load_quiz

SUFFIX = ".key.json"


def find_key(quizzes: Iterable[str], inputs: Sequence[Path]) -> Path:
    """Beside the inputs or in the current folder: that of the quiz most named, or the only one."""
    homes = [*(p for p in inputs if p.is_dir()), *(p.parent for p in inputs), Path()]
    keys = [key for home in dict.fromkeys(homes) for key in sorted(home.glob(f"*{SUFFIX}"))]
    named = [quiz for quiz, _ in Counter(filter(None, quizzes)).most_common()]
    for quiz in named:
        for key in keys:
            if key.name.casefold() == f"{quiz}{SUFFIX}".casefold():
                return key
    names = list(dict.fromkeys(key.name for key in keys))
    if len(names) == 1 and not named:
        return keys[0]
    start, fix = f"{inputs[0]}: " if inputs else "", "Name the key file with --key."
    if names and not named:
        raise InputError(f"{start}this could be for any of {', '.join(names)}. {fix}")
    wanted = f"{named[0][:60] if named else 'QUIZ'}{SUFFIX}"
    raise InputError(
        f"{start}there is no {wanted} {'beside it or ' if inputs else ''}in the current folder. "
        f"`psgen build` writes it beside the quiz file. {fix}"
    )


def without_sheets(key: Key) -> Key:
    """All that another process needs, as each paper brings its own sheet."""
    bare = replace(key, sheets=[])
    bare.shelf = key.shelf  # its problems are already read
    return bare


def seal_of(key: Key) -> str:
    """Shows that a file of marks was written by someone who holds the key."""
    return sha256(f"{key.secret} {key.quiz} marker".encode()).hexdigest()[:16]


def current_key(path: Path, notes: list[str]) -> tuple[Key, Paper]:
    """The key under the rules that its quiz file has now, and the paper size that it names."""
    key = read_key(path)
    files = [file for file in sorted(path.parent.glob("*.toml")) if _has_id(file, key.quiz)]
    if not files:
        return key, "A4"
    quiz, *others = map(load_quiz, files)
    if other := next((each for each in others if _rules(each) != _rules(quiz)), None):
        raise InputError(
            f"{quiz.path} and {other.path} both have the id `{key.quiz}`, with different rules. "
            "Move away the one that is out of date."
        )
    if changed := _adopt(key, quiz):
        notes.append(
            f"{quiz.path} has changed since the last build ({', '.join(changed)}). "
            "Its new rules were applied."
        )
    notes += _left_to_build(key, quiz)
    return key, quiz.paper


def _has_id(file: Path, id: str) -> bool:
    try:
        text = read_text(file)
    except InputError:  # then no build was made from it
        return False
    return bool(re.search(rf"""(?mi)^\s*["']?id["']?\s*=\s*["']+{re.escape(id)}["']""", text))


def _rules(quiz: Quiz) -> tuple[Policy, object, object]:
    policy = Policy(**{name: getattr(quiz, name) for name in Policy.__struct_fields__})
    return policy, quiz.questions, quiz.sittings


def _adopt(key: Key, quiz: Quiz) -> list[str]:
    """Take over what affects only the marks, and name it."""
    fields = Policy.__struct_fields__
    changed = [name for name in fields if getattr(key.policy, name) != getattr(quiz, name)]
    key.policy = _rules(quiz)[0]
    deadlines = {sitting.name: sitting.deadline for sitting in quiz.sittings}
    for sitting in key.sittings:
        if sitting.deadline != deadlines.get(sitting.name, sitting.deadline):
            sitting.deadline = deadlines[sitting.name]
            changed.append(f"sitting {sitting.name}")
    if not _has_same_questions(key, quiz):
        return changed
    for index, (slot, terms) in enumerate(zip(quiz.questions, key.questions, strict=True)):
        marks = terms.marks
        if slot.marks is not None or slot.choices[0] in key.problems:
            marks = str(quiz.marks_of(slot, key.shelf))  # type: ignore[arg-type]
        key.questions[index] = replace(terms, marks=marks, dropped=slot.dropped)
        if key.questions[index] != terms:
            changed.append(f"question {index + 1}")
    return changed


def _has_same_questions(key: Key, quiz: Quiz) -> bool:
    return len(key.questions) == len(quiz.questions) and all(
        issued.problem in slot.choices
        for sheet in key.sheets
        for issued, slot in zip(sheet.questions, quiz.questions, strict=True)
    )


def _left_to_build(key: Key, quiz: Quiz) -> list[str]:
    """Changes to what the sheets say, which only a build applies."""
    if not _has_same_questions(key, quiz):
        differs = f"{quiz.path}: its questions are not those that were handed out"
        fix = "Put them back, with `dropped = true` on any that should not count."
        if any(slot.dropped for slot in quiz.questions):
            raise InputError(f"{differs}, so it is not clear which to drop. {fix}")
        return [f"{differs}, so marks follow the sheets as issued. {fix}"]
    advice = f"Marks follow the sheets as issued; `psgen build {quiz.path} --update` updates them."
    try:
        bank = quiz.bank()
    except InputError as error:
        return [f"{error} Marks follow the sheets as issued."]
    ids = {id for slot in quiz.questions for id in slot.choices} & key.problems.keys()
    changed = [id for id in sorted(ids) if bank.load(id).files != key.problems[id]]
    if [s.places or quiz.places for s in quiz.questions] != [t.places for t in key.questions]:
        changed.append("`places`")
    return [f"Changed since the build: {', '.join(changed)}. {advice}"] if changed else []

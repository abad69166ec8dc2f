"""The key file: like a lock file, it records what was handed out, and all that marking needs."""

from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from psgen.errors import InputError
from psgen.expressions.budget import budgeted
from psgen.files.atomic import write_atomically
from psgen.files.text import read_text
from psgen.problems.answers import typed_key
from psgen.problems.definitions import File
from psgen.problems.parse import parse_problem
from psgen.problems.problem import Problem
from psgen.problems.random_values import Difficulty
from psgen.problems.record import restore
from psgen.problems.variant import Variant
from psgen.quiz.settings import QUIZ_ID, Places, Policy, Sitting

FORMAT = 1


class Issued(Struct, omit_defaults=True):
    """One question on one sheet."""

    problem: str
    given: dict[str, Any]
    answers: dict[str, str | list[str]]
    scenery: dict[str, Any] = {}
    difficulty: Difficulty = "fraction"


class Sheet(Struct, omit_defaults=True):
    """A version or a spare belongs to whoever sits it; `student` is then only its label."""

    student: str
    sheet: str  # the code
    questions: list[Issued]
    kind: Literal["named", "version", "spare"] = "named"
    sitting: str = ""  # empty for the main one
    name: str = ""
    email: str = ""
    group: str = ""
    aliases: list[str] = []
    current: bool = True  # False once it has left the roster; it can still be marked
    withdrawn: list[Issued] = []  # questions since taken out of the quiz


class Terms(Struct, omit_defaults=True):
    """What a question is worth and how it is asked, on every sheet."""

    marks: Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,29}(/[1-9][0-9]{0,29})?$")]  # exact
    places: Places
    methods: list[str]
    dropped: bool = False


class Shelf:
    """Problems read from the texts that a key file keeps."""

    def __init__(self, texts: dict[str, dict[str, str]], notation: dict[str, str]) -> None:
        self.texts, self.notation = texts, notation
        self._loaded: dict[str, Problem] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Shelf, (self.texts, self.notation)

    def load(self, id: str) -> Problem:
        if id not in self._loaded:
            files = {name: File(name, name, text) for name, text in self.texts.get(id, {}).items()}
            self._loaded[id] = parse_problem(id, files.get, self.notation)
        return self._loaded[id]

    def variant(self, issued: Issued, terms: Terms) -> Variant:
        problem, marks = self.load(issued.problem), Fraction(terms.marks)
        return restore(problem, issued.given, issued.scenery, terms.places, marks)


class Key(Struct, dict=True):
    format: int
    quiz: Annotated[str, Meta(pattern=rf"^{QUIZ_ID}\Z")]
    title: str
    secret: str
    policy: Policy
    sittings: list[Sitting]
    notation: dict[str, str]
    questions: list[Terms]
    sheets: list[Sheet]
    problems: dict[str, dict[str, str]]  # for each id, the text of each file that it reads

    @cached_property
    def shelf(self) -> Shelf:
        return Shelf(self.problems, self.notation)

    def variants(self, sheet: Sheet) -> list[Variant]:
        """A sheet's questions. Their keys are worked again, and must be those that were issued."""
        variants = []
        for number, (issued, terms) in enumerate(
            zip(sheet.questions, self.questions, strict=True), 1
        ):
            try:
                variants.append(variant := self.shelf.variant(issued, terms))
                sound = has_answers(variant, issued)
            except ArithmeticError, AttributeError, RecursionError, TypeError, ValueError:
                sound = False
            if not sound:
                raise InputError(
                    f"{self.quiz}.key.json: the answers to question {number} on sheet "
                    f"{sheet.sheet} do not follow from its numbers. If the file was edited, "
                    "restore it from a copy."
                )
        return variants


@budgeted
def has_answers(variant: Variant, issued: Issued) -> bool:
    """A formula can be spelt in many ways, so only its presence is compared."""
    marked = [asked for asked in variant.asked if asked.kind != "written"]
    return len(marked) == len(issued.answers) and all(
        asked.name in issued.answers
        and (asked.kind == "formula" or typed_key(asked) == issued.answers[asked.name])
        for asked in marked
    )


class _Stamp(Struct):
    format: int


def read_key(path: Path) -> Key:
    text, mend = read_text(path), "Restore it from a copy; psgen will not overwrite it."
    try:
        if (found := msgspec.json.decode(text, type=_Stamp).format) > FORMAT:
            raise InputError(
                f"{path}: this key file has format {found}, and this psgen reads up to format "
                f"{FORMAT}. Upgrade psgen."
            )
        key = msgspec.json.decode(text, type=Key)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path}: this is not a whole key file ({error}). {mend}") from None
    if any(len(sheet.questions) != len(key.questions) for sheet in key.sheets):
        raise InputError(f"{path}: a sheet in this key file has lost a question. {mend}")
    return key


def write_key(key: Key, path: Path) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(key), indent=1) + b"\n")

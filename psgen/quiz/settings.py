"""quiz.toml: what an instructor asks for."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
lazy from zoneinfo import available_timezones

import msgspec
from msgspec import Meta, Struct, field

from psgen.errors import InputError, suggest
from psgen.expressions.precision import DEFAULT_PLACES
from psgen.files.toml import read_toml
from psgen.marking.marks import Rules, Status
from psgen.problems.notation import translator
from psgen.problems.outline import DEFAULT_METHODS, TITLES
from psgen.problems.parse import MAX_PLACES
from psgen.problems.random_values import DIFFICULTIES, Difficulty
from psgen.quiz.bank import Bank

FORMAT = 1
MAX_QUESTIONS = 100
MAX_SHEETS = 20_000
MAX_QUIZ_BYTES = 2_000_000
QUIZ_ID = r"\w[\w.-]{0,59}"  # it names files

type Places = Annotated[int, Meta(ge=1, le=MAX_PLACES)]
type Count = Annotated[int, Meta(ge=0, le=MAX_SHEETS)]
Attempt = Literal["last", "first", "best"]
Paper = Literal["A4", "Letter"]


class Policy(Struct, kw_only=True, omit_defaults=True):
    """How submissions are marked. The key file keeps a copy."""

    credit: dict[Status, Annotated[float, Meta(ge=0, le=1)]] = {}
    finished: bool = False  # whether arithmetic left undone is refused
    attempt: Attempt = "last"  # which of a student's submissions counts
    deadline: datetime | None = None
    extensions: dict[str, datetime] = {}  # by student id
    timezone: str = ""  # of times that name none; the machine's, if empty

    @property
    def rules(self) -> Rules:
        return Rules(
            {status: exactly(share) for status, share in self.credit.items()}, self.finished
        )


class Slot(Struct, kw_only=True):
    """A `[[question]]`."""

    problem: str = ""
    pick: list[str] = []
    marks: Annotated[float, Meta(gt=0, le=1000)] | None = None
    places: Places | None = None
    difficulty: Difficulty | None = None
    methods: list[str] | None = None
    dropped: bool = False  # it stays on the sheets, and counts for nobody

    @property
    def choices(self) -> list[str]:
        return self.pick or [self.problem]


class Sitting(Struct, kw_only=True, omit_defaults=True):
    """A make-up: fresh numbers for these students."""

    name: str
    students: list[str]
    deadline: datetime | None = None


class Quiz(Policy, kw_only=True):
    id: str
    format: Annotated[int, Meta(ge=1, le=FORMAT)] = FORMAT
    title: str = ""
    instructions: str = ""
    roster: str = ""
    columns: dict[str, str] = {}  # the roster's own headers, where they are not recognised
    versions: Count = 0
    spares: Count = 0
    seed: int | str | None = None
    difficulty: Difficulty = "fraction"
    methods: list[str] = field(default_factory=lambda: list(DEFAULT_METHODS))
    places: Places = DEFAULT_PLACES
    notation: dict[str, str] = {}
    banks: list[str] = []
    paper: Paper = "A4"
    formula_sheet: bool | str = False  # the built-in one, or a Markdown file
    t_table: bool = False
    large_type: list[str] = []  # student ids
    questions: list[Slot] = field(default_factory=list, name="question")
    sittings: list[Sitting] = field(default_factory=list, name="sitting")
    path: Any = field(default=Path("quiz.toml"), name=".path")

    def beside(self, name: str) -> Path:
        return Path(self.path).parent / name

    @property
    def key_path(self) -> Path:
        return self.beside(f"{self.id}.key.json")

    def bank(self) -> Bank:
        """With every problem that the quiz names already loaded."""
        bank = Bank([self.beside(folder) for folder in self.banks], self.notation)
        for number, slot in enumerate(self.questions, 1):
            for id in slot.choices:
                try:
                    bank.load(id)
                except InputError as error:
                    raise InputError(f"{self.path}, question {number}: {error}") from None
        return bank

    def marks_of(self, slot: Slot, bank: Bank) -> Fraction:
        """What a question is worth, whichever of its problems a student gets."""
        written = sum((part.marks for part in bank.load(slot.choices[0]).parts), Fraction())
        return written if slot.marks is None else exactly(slot.marks)


def exactly(number: float) -> Fraction:
    """The decimal that was written, such as 1/10 for 0.1."""
    return Fraction(str(number))


def load_quiz(path: Path | str) -> Quiz:
    path = Path(path)
    table = read_toml(path, MAX_QUIZ_BYTES)
    try:
        if isinstance(found := table.get("format"), int) and found > FORMAT:
            raise InputError(
                f"this quiz file has format {found}, and this psgen reads up to format {FORMAT}. "
                "Upgrade psgen."
            )
        quiz = msgspec.convert(_tidied(table, Quiz, ""), Quiz, strict=False)
        quiz.path, quiz.title = path, quiz.title or quiz.id
        _check(quiz)
    except RecursionError:
        raise InputError(f"{path}: this is nested too deeply to be a quiz file.") from None
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: {_reworded(str(error))}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return quiz


_TABLES: dict[str, type[Struct]] = {"question": Slot, "sitting": Sitting}
_WORDS: dict[str, tuple[str, ...]] = {
    "difficulty": DIFFICULTIES,
    "methods": tuple(TITLES),
    "attempt": get_args(Attempt),
    "paper": get_args(Paper),
    "credit": get_args(Status)[:-1],
}
_LISTS = ("methods", "banks", "pick", "students", "large_type")


def _tidied(table: dict[str, Any], kind: type[Struct], where: str) -> dict[str, Any]:
    """Known keys and words in any letter case, one item for a list, and a date for its end."""
    known = [name for name in kind.__struct_encode_fields__ if name[0] != "."]
    tidied: dict[str, Any] = {}
    for written, value in table.items():
        if (key := written.lower().replace("-", "_")) not in known:
            above = (
                f"Move it above the first [[{where.split()[0]}]]."
                if where and key in Quiz.__struct_fields__
                else ""
            )
            raise InputError(
                f"{where}`{written}` is not a setting here. {above or suggest(key, known)}"
            )
        if key in tidied:
            raise InputError(f"{where}`{key}` is set twice.")
        if key in _LISTS:
            value = [str(item) for item in (value if isinstance(value, list) else [value])]
        if key in _TABLES:
            if not (isinstance(value, list) and all(isinstance(item, dict) for item in value)):
                raise InputError(f"begin each {key} with the line [[{key}]], in double brackets.")
            value = [_tidied(item, _TABLES[key], f"{key} {n}: ") for n, item in enumerate(value, 1)]
        elif key in _WORDS:
            value = _words(value, key, where)
        elif key == "deadline":
            value = _moment(value)
        elif key == "extensions" and isinstance(value, dict):
            value = {student: _moment(moment) for student, moment in value.items()}
        tidied[key] = value
    return tidied


def _words(value: Any, key: str, where: str) -> Any:
    if isinstance(value, list):
        return [_words(item, key, where) for item in value]
    if isinstance(value, dict):
        return {_words(word, key, where): item for word, item in value.items()}
    spelt = str(value).strip().lower().replace("_", "-").replace("centered", "centred")
    for word in _WORDS[key]:
        if word.lower() == spelt:
            return word
    raise InputError(f"{where}`{key}` cannot be `{value}`. {suggest(spelt, _WORDS[key])}")


def _moment(value: Any) -> Any:
    if isinstance(value, str):
        with suppress(ValueError):
            value = (datetime if ":" in value else date).fromisoformat(value)
    return datetime.combine(value, time.max) if type(value) is date else value


def _reworded(message: str) -> str:
    """msgspec's "Expected `int`, got `str` - at `$.question[0].places`", for an instructor."""
    cause, _, place = message.partition(" - at ")
    place = re.sub(r"\[(\d+)\]\.?", lambda m: f" {int(m[1]) + 1}, ", place.strip("`$.")).strip(", ")
    if missing := re.search(r"missing required field `(\w+)`", cause):
        return f'{place}{": " * bool(place)}add a line such as {missing[1]} = "…".'
    if "datetime" in cause:
        return f"{place}: write a time as 2027-03-04 17:00:00."
    names = {
        "str": "text in quotes",
        "int": "a whole number",
        "float": "a number",
        "bool": "true or false",
        "array": "a list",
        "object": "a table",
    }
    cause = re.sub(
        r"`([^`]*)`",
        lambda m: " or ".join(names.get(t, t) for t in m[1].split(" | ") if t != "null"),
        cause,
    )
    return f"{place}: {cause[0].lower()}{cause[1:]}."


def _check(quiz: Quiz) -> None:
    if not re.fullmatch(QUIZ_ID, quiz.id):
        raise InputError("`id` names the key file, so keep to letters, digits, `-` and `_`.")
    if not 0 < len(quiz.questions) <= MAX_QUESTIONS:
        raise InputError(f'list 1 to {MAX_QUESTIONS} of [[question]], each with problem = "…".')
    for number, slot in enumerate(quiz.questions, 1):
        if bool(slot.problem) == bool(slot.pick):
            raise InputError(f'question {number}: give either problem = "…" or pick = ["…", "…"].')
    if quiz.roster and quiz.versions:
        raise InputError("give `roster` or `versions`, not both; `spares` adds unnamed sheets.")
    names = [sitting.name for sitting in quiz.sittings]
    if len(set(names)) < len(names) or not all(names):
        raise InputError("each [[sitting]] needs a name of its own.")
    translator(quiz.notation)
    if quiz.timezone and quiz.timezone not in (zones := available_timezones()):
        raise InputError(
            f"there is no time zone `{quiz.timezone}`. {suggest(quiz.timezone, zones)}"
        )

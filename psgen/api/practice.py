"""Practice in the terminal, with progress kept between runs."""

import os
import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from psgen.errors import InputError, suggest
from psgen.files.atomic import locked, write_atomically
from psgen.practice.course import Lesson, in_teaching_order
from psgen.practice.exercise import Exercise
from psgen.practice.progress import Progress
from psgen.problems.outline import DEFAULT_METHODS, check_methods
from psgen.problems.random_values import Difficulty
from psgen.quiz.bank import Bank, find_problem
from psgen.render.console import Console
from psgen.render.dialogue import Dialogue, standings_text

_LOCK_SECONDS = 2


def practise(
    topic: str | Path = "",
    *,
    difficulty: Difficulty = "fraction",
    methods: Sequence[str] = (),
    banks: Iterable[Path] = (),
    seed: int | str | None = None,
    console: Console | None = None,
) -> Progress:
    """Set problems until the student stops. `seed` fixes the first one's numbers."""
    check_methods(methods)
    console = console or Console()
    (bank, ids), diary = problems_on(topic, banks), _Diary(console.say)
    id = diary.read().choose(ids)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            lesson = Lesson(id, difficulty, tuple(methods or DEFAULT_METHODS))
            numbers = secrets.randbelow(10**6) if seed is None else seed
            exercise = Exercise(lesson.variant(bank.load(id), numbers), preferred=lesson.methods)
            dialogue = Dialogue(console, exercise, diary.recorder(exercise), diary.folder / "files")
            again = dialogue.run(f"{id}, seed {numbers}", has_others=len(ids) > 1)
            id, seed = id if again else diary.read().choose(ids, after=id), None
    progress = diary.read()
    console.say(standings_text(progress, ids))
    return progress


def problems_on(topic: str | Path, banks: Iterable[Path] = ()) -> tuple[Bank, list[str]]:
    """By a topic, an id, a word in a title, a problem's file or a folder of problems."""
    bank, path, name = Bank(banks), Path(topic), str(topic).strip().rstrip("/").casefold()
    if path.suffix == ".md":
        id = find_problem(path, bank.folders[:-1]).id
        return Bank([path.resolve().parents[id.count("/")], *bank.folders[:-1]]), [id]
    titles = bank.titles()
    ids = [id for id in titles if not name or f"{id.casefold()}/".startswith(f"{name}/")]
    if not ids and path.is_dir():
        bank = Bank([path, *bank.folders[:-1]])
        ids = [id for id in bank.ids() if (path / f"{id}.md").is_file()]
    ids = ids or [id for id, title in titles.items() if name in f"{id} {title}".casefold()]
    if not ids:
        topics = dict.fromkeys(id.partition("/")[0] for id in in_teaching_order(titles))
        raise InputError(f"No problem is about `{topic}`. {suggest(name, topics)}")
    return bank, in_teaching_order(ids)


class _Diary:
    """The progress file. Trouble with it is told once, and practice goes on without it."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.folder = Path(os.environ.get("PSGEN_DATA_DIR") or user_data_path("psgen", False))
        self._path, self._warn = self.folder / "progress.json", warn
        self._progress, self._usable = Progress(), True

    def read(self) -> Progress:
        try:
            if self._usable and self._path.exists():
                self._load()
        except OSError as error:
            self._give_up(f"{self._path}: {error.strerror}.")
        return self._progress

    def recorder(self, exercise: Exercise) -> Callable[[], None]:
        visit = secrets.token_hex(4)

        def record() -> None:
            self._progress.record(exercise, visit)
            try:
                if self._usable:
                    with locked(self._path, _LOCK_SECONDS):  # another terminal may be practising
                        self.read().record(exercise, visit)
                        if self._usable:
                            write_atomically(self._path, self._progress.dumps())
            except InputError as error:
                self._give_up(str(error))

        return record

    def _load(self) -> None:
        try:
            self._progress = Progress.loads(self._path.read_text("utf-8"))
        except ValueError:
            aside = self._path.replace(self.folder / f"progress.{secrets.token_hex(4)}.damaged")
            self._warn(f"Your progress could not be read, so it starts afresh. It is in {aside}")

    def _give_up(self, reason: str) -> None:
        self._usable = False
        self._warn(f"Progress will not be saved. {reason}")

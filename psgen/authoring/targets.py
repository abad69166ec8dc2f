"""Which problems a path names, and on what terms each is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from psgen.errors import InputError, suggest
from psgen.expressions.precision import DEFAULT_PLACES
from psgen.problems.problem import Problem
from psgen.problems.random_values import DIFFICULTIES, Difficulty
from psgen.quiz.bank import Bank
from psgen.resources import BANK
lazy from psgen.quiz.settings import load_quiz


@dataclass(frozen=True)
class Target:
    """A problem that has not been read yet, as it may not parse."""

    id: str
    banks: tuple[Path, ...] = ()  # searched before the built-in one
    difficulties: tuple[Difficulty, ...] = DIFFICULTIES
    places: int = DEFAULT_PLACES
    notation: tuple[tuple[str, str], ...] = ()

    def load(self) -> Problem:
        return Bank(self.banks, dict(self.notation)).load(self.id)

    @property
    def file(self) -> Path:
        paths = [bank / f"{self.id}.md" for bank in (*self.banks, BANK)]
        return next((path for path in paths if path.is_file()), paths[0])


def targets_of(name: str | Path | None, banks: Sequence[Path] = ()) -> list[Target]:
    """From a problem file, a folder, a quiz file, an id or the start of one; or every problem."""
    path, bank = Path(name or ""), Bank(banks)
    if name and path.is_file() and path.suffix == ".toml":
        return _of_quiz(path)
    if name and (path.is_dir() or (path.is_file() and path.suffix == ".md")):
        return _under(path, banks)
    start, known = path.as_posix() if name else "", bank.ids()
    ids = [start] if start in known else [id for id in known if id.startswith(start)]
    if ids:
        return [Target(id, tuple(banks)) for id in ids]
    if path.exists():
        raise InputError(f"{path}: name a problem's .md file, a folder of them or a quiz.toml.")
    hint = suggest(start, known)
    hint = hint if hint.endswith("?") else "`psgen list` shows the ids."
    raise InputError(f"{path}: there is no such file, folder or problem. {hint}")


def _under(path: Path, banks: Sequence[Path]) -> list[Target]:
    """As in `psgen show`, a path outside every bank makes a bank of its own folder."""
    homes = [bank for bank in (*banks, BANK) if path.resolve().is_relative_to(bank.resolve())]
    home = homes[0] if homes else path if path.is_dir() else path.parent
    start = path.resolve().relative_to(home.resolve())
    if path.is_dir():
        ids = [id for id in Bank([home]).ids() if Path(id).parent.is_relative_to(start)]
        ids = [id for id in ids if (home / f"{id}.md").is_file()]
    else:
        ids = [start.with_suffix("").as_posix()]
    if not ids:
        raise InputError(f"{path}: there is no problem here. Each is a file that ends in .md.")
    folders = tuple(dict.fromkeys([home, *banks]))
    return [Target(id, () if folders == (BANK,) else folders) for id in ids]


def _of_quiz(path: Path) -> list[Target]:
    quiz = load_quiz(path)
    banks, notation = tuple(map(quiz.beside, quiz.banks)), tuple(quiz.notation.items())
    targets = (
        Target(id, banks, (s.difficulty or quiz.difficulty,), s.places or quiz.places, notation)
        for s in quiz.questions
        for id in s.choices
    )
    return list(dict.fromkeys(targets))

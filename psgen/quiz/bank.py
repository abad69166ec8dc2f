"""Finds problems in folders: an instructor's own banks first, then the built-in one."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path, PureWindowsPath

from psgen.errors import InputError, suggest
from psgen.problems.definitions import File
from psgen.problems.parse import parse_problem, title_of
from psgen.problems.problem import Problem
from psgen.resources import BANK
lazy from psgen.files.text import read_text


class Bank:
    def __init__(self, folders: Iterable[Path] = (), notation: Mapping[str, str] | None = None):
        self.folders = [*map(Path, folders), BANK]
        self.notation = notation or {}
        self._loaded: dict[str, Problem] = {}
        for folder in self.folders:
            if not os.path.isdir(folder):
                raise InputError(f"{folder}: there is no such folder of problems.")

    def load(self, id: str) -> Problem:
        if id not in self._loaded:
            home = next((f for f in self.folders if _read([f], f"{id}.md")), None)
            if home is None:
                raise InputError(f"There is no problem `{id}`. {self._nearest(id)}")
            # A problem's own bank comes first, so that no other can change its formulas.
            read = partial(_read, [home, *self.folders])
            self._loaded[id] = parse_problem(id, read, self.notation)
        return self._loaded[id]

    def ids(self) -> list[str]:
        paths = (path.relative_to(f) for f in self.folders for path in f.rglob("*.md"))
        return sorted({p.with_suffix("").as_posix() for p in paths if p.stem.upper() != "README"})

    def titles(self) -> dict[str, str]:
        files = {id: _read(self.folders, f"{id}.md") for id in self.ids()}
        return {id: title_of(file.text) for id, file in files.items() if file}

    def _nearest(self, id: str) -> str:
        ids = self.ids()
        ending = [each for each in ids if each.endswith(f"/{id.lower()}")]
        hint = suggest(ending[0] if ending else id, ids)
        return hint if hint.endswith("?") else "`psgen list` shows them all."


def find_problem(name: str | Path, folders: Iterable[Path] = ()) -> Problem:
    """A problem by its id, or by the path of its file, whose folder then serves as a bank."""
    path = Path(name)
    if path.suffix != ".md":
        return Bank(folders).load(str(name))
    if not path.is_file():
        raise InputError(f"{path}: there is no such file.")
    banks = [
        folder for folder in (*folders, BANK) if path.resolve().is_relative_to(folder.resolve())
    ]
    home = banks[0] if banks else path.parent
    if not path.resolve().is_relative_to(home.resolve()):
        raise InputError(
            f"{path}: this is a link that leads out of its folder. Name the file itself."
        )
    id = path.resolve().relative_to(home.resolve()).with_suffix("").as_posix()
    return Bank([home, *folders]).load(id)


def _read(folders: list[Path], name: str) -> File | None:
    """A file inside one of the folders. No `..`, absolute path or link leads out of them."""
    if PureWindowsPath(name).anchor:  # even to look at `//host/share` would reach the network
        return None
    for folder in folders:
        path = folder / name
        if not (path.is_file() and path.resolve().is_relative_to(folder.resolve())):
            continue
        if folder == BANK:
            return File(name, name, path.read_text("utf-8"))
        return File(name, str(path), read_text(path))
    return None

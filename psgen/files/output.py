"""A folder of generated files, in which psgen replaces or deletes only what it wrote itself."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path, PureWindowsPath

from psgen.errors import InputError
from psgen.files.atomic import locked, remove_drafts, write_atomically


class OutputFolder:
    """Each file's digest goes into a journal before the file is written, so a killed run leaves
    nothing that the next one cannot recognise, and a file that someone edited is no longer ours.

        with OutputFolder(path, "build") as out:
            out.write("students/00123.html", page)

    On a clean exit, files that this `owner` wrote earlier and not now are deleted, unless they
    are of the same non-empty `edition`.
    """

    def __init__(self, path: Path, owner: str, edition: str = "") -> None:
        self.path, self._edition = Path(path), edition
        self._journal = self.path / f".psgen-{owner}"
        self._ours: dict[str, dict[str, str]] = defaultdict(dict)  # name → digest → edition
        self._written: dict[str, str] = {}
        self._stack = ExitStack()

    def __enter__(self) -> OutputFolder:
        if self.path.exists() and not self.path.is_dir():
            raise InputError(
                f"{self.path}: this is a file, and a folder is needed. Choose another."
            )
        with ExitStack() as stack:
            stack.enter_context(locked(self._journal))
            self._log = stack.enter_context(open(self._journal, "a+b", buffering=0))
            self._log.seek(0)
            for name, digest, edition in _entries(self._log.read()):
                self._ours[name][digest] = edition
            self._stack = stack.pop_all()
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        with self._stack:
            self._log.close()
            if error is None:
                self._tidy()

    def write(self, name: str, data: bytes | str) -> Path:
        """Write a file, whole or not at all. Its name is a relative path with `/`."""
        if (relative := PureWindowsPath(name)).anchor or ".." in relative.parts:
            raise InputError(f"{self.path}: the name `{name}` would lead out of this folder.")
        path, content = self.path / name, data.encode() if isinstance(data, str) else data
        digest, found = sha256(content).hexdigest(), self._digest(name)
        if found not in (None, digest, *self._ours[name]):
            raise InputError(
                f"{path}: psgen did not write this file, or it has been edited since, so it is "
                "left as it is. Move it away, or choose another folder with --out."
            )
        self._note(b"\n" + self._entry(name, digest, self._edition))
        if found != digest:
            write_atomically(path, content, durable=False)
        self._ours[name][digest] = self._edition
        self._written[name] = digest
        return path

    def is_foreign(self, name: str) -> bool:
        """Whether a file is there that `write` would refuse to replace."""
        return self._digest(name) not in (None, *self._ours[name])

    def _note(self, entry: bytes) -> None:
        """A disk that is nearly full may take a part of the entry, and raise no error."""
        with suppress(OSError):
            if self._log.write(entry) == len(entry):
                return
        raise InputError(f"{self.path}: cannot be written. Check that the disk has room.")

    def _digest(self, name: str) -> str | None:
        """None where there is nothing to lose."""
        path = self.path / name
        if path.is_symlink() or path.is_dir():
            return "not a plain file"
        try:
            return sha256(content).hexdigest() if (content := path.read_bytes()) else None
        except FileNotFoundError, NotADirectoryError:
            return None

    def _tidy(self) -> None:
        entries = [self._entry(name, d, self._edition) for name, d in self._written.items()]
        for name in self._ours.keys() - self._written.keys():
            path = self.path / name
            inside = Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.path))
            if inside and (digest := self._digest(name)) in self._ours[name]:
                if self._edition and self._ours[name][str(digest)] == self._edition:
                    entries.append(self._entry(name, str(digest), self._edition))
                else:
                    path.unlink()
        remove_drafts(self.path / name for name in self._ours)
        write_atomically(self._journal, b"\n".join(sorted(entries)), durable=False)

    @staticmethod
    def _entry(name: str, digest: str, edition: str) -> bytes:
        return json.dumps([name, digest, edition]).encode()


def untouched_files(folder: Path, names: Iterable[str]) -> set[Path]:
    """The files that are still as psgen wrote them, by any journal among a folder's `names`."""
    found = set()
    for journal in (name for name in names if name.startswith(".psgen-") and "." not in name[1:]):
        for name, digest, _ in _entries((folder / journal).read_bytes()):
            with suppress(OSError, ValueError):
                path = folder / name
                if path.is_file() and sha256(path.read_bytes()).hexdigest() == digest:
                    found.add(path)
    return found


def _entries(journal: bytes) -> Iterator[tuple[str, str, str]]:
    for line in journal.splitlines():
        with suppress(ValueError, TypeError):  # a line that a killed run left unfinished
            name, digest, edition = json.loads(line)
            yield str(name), digest, edition

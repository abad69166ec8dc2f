"""Gather submissions from any mix of JSON files, response sheets, folders and zips."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from psgen.classroom.answer_files import read_answer_file
from psgen.classroom.results import Concern
from psgen.classroom.submission import Batch
from psgen.errors import InputError
from psgen.files.text import decode, read_bytes
lazy from psgen.classroom.response_sheets import read_response_sheet
lazy from psgen.files.archives import MAX_UNPACKED_BYTES, open_zip, unpack
lazy from psgen.files.output import untouched_files

MAX_ZIP_DEPTH = 2  # a student's zip inside the LMS's

_TABLES = (".csv", ".tsv", ".xlsx", ".xls")
_SYSTEM_FILE = re.compile(r"(?i)__MACOSX|\.(?!\.?$).+|~\$.*|Thumbs\.db|desktop\.ini")


def read_submissions(paths: Iterable[str | Path]) -> Batch:
    """Read all that can be read, and list the rest. Only a path that is not there is an error."""
    gatherer = _Gatherer()
    for path in map(Path, paths):
        if path.is_dir():
            gatherer.add_folder(path)
        elif path.exists():
            gatherer.add_file(path, named=True)
        else:
            raise InputError(f"{path}: there is no such file or folder. Check the name.")
    return gatherer.batch


class _Gatherer:
    def __init__(self) -> None:
        self.batch = Batch()
        self._seen: set[str] = set()
        self._generated: set[Path] = set()  # psgen's own output, met in a folder
        self._unpacked = 0  # bytes, from the current outermost zip

    def add_folder(self, folder: Path) -> None:
        def unreadable(error: OSError) -> None:
            reason = f"cannot be read ({error.strerror})."
            self.batch.rejects.append(Concern(error.filename, reason))

        for parent, folders, files in os.walk(folder, onerror=unreadable):
            folders[:] = sorted(name for name in folders if not _SYSTEM_FILE.fullmatch(name))
            self._generated |= untouched_files(Path(parent), files)
            for path in (Path(parent, name) for name in sorted(files)):
                if not (_SYSTEM_FILE.fullmatch(path.name) or path in self._generated):
                    self.add_file(path, named=False)

    def add_file(self, path: Path, named: bool) -> None:
        real = os.path.abspath(path)
        name = str(path).encode(errors="replace").decode()  # any bytes can name a file
        if real not in self._seen and (named or not self._is_stray(name)):
            self._seen.add(real)
            self._unpacked = 0
            self._add(name, partial(read_bytes, path), 0)

    def _is_stray(self, name: str) -> bool:
        lower = name.lower()
        if lower.endswith((".json", ".json.txt", ".zip", *_TABLES)) and ".key.json" not in lower:
            return False
        reason = "it is not an answers file or a response sheet."
        self.batch.strays.append(Concern(name, reason))
        return True

    def _add(self, name: str, read: Callable[[], bytes], depth: int) -> None:
        found = self.batch.submissions
        start = len(found)
        try:
            data = read()
            if name.lower().endswith(".zip"):
                self._add_zip(name, data, depth + 1)
                return
            if (text := _json_text(name, data)) is not None:
                read_answer_file(name, text, self.batch)
            else:
                read_response_sheet(name, data, self.batch)
        except InputError as error:
            place, _, reason = str(error).removeprefix(name).partition(": ")
            self.batch.rejects.append(Concern(name + place, reason))
        for index, each in enumerate(found[start:], start):
            found[index] = replace(each, file=name, trusted=each.tabular and not depth)

    def _add_zip(self, name: str, data: bytes, depth: int) -> None:
        if depth > MAX_ZIP_DEPTH:
            raise InputError(f"{name}: zips are nested over {MAX_ZIP_DEPTH} deep. Unpack it.")
        archive = open_zip(name, data, MAX_UNPACKED_BYTES - self._unpacked)
        self._unpacked += sum(entry.file_size for entry in archive.infolist())
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
            inner = f"{name}/{entry.filename}"
            hidden = any(map(_SYSTEM_FILE.fullmatch, entry.filename.split("/")))
            if not (inner.endswith("/") or hidden or self._is_stray(inner)):
                self._add(inner, partial(unpack, inner, archive, entry), depth)


def _json_text(name: str, data: bytes) -> str | None:
    """The text, if the file is JSON by its name or, where that says nothing, by its start."""
    if name.lower().endswith(_TABLES) or data.startswith(b"PK\x03\x04"):
        return None
    text = decode(data, name)
    return text if name.lower().endswith(".json") or text.lstrip()[:1] in ("{", "[") else None

"""Starts a quiz."""

from pathlib import Path

from psgen.errors import InputError
from psgen.files.atomic import write_atomically
from psgen.resources import TEMPLATES

STARTER = TEMPLATES / "starter"


def init(folder: Path | str = ".") -> list[Path]:
    """Write a working quiz file, a roster and a problem to edit. No file is ever replaced."""
    sources = sorted(path for path in STARTER.rglob("*") if path.is_file())
    targets = [Path(folder) / source.relative_to(STARTER) for source in sources]
    if taken := next(filter(Path.exists, targets), None):
        raise InputError(f"{taken} is already there, so nothing was written. Name a new folder.")
    for source, target in zip(sources, targets, strict=True):
        write_atomically(target, source.read_bytes())
    return targets

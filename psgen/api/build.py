"""Builds a quiz: issues its numbers, then writes the sheets, the keys and what a marker needs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from psgen.errors import InputError, suggest
from psgen.files.atomic import locked, write_atomically
from psgen.files.output import OutputFolder
from psgen.parallel import Watcher, unwatched
from psgen.problems.variant import Variant
from psgen.quiz.issue import Rehearsal, Telltales, issue
from psgen.quiz.key import Key, read_key, write_key
from psgen.quiz.settings import Quiz, load_quiz
from psgen.render.appendix import appendix_of
lazy from psgen.render.build_folder import drop_pdf_if_impossible, write_build
lazy from psgen.render.pages import Options
lazy from psgen.render.press import Press, rehearse

FORMATS = ("pdf", "html")


@dataclass(frozen=True)
class Built:
    folder: Path
    key: Path
    sheets: int
    notes: list[str]


def build(
    quiz: Path | str,
    out: Path | str | None = None,
    formats: Sequence[str] = FORMATS,
    *,
    update: bool = False,
    redraw: bool = False,
    large_type: Iterable[str] = (),
    jobs: int = 1,
    watch: Watcher = unwatched,
) -> Built:
    """Numbers already issued stay. `update` applies corrected problems to them, and `redraw`
    replaces them, keeping a copy of the old key file."""
    for format in formats or [""]:
        if format not in FORMATS:
            raise InputError(f"`{format}` is not a format. {suggest(format, FORMATS)}")
    settings = load_quiz(quiz)
    settings.large_type += large_type
    folder = settings.beside("build") / settings.id if out is None else Path(out)
    appendix = appendix_of(settings)
    with locked(settings.key_path):
        known: Telltales = {}
        rehearsal = partial(_rehearse, settings, formats)
        key, notes = _issue(settings, update, redraw, jobs, known, rehearsal)
        options = Options(settings.paper)
        sheets = [sheet for sheet in key.sheets if sheet.current]
        large = frozenset(settings.large_type)
        press = Press(
            replace(key, sheets=[]), formats, options, settings.instructions, appendix, large
        )
        no_pdf = drop_pdf_if_impossible(press)
        looks = repr((options, settings.instructions, appendix, sorted(large))).encode()
        edition = sha256(settings.key_path.read_bytes() + looks).hexdigest()[:12]
        with OutputFolder(folder, "build", edition) as output:
            notes += write_build(output, press, key, sheets, known, jobs, watch)
    if no_pdf:
        raise InputError(
            f"{no_pdf}\nThe HTML files are in {folder}; `--format html` makes just those."
        )
    return Built(folder, settings.key_path, len(sheets), notes)


def _issue(
    quiz: Quiz, update: bool, redraw: bool, jobs: int, known: Telltales, rehearse: Rehearsal
) -> tuple[Key, list[str]]:
    path = quiz.key_path
    old = read_key(path) if path.exists() and not redraw else None
    key, notes = issue(quiz, old, update, jobs, known, rehearse)
    if redraw and path.exists():
        was = path.read_bytes()
        copy = path.with_name(f"{path.name}.{sha256(was).hexdigest()[:8]}.old")
        write_atomically(copy, was)
        notes.append(f"Earlier sheets can be marked only with `--key {copy}`.")
    write_key(key, path)
    return key, notes


def _rehearse(quiz: Quiz, formats: Sequence[str], samples: list[Variant]) -> None:
    rehearse(samples, quiz.methods, formats, Options(quiz.paper))

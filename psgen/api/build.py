"""Builds a quiz: issues its numbers, then writes the sheets, the keys and what a marker needs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from msgspec.structs import replace

from psgen.errors import InputError, suggest
from psgen.files.atomic import locked, write_atomically
from psgen.files.names import safe_name
from psgen.files.output import OutputFolder
from psgen.parallel import Watcher, parallel_map, unwatched
from psgen.quiz.issue import Telltales, issue
from psgen.quiz.key import Key, Sheet, read_key, write_key
from psgen.quiz.settings import Quiz, load_quiz
from psgen.render import marker
from psgen.render.appendix import appendix_of
from psgen.render.marker_table import ROWS_ON_A_PAGE
from psgen.render.pages import Options
from psgen.render.press import Job, Press, file_stem
from psgen.tuning import with_deep_stack

FORMATS = ("pdf", "html")
_SHEETS_FOR_A_PROCESS = {"pdf": 2, "html": 15}  # fewer are quicker without another process
_MOST_PRINTERS = 5  # processes of about 150 MB each, which keeps a build within 1 GB


@dataclass(frozen=True)
class Built:
    folder: Path
    key: Path
    sheets: int
    notes: list[str]


@with_deep_stack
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
    for format in (format for format in formats or [""] if format not in FORMATS):
        raise InputError(f"`{format}` is not a format. {suggest(format, FORMATS)}")
    settings = load_quiz(quiz)
    settings.large_type += large_type
    folder = settings.beside("build") / settings.id if out is None else Path(out)
    appendix, options = appendix_of(settings), Options(settings.paper)
    with locked(settings.key_path):
        known: Telltales = {}
        key, notes = _issue(settings, update, redraw, jobs, known)
        sheets = [sheet for sheet in key.sheets if sheet.current]
        large = frozenset(settings.large_type)
        press = Press(
            replace(key, sheets=[]), formats, options, settings.instructions, appendix, large
        )
        no_pdf = _drop_pdf_if_impossible(press)
        looks = repr((options, settings.instructions, appendix, sorted(large))).encode()
        edition = sha256(settings.key_path.read_bytes() + looks).hexdigest()[:12]
        with OutputFolder(folder, "build", edition) as output:
            notes += _write(output, press, key, sheets, known, jobs, watch)
    if no_pdf:
        raise InputError(
            f"{no_pdf}\nThe HTML files are in {folder}; `--format html` makes just those."
        )
    return Built(folder, settings.key_path, len(sheets), notes)


def _issue(
    quiz: Quiz, update: bool, redraw: bool, jobs: int, known: Telltales
) -> tuple[Key, list[str]]:
    path = quiz.key_path
    old = read_key(path) if path.exists() and not redraw else None
    key, notes = issue(quiz, old, update, jobs, known)
    if redraw and path.exists():
        was = path.read_bytes()
        copy = path.with_name(f"{path.name}.{sha256(was).hexdigest()[:8]}.old")
        write_atomically(copy, was)
        notes.append(f"Earlier sheets can be marked only with `--key {copy}`.")
    write_key(key, path)
    return key, notes


def _drop_pdf_if_impossible(press: Press) -> InputError | None:
    """Without Pango the other format is still made, and the error waits until then."""
    try:
        if "pdf" in press.formats:
            press.medium("pdf")
    except InputError as error:
        if "html" not in press.formats:
            raise
        press.formats = ["html"]
        return error
    return None


def _write(
    output: OutputFolder,
    press: Press,
    key: Key,
    sheets: list[Sheet],
    known: Telltales,
    jobs: int,
    watch: Watcher,
) -> list[str]:
    rows, tables, missing, notes = [], list[bytes](), set[str](), []
    fewest = min(_SHEETS_FOR_A_PROCESS[format] for format in press.formats)
    jobs = min(jobs, _MOST_PRINTERS) if "pdf" in press.formats else jobs
    press.key.shelf = key.shelf  # its problems are already read
    work = [Job(sheet, known.get(sheet.sheet, {})) for sheet in sheets]
    for pressed in watch(parallel_map(press, work, jobs, fewest), len(sheets), "Sheets"):
        for name, content in pressed.files.items():
            output.write(name, content)
        rows.append(pressed.row)
        missing |= pressed.missing
        if "pdf" in press.formats and (len(rows) % ROWS_ON_A_PAGE == 0 or len(rows) == len(sheets)):
            tables.append(press.marker_table("pdf", rows[len(tables) * ROWS_ON_A_PAGE :]))

    output.write("instructor/markers-table.csv", marker.table_csv(rows))
    if output.is_foreign(name := "instructor/responses.csv"):
        notes.append(f"{output.path / name} has been filled in, so it is left as it is.")
    else:
        output.write(name, marker.blank_responses(key, sheets))
    if "html" in press.formats:
        output.write("instructor/markers-table.html", press.marker_table("html", rows))
    if "pdf" in press.formats:
        output.write("instructor/markers-table.pdf", _bound(map(BytesIO, tables)))
        for name, pile in _piles(sheets).items():
            output.write(name, _bound(output.path / f"students/{file_stem(s)}.pdf" for s in pile))
    if missing:
        notes.append(
            f"No installed font has {' '.join(sorted(missing)[:20])}, so the PDFs lack them. "
            "Install the Noto fonts for that script and build again."
        )
    return notes


def _piles(sheets: list[Sheet]) -> dict[str, list[Sheet]]:
    """Everything for the main sitting; each tutorial group, if there are several; each make-up."""

    def file(words: str) -> str:
        return f"print/{safe_name(re.sub(r'[ /]+', '-', words.strip().lower()))}.pdf"

    main = [sheet for sheet in sheets if not sheet.sitting]
    piles = {"print.pdf": main}
    grouped = len({sheet.group for sheet in main if sheet.kind == "named"}) > 1
    for sheet in sheets:
        group = sheet.group.partition(",")[0] or ("spares" if sheet.kind == "spare" else "no group")
        if sheet.sitting or grouped:
            piles.setdefault(
                file(f"sitting {sheet.sitting}" if sheet.sitting else group), []
            ).append(sheet)
    return piles


def _bound(documents: Iterable[Path | BytesIO]) -> bytes:
    from psgen.render.pdf import join

    join(documents, whole := BytesIO())
    return whole.getvalue()

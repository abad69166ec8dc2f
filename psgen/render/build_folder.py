"""Fills a build's folder: sheets, keys, piles to print and what a marker needs."""

import re
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from psgen.errors import InputError
from psgen.files.names import safe_name
from psgen.files.output import OutputFolder
from psgen.parallel import Watcher, parallel_map
from psgen.quiz.issue import Telltales
from psgen.quiz.key import Key, Sheet
from psgen.render import marker
from psgen.render.marker_table import ROWS_ON_A_PAGE
from psgen.render.press import Job, Press, file_stem

_SHEETS_FOR_A_PROCESS = {"pdf": 2, "html": 15}  # fewer are quicker without another process
_MOST_PRINTERS = 5  # processes of about 150 MB each, which keeps a build within 1 GB


def drop_pdf_if_impossible(press: Press) -> InputError | None:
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


def write_build(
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

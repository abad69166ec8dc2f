"""Exports a quiz's questions as a bank for Moodle, Canvas or a QTI 2.1 player."""

import os
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from psgen.errors import InputError
from psgen.export import report
from psgen.export.pools import Exporter, fill_pools
from psgen.export.targets import target_named
from psgen.files.atomic import write_atomically
from psgen.parallel import Watcher, unwatched
from psgen.quiz.bank import Bank
from psgen.quiz.issue import numbers_of
from psgen.quiz.key import read_key
from psgen.quiz.settings import Quiz, load_quiz

DEFAULT_VARIANTS = 20
MAX_VARIANTS = 2000


@dataclass(frozen=True)
class Export:
    path: Path
    pools: list[
        tuple[str, float, int]
    ]  # a name, the marks and the count; a student gets one of each
    notes: list[str]  # all that was converted or left out


def export_quiz(
    target: str,
    quiz: Path | str,
    out: Path | str,
    variants: int = DEFAULT_VARIANTS,
    *,
    jobs: int = 1,
    watch: Watcher = unwatched,
) -> Export:
    """`target` is "moodle", "canvas" or "qti". A key file is only read, to avoid its numbers."""
    writer = target_named(target := target.lower())
    if not 1 <= variants <= MAX_VARIANTS:
        raise InputError(f"Ask for 1 to {MAX_VARIANTS:,} variants, not {variants:,}.")
    settings, out = load_quiz(quiz), Path(out)
    exporter = Exporter(settings, target, variants)
    _check_destination(out, settings, exporter.bank)
    if not exporter.orders:
        raise InputError(f"{quiz}: every question is dropped, so there is nothing to export.")
    pools, notes = fill_pools(exporter, _on_sheets(settings), jobs, watch)
    idents = " ".join(item.ident for pool in pools for item in pool.items)
    ident = f"quiz_{sha256(idents.encode()).hexdigest()[:20]}"
    write_atomically(out, writer.package(ident, settings.title, pools), durable=False)
    sizes = [(pool.name, float(pool.marks), len(pool.items)) for pool in pools]
    return Export(out, sizes, [*report.general(target, settings), *notes])


def _on_sheets(quiz: Quiz) -> set[str]:
    sheets = read_key(quiz.key_path).sheets if quiz.key_path.exists() else []
    return {numbers_of(each) for sheet in sheets for each in (*sheet.questions, *sheet.withdrawn)}


def _check_destination(out: Path, quiz: Quiz, bank: Bank) -> None:
    names = {name for slot in quiz.questions for id in slot.choices for name in bank.load(id).files}
    inputs = [
        Path(quiz.path),
        *(quiz.beside(n) for n in (quiz.roster, quiz.formula_sheet) if n and isinstance(n, str)),
        *(folder / name for folder in bank.folders for name in names),
        quiz.key_path,
    ]
    if out.is_dir():
        raise InputError(f"{out}: this is a folder. Give `--out` the name of a file.")
    is_input = out.exists() and any(each.exists() and each.samefile(out) for each in inputs)
    if is_input or os.path.realpath(out).lower().endswith(".key.json"):
        raise InputError(f"{out}: this is one of a quiz's own files. Give `--out` another name.")

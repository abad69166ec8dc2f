"""What several commands print."""

import json
import shutil
import sys
from collections.abc import Iterable

lazy from tqdm import tqdm

MAX_WIDTH = 100


def width() -> int:
    return min(shutil.get_terminal_size((MAX_WIDTH, 24)).columns, MAX_WIDTH)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def harmless(text: str) -> str:
    """The text with nothing in it that a terminal obeys, but for line ends."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=1, ensure_ascii=False))


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"Note: {harmless(note)}", file=sys.stderr)


def progress[Item](items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    """A bar for a long job, shown only on a terminal."""
    if not sys.stderr.isatty():
        return items
    tqdm.monitor_interval = 0  # no thread, as processes may still be forked
    return tqdm(items, label, total, leave=False, delay=0.5, unit="")

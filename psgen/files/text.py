"""Read files as people save them: UTF-8 with or without a BOM, UTF-16 or Windows-1252."""

from pathlib import Path

from charset_normalizer import from_bytes

from psgen.errors import InputError

MAX_FILE_BYTES = 100_000_000


def read_bytes(path: str | Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The content of a file of at most `limit` bytes."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file. Check the name and folder.") from None
    except OSError as error:
        cause = "it is a folder" if Path(path).is_dir() else error.strerror
        raise InputError(f"{path}: cannot be read ({cause}). Name a readable file.") from None
    if len(data) > limit:
        raise InputError(f"{path}: the file is over the limit of {limit:,} bytes. Split it.")
    return data


def decode(data: bytes, name: str = "The file") -> str:
    """The text in `data`, with its line endings as they are."""
    # With a one-character sample, the first encoding that fits every byte wins. A longer one
    # lets the library judge the language, and it then takes "x² −3" in UTF-8 for Windows-1252.
    match = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{name}: this is not text that psgen can read. Save it as UTF-8.")
    return str(match)


def read_text(path: str | Path, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a file, with every line ending as `\\n`."""
    return decode(read_bytes(path, limit), str(path)).replace("\r\n", "\n").replace("\r", "\n")

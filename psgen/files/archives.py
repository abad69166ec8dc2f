"""Open zip files, workbooks included, within limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from psgen.errors import InputError

MAX_ZIP_ENTRIES = 50_000
MAX_UNPACKED_BYTES = 200_000_000


def open_zip(name: str, data: bytes, room: int = MAX_UNPACKED_BYTES) -> ZipFile:
    """The archive in `data`, if it unpacks to at most `room` bytes."""
    with reporting_damage(name):
        archive = ZipFile(BytesIO(data))
    entries = archive.infolist()
    if len(entries) > MAX_ZIP_ENTRIES or sum(entry.file_size for entry in entries) > room:
        raise InputError(
            f"{name}: it unpacks to more than the limit of {MAX_ZIP_ENTRIES:,} files or "
            f"{MAX_UNPACKED_BYTES:,} bytes. Split it, or take out what is not needed."
        )
    # zipfile bounds its memory only for these two methods.
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        raise InputError(f"{name}: it uses an unusual compression. Unpack it first.")
    return archive


def unpack(name: str, archive: ZipFile, entry: ZipInfo) -> bytes:
    """One file's content, and never more than the size that the archive states."""
    with reporting_damage(name), archive.open(entry) as file:
        return file.read(entry.file_size)


@contextmanager
def reporting_damage(name: str) -> Iterator[None]:
    """Turn a library's failure to read an archive into an InputError."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and openpyxl share no narrower class
        raise InputError(
            f"{name}: it is damaged, locked or of another kind ({error}). "
            "Download or save it again, as CSV or .xlsx if it is a table."
        ) from error

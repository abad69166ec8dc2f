"""Open zip files, workbooks included, within limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from psgen.errors import InputError

MAX_ZIP_ENTRIES = 50_000
MAX_UNPACKED_BYTES = 200_000_000


@contextmanager
def open_zip(name: str, data: bytes) -> Iterator[ZipFile]:
    """The archive in `data`. Any failure to read it inside the block is an InputError."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            entries = archive.infolist()
            size = sum(entry.file_size for entry in entries)
            if len(entries) > MAX_ZIP_ENTRIES or size > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{name}: it unpacks to more than the limit of {MAX_ZIP_ENTRIES:,} files or "
                    f"{MAX_UNPACKED_BYTES:,} bytes. Split it, or take out what is not needed."
                )
            # zipfile bounds its memory only for these two methods.
            if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
                raise InputError(f"{name}: it uses an unusual compression. Unpack it first.")
            yield archive
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and openpyxl share no narrower class
        raise InputError(
            f"{name}: it is damaged, locked or of another kind ({error}). "
            "Download or save it again, as CSV or .xlsx if it is a table."
        ) from error

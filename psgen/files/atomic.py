"""Write files so that a crash, a full disk or a second run never leaves one damaged."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from psgen.errors import InputError

MAX_WAIT_SECONDS = 600


def write_atomically(path: str | Path, data: bytes | str, durable: bool = True) -> None:
    """Replace the file whole or not at all, making its folder. Text is written as UTF-8.

    `durable` waits for the disk, which a file that can be made again need not.
    """
    target = Path(os.path.realpath(path))  # a symbolic link keeps pointing at the file
    draft = target.with_name(f".psgen-{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb") as file:
            if target.is_file():
                shutil.copymode(target, draft)
            file.write(data.encode() if isinstance(data, str) else data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise _cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def remove_drafts(paths: Iterable[Path]) -> None:
    """Delete what killed runs left of writing these files, which the caller must have locked."""
    prefixes = {path.parent / f".psgen-{path.name}" for path in paths}
    for folder in {prefix.parent for prefix in prefixes}:
        for draft in folder.glob(".psgen-*.????????.tmp"):
            if draft.with_suffix("").with_suffix("") in prefixes:
                draft.unlink()


@contextmanager
def locked(path: str | Path, wait: float = MAX_WAIT_SECONDS) -> Iterator[None]:
    """Keep other runs waiting while this one reads, changes and writes `path`.

    The operating system holds the lock, so it ends with the process, however that ends.
    """
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(path))
    lock = FileLock(target.with_name(f".{target.name.removeprefix('.')}.lock"))
    try:
        lock.acquire(timeout=wait)
    except Timeout:
        raise InputError(f"{path}: another psgen run is using it. Let that one finish.") from None
    except OSError as error:
        raise _cannot_write(path, error) from None
    try:
        remove_drafts([target])
        yield
    finally:
        lock.release()


def _cannot_write(path: str | Path, error: OSError) -> InputError:
    return InputError(
        f"{path}: cannot be written ({error.strerror}), and is left as it was. Check that the "
        "disk has room, that you may write there and that no other program has the file open."
    )

"""Read a TOML file that someone has typed."""

import tomllib
from pathlib import Path
from typing import Any

from psgen.errors import InputError
from psgen.files.text import MAX_FILE_BYTES, read_text


def read_toml(path: Path, limit: int = MAX_FILE_BYTES) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, limit))
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{path}: this is not valid TOML: {error}. It needs straight quotes around text, "
            "ordinary spaces, `/` in a path, and seconds in a time."
        ) from None
    except RecursionError:
        raise InputError(f"{path}: brackets are nested too deeply.") from None

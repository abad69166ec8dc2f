"""File names made from students' ids."""

import re
from hashlib import sha256

from pathvalidate import is_valid_filename

MAX_NAME_LENGTH = 64


def safe_name(text: str) -> str:
    """A file name, without extension, that no other text gets, even where case is ignored.

    Ids such as `00123`, `jnunez` and `a.b@example.edu` stay as they are. Any other gets a digest
    after `+`, which no plain id holds: `A123` becomes `A123+…`, since `a123` has the plain name.
    """
    readable = re.sub(r"[^A-Za-z0-9_.@-]+|^[.-]|\.\Z", "_", text[:MAX_NAME_LENGTH])
    if not is_valid_filename(readable, platform="universal"):
        readable = "_" + readable
    if readable == text == text.lower():
        return text
    return f"{readable}+{sha256(text.encode(errors='surrogatepass')).hexdigest()[:12]}"

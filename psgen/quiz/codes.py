"""Sheet codes such as K7M2-QX, whose last character checks the others."""

import re
from hashlib import sha256

# No 0, 1, I, L or O. As 31 is prime, the check catches any one wrong character and any swap.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LETTERS = ALPHABET[8:]


def make_code(seed: str) -> str:
    """It begins with a letter, so that no spreadsheet takes it for a number."""
    first, *rest = sha256(seed.encode()).digest()[:5]
    body = _LETTERS[first % len(_LETTERS)] + "".join(
        ALPHABET[byte % len(ALPHABET)] for byte in rest
    )
    return f"{body[:4]}-{body[4]}{_check(body)}"


def read_code(typed: str) -> str | None:
    """The code as it is printed, or None if it is mistyped."""
    bare = re.sub(r"[\W_]", "", typed).upper()
    sound = len(bare) == 6 and set(bare) <= set(ALPHABET) and _check(bare[:5]) == bare[5]
    return f"{bare[:4]}-{bare[4:]}" if sound else None


def _check(body: str) -> str:
    total = sum(weight * ALPHABET.index(each) for weight, each in enumerate(body, 1))
    return ALPHABET[total % len(ALPHABET)]

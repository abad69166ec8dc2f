"""The names that R gives to variables and to a factor's levels, and the order of the levels."""

import json
import re
import unicodedata

from psgen.expressions.tree import Call, Constant, Name, Tree
from psgen.expressions.values import Value
from psgen.regression.formats import common

_LOOSEST_FIRST = (
    "~",
    "|",
    "&",
    "!",
    "< <= > >= == !=",
    "+ -",
    "* /",
    "%% %/% %in%",
    ":",
    "neg",
    "^",
)
_BINDING = {op: rank for rank, group in enumerate(_LOOSEST_FIRST) for op in group.split()}
_UNSPACED = ("/", "^", ":", "%%", "%/%")
_PLAIN_NAME = re.compile(r"(?:[^\W\d_]|\.(?!\d))[\w.]*")
_SIGNS = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"  # in Unicode's order of collation


def deparse(tree: Tree, binding: int = 0) -> str:
    """The tree as R spells it, in brackets if it binds more loosely than `binding`."""
    if isinstance(tree, Name):
        return tree.name if _PLAIN_NAME.fullmatch(tree.name) else f"`{tree.name}`"
    if isinstance(tree, Constant):
        text = level_name(tree.value)
        return json.dumps(text, ensure_ascii=False) if isinstance(tree.value, str) else text
    own = _BINDING.get(tree.function)
    if own is None:
        listed = (f"{label} = " * bool(label) + deparse(a) for label, a in tree.labelled())
        return f"{tree.function}({', '.join(listed)})"
    *first, last = tree.arguments
    if first:
        power = tree.function == "^"  # which groups from the right
        signed = isinstance(last, Call) and last.function == "neg"
        operator = tree.function if tree.function in _UNSPACED else f" {tree.function} "
        right = deparse(last, 0 if signed else own + (not power))
        text = deparse(first[0], own + power) + operator + right
    else:
        text = tree.function.replace("neg", "-") + deparse(last, own)
    return f"({text})" if own < binding else text


def level_name(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return value if isinstance(value, str) else common([value], 15)[0]


def collation_key(text: str) -> tuple[object, ...]:
    """R's order in an English locale: signs, digits, letters; then accents; then lower case."""
    folded = unicodedata.normalize("NFD", text.casefold())
    bare = [c for c in folded if not unicodedata.combining(c)]
    return [_SIGNS.index(c) if c in _SIGNS else ord(c) for c in bare], folded, text.swapcase()

"""The systems that psgen writes for. Each is a module here, imported when it is wanted."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from psgen.errors import InputError, suggest
from psgen.export.model import Item, Pool, Written
from psgen.export.tasks import Limits

NAMES = {"moodle": "Moodle", "canvas": "Canvas", "qti": "QTI 2.1"}


class Target(Protocol):
    LIMITS: Limits

    def write_item(self, item: Item) -> Written: ...

    def package(self, ident: str, title: str, pools: Sequence[Pool]) -> bytes: ...


@cache
def target_named(name: str) -> Target:
    if name not in NAMES:
        raise InputError(f"psgen cannot export to `{name}`. {suggest(name, NAMES)}")
    return cast(Target, import_module(f"psgen.export.{name}"))

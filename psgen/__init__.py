"""Generate, solve and mark problem sets for a first regression course.

Each command has a function of the same job here, imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from psgen.errors import InputError, Unreadable

if TYPE_CHECKING:
    from psgen.api.build import build as build
    from psgen.api.check import check as check
    from psgen.api.enter import enter as enter
    from psgen.api.export import export_quiz as export_quiz
    from psgen.api.fit import fit_file as fit_file
    from psgen.api.grade import grade as grade
    from psgen.api.init import init as init
    from psgen.api.practice import practise as practise
    from psgen.api.preview import preview as preview
    from psgen.api.problems import list_problems as list_problems
    from psgen.api.problems import show as show
    from psgen.api.problems import solve as solve
    from psgen.api.site import site as site
    from psgen.expressions.equivalence import equivalent as equivalent

__version__ = "0.1.0"

_HOMES = {
    "build": "api.build",
    "check": "api.check",
    "enter": "api.enter",
    "equivalent": "expressions.equivalence",
    "export_quiz": "api.export",
    "fit_file": "api.fit",
    "grade": "api.grade",
    "init": "api.init",
    "list_problems": "api.problems",
    "practise": "api.practice",
    "preview": "api.preview",
    "show": "api.problems",
    "site": "api.site",
    "solve": "api.problems",
}
__all__ = ["InputError", "Unreadable", *_HOMES]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'psgen' has no attribute {name!r}")
    return getattr(import_module(f"psgen.{_HOMES[name]}"), name)

"""Generate, solve and mark problem sets for a first regression course.

Each command has a function of the same job here, imported when it is first used.
"""

from psgen.errors import InputError, Unreadable
lazy from psgen.api.build import build
lazy from psgen.api.check import check
lazy from psgen.api.enter import enter
lazy from psgen.api.export import export_quiz
lazy from psgen.api.fit import fit_file
lazy from psgen.api.grade import grade
lazy from psgen.api.init import init
lazy from psgen.api.practice import practise
lazy from psgen.api.preview import preview
lazy from psgen.api.problems import list_problems, show, solve
lazy from psgen.api.site import site
lazy from psgen.expressions.equivalence import equivalent

__version__ = "0.1.0"

__all__ = [
    "InputError",
    "Unreadable",
    "build",
    "check",
    "enter",
    "equivalent",
    "export_quiz",
    "fit_file",
    "grade",
    "init",
    "list_problems",
    "practise",
    "preview",
    "show",
    "site",
    "solve",
]

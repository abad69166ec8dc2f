"""What may follow the questions on a sheet: a formula sheet and a t table."""

from fractions import Fraction

from psgen.expressions.display import fixed
from psgen.files.text import read_text
from psgen.marking.claims import TABLE_LEVELS
from psgen.problems.content import Content
from psgen.problems.notation import translator
from psgen.quiz.settings import Quiz
from psgen.resources import TEMPLATES

_DEGREES = (*range(1, 21), 25, 30, 40, 60, 120)


def appendix_of(quiz: Quiz) -> Content:
    blocks = []
    if quiz.formula_sheet is True:
        blocks.append(translator(quiz.notation)(read_text(TEMPLATES / "formula-sheet.md")))
    elif quiz.formula_sheet:
        blocks.append(read_text(quiz.beside(quiz.formula_sheet)))
    return (*blocks, t_table()) if quiz.t_table else tuple(blocks)


def t_table() -> str:
    """Its columns are the ones by which bounds on a p-value are marked."""
    from psgen.expressions.distributions import qnorm, qt

    levels = sorted(TABLE_LEVELS, reverse=True)
    below = [1 - Fraction(level, 2) for level in levels]
    rows = [
        ["two tails", *(f"{float(level):g}" for level in levels)],
        [":--", *["--:"] * len(levels)],
        ["one tail", *(f"{float(level / 2):g}" for level in levels)],
        *([f"df = {df}", *(fixed(qt(p, df), 3) for p in below)] for df in _DEGREES),
        ["normal", *(fixed(qnorm(p), 3) for p in below)],
    ]
    return "## Critical values of $t$\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in rows)

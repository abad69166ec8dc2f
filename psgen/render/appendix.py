"""What may follow the questions on a sheet: a formula sheet and a t table."""

from fractions import Fraction

from psgen.expressions.display import fixed
from psgen.expressions.precision import TABLE_LEVELS
from psgen.files.text import read_text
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
    """Its columns are the ones by which bounds on a p-value are marked.

    It is one formula, which is laid out once for a class where a table's cells would not be.
    """
    from psgen.expressions.distributions import qnorm, qt

    levels = sorted(TABLE_LEVELS, reverse=True)
    below = [1 - Fraction(level, 2) for level in levels]
    rows = [
        [r"\text{one tail}", *(f"{float(level / 2):g}" for level in levels)],
        [r"\text{two tails}", *(f"{float(level):g}" for level in levels)],
    ]
    for df in _DEGREES:
        label = r"\text{df} = 1" if df == 1 else str(df)
        rows.append(
            [
                r"\hline " * (_DEGREES.index(df) % 5 == 0) + label,
                *(fixed(qt(p, df), 3) for p in below),
            ]
        )
    rows.append([r"\hline \text{normal}", *(fixed(qnorm(p), 3) for p in below)])
    body = r" \\ ".join(map(" & ".join, rows))
    array = rf"\begin{{array}}{{r|{'r' * len(levels)}}} {body} \end{{array}}"
    return f"## Critical values of $t$\n\n$${array}$$"

"""Tells the instructor of everything that an export changes or leaves behind."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from psgen.export.model import Item
from psgen.export.packing import numeral
from psgen.export.targets import NAMES, target_named
from psgen.export.tasks import multiplier
from psgen.marking.marks import CREDIT
from psgen.problems.variant import Asked, Variant
from psgen.quiz.settings import Quiz
lazy from psgen.export.moodle import weights

_NOT_CARRIED = ("instructions", "formula_sheet", "t_table", "deadline", "extensions")


def general(target: str, quiz: Quiz) -> Iterator[str]:
    yield (
        f"{NAMES[target]} reads decimals, not fractions, and marks each answer against the key "
        "alone: there is no follow-through."
    )
    kept = {"imprecise", "mistake", "wrong"}
    if target == "canvas":
        yield (
            "Canvas takes one answer to a question, so each part stands alone and is drawn by "
            "itself. It gives no part credit, and no feedback on a mistaken number."
        )
        kept = set()
    elif quiz.rules.share("mistake") or quiz.rules.share("wrong"):
        yield "The quiz's `credit` for a mistake or a wrong answer does not apply to a select-all."
    lost = [s for s, share in quiz.rules.credit.items() if s not in kept and share != CREDIT[s]]
    if lost:
        yield f"The quiz's `credit` for {', '.join(lost)} cannot be kept in full."
    if unused := [f"`{name}`" for name in _NOT_CARRIED if getattr(quiz, name)]:
        yield f"Not exported: {', '.join(unused)}. Add to the quiz there what students need."
    for number, slot in enumerate(quiz.questions, 1):
        if slot.dropped:
            yield f"Question {number}: it is dropped, so it is left out."


def conversions(target: str, variant: Variant, items: Sequence[Item]) -> Iterator[str]:
    letters: dict[str, list[str]] = {}
    for letter, asked in zip(ascii_lowercase, variant.asked, strict=False):
        for change in _changes(target, asked):
            letters.setdefault(change, []).append(f"({letter})")
    for change, parts in letters.items():
        yield f"{variant.problem.id} {', '.join(parts)}: {change}."
    is_cloze = target == "moodle" and not items[0].blanks[0].is_essay
    if is_cloze and (total := sum(weights(items[0]))) != items[0].marks:
        yield (
            f"Moodle's weights are whole, so it imports {variant.problem.id} as worth {total}, "
            f"in the right proportions. Set its mark in the quiz to {numeral(items[0].marks)}."
        )


def _changes(target: str, asked: Asked) -> Iterator[str]:
    if asked.kind == "interval":
        yield "an interval is two answers, each worth half"
    elif asked.kind == "formula":
        yield "a formula is a choice among the key, known mistakes and slips made to fill in"
    elif asked.kind == "written":
        yield "written work is a separate essay question, for you to mark by its rubric"
    elif asked.kind == "multiple" and target == "moodle":
        yield "in a select-all, some right ticks earn part credit, and any wrong tick earns none"
    elif asked.kind == "multiple" and target == "canvas":
        yield "a select-all is one choice among lists of its options"
    if asked.part.tails:
        yield "a p-value must be a number, so students need more than a table"
    if asked.is_numeric and multiplier(asked, target_named(target).LIMITS) > 1:
        yield "an answer that needs over four decimal places is typed times a power of 1,000"

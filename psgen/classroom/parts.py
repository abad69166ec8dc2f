"""Which part an answer is for, and the marking of one question's parts."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from psgen.classroom.results import Part
from psgen.classroom.submission import Answer, PartKey
from psgen.errors import InputError, suggest
from psgen.marking.marks import Rules, Verdict
from psgen.marking.question import mark_question
from psgen.problems.problem import Problem
from psgen.problems.variant import Variant


def part_named(problem: Problem, key: PartKey) -> str | None:
    """By its name in any letter case, by its printed letter, or by its position."""
    names = [part.name for part in problem.parts]
    if isinstance(key, int):
        return names[key - 1] if 0 < key <= len(names) else None
    if key in names:
        return key
    if alike := [name for name in names if name.casefold() == key.casefold()]:
        return alike[0] if len(alike) == 1 else None
    letter = re.fullmatch(r"\(?([a-z])\)?", key)
    if letter and not any(len(name) == 1 for name in names):  # else `a` could be a misspelt name
        return part_named(problem, ord(letter[1]) - ord("a") + 1)
    return None


def by_part[T](problem: Problem, values: Iterable[tuple[PartKey, T]], what: str) -> dict[str, T]:
    """The values by their parts' own names. `what` is the question, as a message calls it."""
    found: dict[str, T] = {}
    for key, value in values:
        if (name := part_named(problem, key)) is None:
            raise InputError(no_such_part(problem, key, what))
        if name in found:
            raise InputError(f"{what} has `{name}` twice. Keep one.")
        found[name] = value
    return found


def no_such_part(problem: Problem, key: PartKey, what: str) -> str:
    hint = suggest(str(key), (part.name for part in problem.parts))
    return f"{what} has no part `{str(key)[:40]}`. {hint}"


def within(marks: Fraction, most: Fraction, what: str) -> Fraction:
    """Marks given by hand. 0.67 is full marks on a part worth 2/3."""
    if marks > max(most, round(most, 2)):
        raise InputError(f"{what} is given {float(marks):g} marks, but is worth {float(most):.4g}.")
    return most if marks == round(most, 2) else min(marks, most)


def text_of(answer: Answer) -> str:
    if isinstance(answer, str):
        return answer
    return "; ".join(answer) if any(answer) else ""


def mark_parts(
    number: int, variant: Variant, answers: Mapping[str, Answer], rules: Rules | None = None
) -> list[Part]:
    """A failure of psgen's own leaves the question unmarked, and stops nothing else."""
    id = variant.problem.id
    try:
        marks = mark_question(variant, answers, rules)
    except Exception as error:
        cause = f"psgen failed on {id} ({error!r:.200}). That is psgen's fault: please report it"
        verdict = Verdict("unmarked", "psgen failed here, by no fault of yours.", review=cause)
        typed = {asked.name: text_of(answers.get(asked.name, "")) for asked in variant.asked}
        return [
            Part(number, id, a.name, typed[a.name], verdict, Fraction(), a.marks, failed=True)
            for a in variant.asked
        ]
    return [Part(number, id, m.name, m.typed, m.verdict, m.marks, m.out_of) for m in marks]

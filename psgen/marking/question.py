"""Marks one question's answers, in order, so that each may follow from those before it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from psgen.errors import Unreadable
from psgen.expressions.budget import amply_budgeted
from psgen.marking import feedback
from psgen.marking.choices import mark_choice
from psgen.marking.marks import Mark, Rules, Typed, Verdict
from psgen.marking.numeric import mark_numeric
from psgen.marking.trail import Trail
from psgen.problems.variant import Asked, Variant


@amply_budgeted
def mark_question(
    variant: Variant, answers: Mapping[str, Typed], rules: Rules | None = None
) -> list[Mark]:
    """A mark for every part; one that `answers` does not name is blank."""
    rules, trail, marks = rules or Rules(), Trail(variant), []
    for asked in variant.asked:
        typed = answers.get(asked.name, "")
        verdict = _verdict(trail, asked, typed, rules)
        text = typed if isinstance(typed, str) else "; ".join(typed) * any(typed)
        marks.append(
            Mark(asked.name, text, verdict, asked.marks * rules.share(verdict.status), asked.marks)
        )
    return _flag_if_only_followed(marks)


def _verdict(trail: Trail, asked: Asked, typed: Typed, rules: Rules) -> Verdict:
    if asked.kind == "written":  # it may be on paper, so an empty box says nothing
        return Verdict(
            "unmarked",
            "A person marks written work.",
            review="it is written work, which needs marks",
        )
    if not "".join(typed).strip():
        return Verdict("blank", "No answer was given.")
    typed = typed[0] if not isinstance(typed, str) and len(typed) == 1 else typed
    try:
        if asked.is_numeric:
            verdict = mark_numeric(trail, asked, typed, rules)
        elif asked.order:
            verdict = mark_choice(trail, asked, typed)
        else:
            from psgen.marking.formulas import mark_formula  # most quizzes have none

            verdict = mark_formula(trail.variant, asked, typed, trail.own)
    except Unreadable as error:
        return Verdict("unreadable", feedback.quoted(str(error)), review="it could not be read")
    if verdict.status == "correct":
        return verdict
    return verdict._replace(
        feedback=f"Read as {feedback.literal(verdict.read_as)}. {verdict.feedback}"
    )


def _flag_if_only_followed(marks: Sequence[Mark]) -> list[Mark]:
    if {mark.status for mark in marks if mark.marks} != {"follow-through"}:
        return list(marks)
    reason = "the question's only credit is follow-through"
    return [replace(m, verdict=m.verdict._replace(review=reason)) if m.marks else m for m in marks]

"""Hands the grader the key, and each known mistake, as a student would type them."""

import json
from collections.abc import Iterator, Mapping

from psgen.authoring.faults import Flaw, file_of, top_of
from psgen.expressions.display import fixed
from psgen.expressions.typed import formula_text
from psgen.expressions.values import Value, elements
from psgen.marking.marks import Typed
from psgen.marking.question import mark_question
from psgen.problems.problem import Problem
from psgen.problems.record import record_of, restore
from psgen.problems.telltales import telltales
from psgen.problems.variant import Asked, Variant


def failed_keys(variant: Variant) -> Iterator[Flaw]:
    record = json.loads(json.dumps(record_of(variant)))
    exact = {n: a if isinstance(a, str) else tuple(a) for n, a in record["answers"].items()}
    rounded = {a.name: _typed(a, a.key) for a in variant.asked if a.is_numeric}
    restored = restore(variant.problem, record["given"], record.get("scenery", {}), variant.places)
    yield from _refused(variant, exact, "typed exactly")
    yield from _refused(variant, rounded, "rounded as asked")
    yield from _refused(restored, exact, "after it is read back from a key file")


def missed_mistakes(variant: Variant) -> Iterator[Flaw]:
    """Known mistakes that earn marks, or that the feedback does not name."""
    for asked in variant.asked:
        typings = {_typed(asked, wrong): mistake for mistake, wrong in telltales(variant, asked)}
        for typed, mistake in typings.items():
            marks = mark_question(variant, {asked.name: typed})
            mark = next(mark for mark in marks if mark.name == asked.name)
            if mark.status != "mistake":
                yield Flaw(
                    "collision" if mark.marks else "undiagnosed",
                    mistake.place,
                    f"this mistake gives `{typed}` for `{asked.name}`, "
                    f"which is marked `{mark.status}`.",
                )


def idle_mistakes(problem: Problem) -> Iterator[Flaw]:
    """Those in the problem's own file that no answer can show. A shared file may well have some."""
    for mistake in problem.graph.mistakes:
        if file_of(mistake.place) == file_of(top_of(problem)) and mistake not in problem.mistakes:
            yield Flaw(
                "undiagnosed",
                mistake.place,
                "this mistake can never be found. It must replace a value between those given "
                "and those asked, using only what follows from the given ones.",
            )


def _refused(variant: Variant, answers: Mapping[str, Typed], how: str) -> Iterator[Flaw]:
    for asked, mark in zip(variant.asked, mark_question(variant, answers), strict=True):
        if mark.name in answers and mark.status != "correct":
            message = f"the key to `{mark.name}`, `{mark.typed}`, is marked `{mark.status}` {how}."
            yield Flaw("key", asked.part.place, f"{message} {mark.verdict.feedback}".strip())


def _typed(asked: Asked, value: Value) -> str:
    if asked.kind == "formula":
        return formula_text(value)
    ends = [fixed(end, asked.precision.places) for end in elements(value)]
    return ends[0] if len(ends) == 1 else f"({', '.join(ends)})"

"""The wrong answers that a variant's known mistakes lead to."""

from functools import lru_cache
from typing import NamedTuple

from psgen.expressions.budget import budgeted
from psgen.expressions.values import Formula, Value, agree
from psgen.problems.alternatives import Reworking, mistaken
from psgen.problems.graph import Mistake
from psgen.problems.problem import Problem
from psgen.problems.variant import Asked, Variant, last_line

_KEPT = 128  # mistakes: enough for the variant in hand


class Telltale(NamedTuple):
    mistake: Mistake
    value: Value  # a number or two ends, as decimals; or a formula's tree


@budgeted
def telltales(variant: Variant, asked: Asked, first_hand: bool = True) -> list[Telltale]:
    """For one part. `first_hand` keeps to the mistakes that reach no earlier part."""
    if not (asked.is_numeric or asked.kind == "formula"):
        return []
    problem, name = variant.problem, asked.name
    behind = mistakes_behind(problem, name, frozenset())
    return [
        Telltale(mistake, value)
        for mistake in (first_seen_in(problem, name) if first_hand else behind)
        for value in wrong_values(variant, name, mistake) or ()
    ]


@lru_cache(maxsize=_KEPT)
def wrong_values(variant: Variant, name: str, mistake: Mistake) -> list[Value] | None:
    """What a mistake gives by each route that it spoils; None if they all give the key."""
    if (work := _worked_with(variant, mistake)) is None:
        return []
    key, wrong, spoilt = variant.reals[name], [], False
    for value in work.results(name):
        if not agree(value, key):
            spoilt = True
            if value is not None:
                wrong.append(last_line(value) if type(value) is Formula else value)
    return wrong if spoilt else None


@lru_cache(maxsize=_KEPT)
def _worked_with(variant: Variant, mistake: Mistake) -> Reworking | None:
    """Kept, so that a later part goes on from the work done for an earlier one."""
    pins = mistaken(mistake, variant.reals)
    return None if pins is None else Reworking(variant, pins)


@lru_cache(maxsize=4096)
def first_seen_in(problem: Problem, name: str) -> list[Mistake]:
    """The mistakes for which this is the first part that they reach, or one that they replace."""
    earlier = set(problem.graph.upstream(problem.asked[: problem.asked.index(name)]))
    behind = mistakes_behind(problem, name, frozenset())
    return [m for m in behind if name in m.replacements or earlier.isdisjoint(m.replacements)]


@lru_cache(maxsize=4096)
def mistakes_behind(problem: Problem, name: str, settled: frozenset[str]) -> list[Mistake]:
    """Those that reach a name other than through the settled ones."""
    open_names = set(problem.graph.upstream((name,), settled)) - settled
    return [mistake for mistake in problem.mistakes if open_names & mistake.replacements.keys()]


@lru_cache(maxsize=1024)  # so that a whole class shares one copy
def label(message: str) -> str:
    """A mistake's short name: the first sentence of its feedback."""
    return message.partition(". ")[0].removesuffix(".")

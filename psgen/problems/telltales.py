"""The wrong answers that a variant's known mistakes lead to."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from psgen.expressions.values import Formula, Value, agree
from psgen.problems.alternatives import mistaken, ways
from psgen.problems.graph import Mistake
from psgen.problems.problem import Problem
from psgen.problems.variant import Asked, Variant, last_line


class Telltale(NamedTuple):
    mistake: Mistake
    value: Value  # a number or two ends, as decimals; or a formula's tree


def telltales(variant: Variant, asked: Asked, first_hand: bool = True) -> Iterator[Telltale]:
    """For one part. `first_hand` keeps to the mistakes that reach no earlier part."""
    if asked.is_numeric or asked.kind == "formula":
        problem = variant.problem
        behind = mistakes_behind(problem, asked.name, frozenset())
        for mistake in first_seen_in(problem, asked.name) if first_hand else behind:
            yield from (Telltale(mistake, v) for v in wrong_values(variant, asked, mistake) or ())


def wrong_values(variant: Variant, asked: Asked, mistake: Mistake) -> list[Value] | None:
    """What a mistake gives by each route that it spoils; None if they all give the key."""
    if (pins := mistaken(mistake, variant.reals)) is None:
        return []
    key = variant.reals[asked.name]
    spoilt = [value for value, _ in ways(variant, asked.name, pins) if not agree(value, key)]
    wrong = [last_line(v) if isinstance(v, Formula) else v for v in spoilt if v is not None]
    return wrong if spoilt else None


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


def label(message: str) -> str:
    """A mistake's short name: the first sentence of its feedback."""
    return message.partition(". ")[0].removesuffix(".")

"""Draws a problem for a run of seeds, and looks at every variant and every draw passed over."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from psgen.authoring.faults import Flaw, from_error, top_of
from psgen.authoring.grading import failed_keys, missed_mistakes
from psgen.authoring.routes import disagreements, unproved_steps
from psgen.authoring.tally import Tally
from psgen.authoring.targets import Target
from psgen.authoring.typesetting import bad_maths
from psgen.authoring.visibility import unshown_digits, unshown_values
from psgen.errors import InputError
from psgen.problems.draw import draw
from psgen.problems.graph import DRAW, Values
from psgen.problems.problem import Problem
from psgen.problems.random_values import Difficulty, Draw
from psgen.problems.variant import Variant

_INSPECTIONS: list[Callable[[Variant], Iterable[Flaw]]] = [
    disagreements,
    unproved_steps,
    failed_keys,
    missed_mistakes,
    unshown_values,
    unshown_digits,
    bad_maths,
]


class Batch(NamedTuple):
    target: Target
    difficulty: Difficulty
    seeds: range


@dataclass
class Findings:
    flaws: list[tuple[Flaw, int]] = field(default_factory=list)  # each with its seed
    tally: Tally = field(default_factory=Tally)
    numeric: bool = False


class Sweeper:
    """Remembers, within one process, the problems that it has read, inspected or failed to draw."""

    def __init__(self) -> None:
        self._problems: dict[Target, Problem] = {}
        self._hopeless: set[tuple[Target, Difficulty]] = set()
        self._inspected: set[tuple[Target, Difficulty]] = set()

    def __call__(self, batch: Batch) -> Findings:
        target, difficulty, seeds = batch
        if target not in self._problems:
            self._problems[target] = target.load()
        problem, found = self._problems[target], Findings()
        for seed in seeds:
            if (target, difficulty) in self._hopeless:
                break
            passed_over: list[Exception] = []
            try:
                variant = draw(problem, seed, difficulty, target.places, None, passed_over.append)
            except Exception as error:
                self._hopeless.add((target, difficulty))
                flaws = _passed_over(problem, passed_over, seed, found.tally)
                flaws = flaws or list(_undrawable(problem, error, passed_over))
            else:
                flaws = _passed_over(problem, passed_over, seed, found.tally)
                # With no random value, as in a derivation, every draw is the same.
                if variant.given or variant.scenery or (target, difficulty) not in self._inspected:
                    flaws += inspect(variant)
                    self._inspected.add((target, difficulty))
                found.tally.count(variant, seed)
                found.numeric |= any(asked.is_numeric for asked in variant.asked)
            found.flaws += [(flaw, seed) for flaw in flaws]
        return found


def inspect(variant: Variant) -> list[Flaw]:
    """All that is wrong with one variant."""
    flaws: list[Flaw] = []
    for inspection in _INSPECTIONS:
        try:
            flaws.extend(inspection(variant))
        except Exception as error:  # even a crash of our own must name its seed
            flaw = from_error(error, top_of(variant.problem))
            flaws += [flaw] if all(flaw.place != other.place for other in flaws) else []
    return flaws


def heeds_difficulty(problem: Problem) -> bool:
    attempt = Draw(Random(0), "fraction")
    values = Values(problem.graph, {DRAW: attempt})
    wished = (name for wish in problem.graph.wishes for name in wish.test.inputs)
    for name in (*problem.given, *problem.scenery, *wished):
        with suppress(Exception):  # the sweep will report it
            values[name]
    return attempt.heeded


def _passed_over(problem: Problem, reasons: list[Exception], seed: int, tally: Tally) -> list[Flaw]:
    """An error or a broken `stopifnot` is a fault at once; what was screened out is counted."""
    laws = {f"{law.message.rstrip('.')} ({law.place})": law for law in problem.laws}
    flaws = []
    for reason in reasons:
        if isinstance(reason, ArithmeticError):
            flaws.append(from_error(reason, top_of(problem)))
        elif law := laws.get(str(reason)):
            message = f"drawn numbers break this `stopifnot`: {law.message.rstrip('.')}."
            flaws.append(Flaw("error", law.place, f"{message} Rule them out with `keep_if()`."))
        elif flaw := _screened(str(reason)):
            tally.screened[flaw] += 1
            tally.examples.setdefault(flaw, seed)
    return flaws


def _screened(reason: str) -> Flaw | None:
    if found := re.fullmatch(r"the mistake at (.+) (would pass as .+)", reason):
        return Flaw("collision", found[1], f"this mistake {found[2]}")
    if found := re.fullmatch(r"(two options of .+ are the same) \((.+)\)", reason):
        return Flaw("duplicate-options", found[2], found[1])
    return None


def _undrawable(problem: Problem, error: Exception, reasons: list[Exception]) -> Iterator[Flaw]:
    if not (reasons and isinstance(error, InputError)):
        yield from_error(error, top_of(problem))
        return
    commonest, count = Counter(map(str, reasons)).most_common(1)[0]
    if not _screened(commonest):  # or else the tally reports it
        found = re.fullmatch(r"(.+) \((.+:\d+)\)", commonest)
        why, place = found.groups() if found else (commonest, top_of(problem))
        message = f"no usable variant in {len(reasons):,} draws. In {count:,} of them, {why}."
        yield Flaw("error", place, message)

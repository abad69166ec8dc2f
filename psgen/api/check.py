"""Sweeps problems for bad variants."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from psgen.authoring.faults import Flaw, Kind, from_error
from psgen.authoring.grading import idle_mistakes
from psgen.authoring.sweep import Batch, Findings, Sweeper, heeds_difficulty
from psgen.authoring.targets import Target, targets_of
from psgen.errors import InputError
from psgen.parallel import Watcher, parallel_map, unwatched
from psgen.problems.problem import Problem
from psgen.problems.random_values import Difficulty

DEFAULT_DRAWS = 300
MAX_DRAWS = 100_000
_BATCH = 10  # seeds


@dataclass(frozen=True)
class Fault:
    problem: str
    kind: Kind
    file: str
    line: int
    message: str
    seed: int | None = None  # the first that shows it; None if it needs no draw
    difficulty: Difficulty | None = None
    banks: tuple[str, ...] = ()  # that `show` needs, to find the problem by its id


@dataclass(frozen=True)
class Checked:
    problems: tuple[str, ...]
    draws: int  # of each
    faults: tuple[Fault, ...]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def check(
    path: str | Path | None = None,
    draws: int = DEFAULT_DRAWS,
    seed: int = 1,
    difficulty: Difficulty | None = None,
    banks: Iterable[Path] = (),
    jobs: int = 1,
    watch: Watcher = unwatched,
) -> Checked:
    """Check a problem file, a folder, a quiz file, the ids that start so, or the whole bank.

    Seeds count up from `seed`. The difficulties take them in turn, unless a quiz or you set one.
    """
    if not 0 < draws <= MAX_DRAWS:
        raise InputError(f"Ask for 1 to {MAX_DRAWS:,} draws, not {draws:,}.")
    targets = targets_of(path, [Path(bank) for bank in banks])
    if difficulty:
        targets = [replace(target, difficulties=(difficulty,)) for target in targets]
    faults: list[Fault] = []
    problems: dict[Target, Problem] = {}
    for target in targets:
        try:
            problems[target] = target.load()
            faults += [_fault(target, flaw) for flaw in idle_mistakes(problems[target])]
        except InputError as error:
            faults.append(_fault(target, from_error(error, f"{target.file}:1")))

    seeds = range(seed, seed + draws)
    batches = [batch for each in problems.items() for batch in _batches(*each, seeds)]
    results = watch(parallel_map(Sweeper(), batches, jobs, fewest=3), len(batches), "Checking")
    totals: dict[tuple[Target, Difficulty], Findings] = defaultdict(Findings)
    for (target, level, _), found in zip(batches, results, strict=True):
        faults += [_fault(target, flaw, first, level) for flaw, first in found.flaws]
        totals[target, level].tally.add(found.tally)
        totals[target, level].numeric |= found.numeric
    for (target, level), total in totals.items():
        flaws = total.tally.flaws(problems[target], total.numeric)
        faults += [_fault(target, flaw, example, level) for flaw, example in flaws]
    return Checked(tuple(dict.fromkeys(target.id for target in targets)), draws, _once(faults))


def _batches(target: Target, problem: Problem, seeds: range) -> Iterator[Batch]:
    levels = target.difficulties[::-1]  # the default, `fraction`, first
    levels = levels if heeds_difficulty(problem) else levels[:1]
    for turn, level in enumerate(levels):
        own = seeds[turn :: len(levels)]
        yield from (Batch(target, level, own[i : i + _BATCH]) for i in range(0, len(own), _BATCH))


def _fault(
    target: Target, flaw: Flaw, seed: int | None = None, difficulty: Difficulty | None = None
) -> Fault:
    file, _, line = flaw.place.rpartition(":")
    file, number = (file, int(line)) if line.isdigit() else (str(target.file), 1)
    banks = tuple(map(str, target.banks))
    return Fault(target.id, flaw.kind, file, number, flaw.message, seed, difficulty, banks)


def _once(faults: list[Fault]) -> tuple[Fault, ...]:
    """One of a kind at each line of each problem."""
    first: dict[tuple[str, str, int, str], Fault] = {}
    for fault in faults:
        first.setdefault((fault.problem, fault.file, fault.line, fault.kind), fault)
    return tuple(first[key] for key in sorted(first))

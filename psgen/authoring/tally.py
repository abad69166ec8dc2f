"""Faults that no single draw shows: too few variants, a lopsided answer, much screening out.

Each is reported only when chance would explain the counts less than once in 10,000 sweeps.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import exp, lgamma, log
from string import ascii_uppercase

from psgen.authoring.faults import Flaw, top_of
from psgen.expressions.tree import Call, Constant
from psgen.problems.alternatives import mistaken
from psgen.problems.problem import Part, Problem
from psgen.problems.variant import Variant

CLASS_SIZE = 2000
CHANCE = 1e-4
FEWEST_DRAWS = 14  # as many heads in a row are rarer than that
MAX_SCREENED = 0.5  # of the draws that are otherwise sound, for one mistake or one list of options
MAX_RIGHT = 0.75  # of the draws, for one of the options that depend on the numbers
MIN_RIGHT = 0.2  # of an equal share among those options
MAX_LETTER_EXCESS = 0.15  # over a letter's fair share of the draws

type Event = tuple[str, str, int]  # "letter" or "option", the part, and which one is right


@dataclass
class Tally:
    """Of one problem at one difficulty."""

    variants: Counter[str] = field(default_factory=Counter)
    right: Counter[Event] = field(default_factory=Counter)
    screened: Counter[Flaw] = field(default_factory=Counter)
    valueless: Counter[str] = field(default_factory=Counter)  # mistakes, by place
    examples: dict[object, int] = field(default_factory=dict)  # the first seed to show each

    def count(self, variant: Variant, seed: int) -> None:
        self.variants[variant.fingerprint] += 1
        if self.variants[variant.fingerprint] == 2:
            self.examples.setdefault("repeat", seed)
        self.examples.setdefault("any", seed)
        mistakes = variant.problem.mistakes
        self.valueless.update(m.place for m in mistakes if mistaken(m, variant.reals) is None)
        for asked in variant.asked:
            for letter, option in enumerate(asked.order):
                if asked.key[option]:
                    for event in ("letter", asked.name, letter), ("option", asked.name, option):
                        self.right[event] += 1
                        self.examples.setdefault(event, seed)

    def add(self, later: Tally) -> None:
        self.variants.update(later.variants)
        self.right.update(later.right)
        self.screened.update(later.screened)
        self.valueless.update(later.valueless)
        self.examples = later.examples | self.examples

    def flaws(self, problem: Problem, numeric: bool) -> Iterator[tuple[Flaw, int | None]]:
        """Each with a seed that shows it."""
        draws = self.variants.total()
        for flaw, count in self.screened.items():
            if is_over(count, count + draws, MAX_SCREENED):
                share = f"in {count / (count + draws):.0%} of draws, which are passed over"
                yield flaw._replace(message=f"{flaw.message} {share}."), self.examples[flaw]
        for place, count in self.valueless.items():
            if count == draws >= FEWEST_DRAWS:
                message = f"this mistake has no value in any of {draws:,} draws. Check its formula."
                yield Flaw("undiagnosed", place, message), self.examples["any"]
        if numeric and (estimate := too_few(self.variants)):
            message = (
                f"{draws:,} draws gave {len(self.variants):,} different sets of numbers, so there "
                f"are about {estimate:,}. A class of {CLASS_SIZE:,} needs wider ranges."
            )
            seed = self.examples.get("repeat", self.examples["any"])
            yield Flaw("few-variants", top_of(problem), message), seed
        for part in problem.parts:
            for event, what in self._lopsided(problem, part) if part.options and draws else ():
                message = (
                    f"{what} of `{part.name}` is right in {self.right[event]:,} of {draws:,} draws."
                )
                seed = self.examples.get(event, self.examples["any"])
                yield Flaw("lopsided", part.place, message), seed

    def _lopsided(self, problem: Problem, part: Part) -> Iterator[tuple[Event, str]]:
        draws, positions = self.variants.total(), range(len(part.options))
        boxes = problem.graph.definitions[part.name].routes[0].tree
        assert isinstance(boxes, Call)
        varying = [i for i in positions if not isinstance(boxes.arguments[i], Constant)]
        for i in sorted(varying, key=lambda i: -self.right["option", part.name, i]):
            count = self.right[event := ("option", part.name, i)]
            most = 1 - MIN_RIGHT / 2 if part.select_all else MAX_RIGHT
            rare = is_over(draws - count, draws, 1 - MIN_RIGHT / max(len(varying), 2))
            if rare or is_over(count, draws, most):
                yield event, f"option {i + 1} (as written)"
        fair = sum(self.right["letter", part.name, i] for i in positions) / draws / len(positions)
        for i in positions:
            if is_over(self.right["letter", part.name, i], draws, fair + MAX_LETTER_EXCESS):
                yield ("letter", part.name, i), f"letter {ascii_uppercase[i]}"


def too_few(variants: Counter[str]) -> int | None:
    """An estimate of how many there are, if they repeat more than a class's worth would.

    Among CLASS_SIZE equally likely variants, the repeats vary less than a binomial count with
    their mean. The estimate is Chao's, which a few common variants among many do not pull down.
    """
    draws, seen = variants.total(), len(variants)
    expected = draws - CLASS_SIZE * (1 - (1 - 1 / CLASS_SIZE) ** draws)
    if draws < 2 or not is_over(draws - seen, draws, expected / draws):
        return None
    times = Counter(variants.values())
    estimate = seen + times[1] * (times[1] - 1) // (2 * (times[2] + 1))
    return estimate if estimate < CLASS_SIZE else None


def is_over(count: int, trials: int, share: float) -> bool:
    """Whether an exact one-sided binomial test finds the true share to be above this one."""
    if count <= share * trials:
        return False
    tail = sum(
        exp(
            lgamma(trials + 1)
            - lgamma(k + 1)
            - lgamma(trials - k + 1)
            + k * log(share)
            + (trials - k) * log(1 - share)
        )
        for k in range(count, trials + 1)
    )
    return tail < CHANCE

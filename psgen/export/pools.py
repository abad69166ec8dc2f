"""Draws each question's variants, and files their items in pools."""

import secrets
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from random import Random
from typing import Any, NamedTuple

from psgen.errors import InputError
from psgen.export import report
from psgen.export.items import divided, items_of, worth
from psgen.export.model import Item, Pool, Written
from psgen.export.targets import NAMES, target_named
from psgen.export.tasks import tasks_of
from psgen.parallel import Watcher
from psgen.problems.draw import draw
from psgen.problems.random_values import Rejected
from psgen.problems.record import record_of
from psgen.problems.variant import Variant
from psgen.problems.working import solution_of
from psgen.quiz.bank import Bank
from psgen.quiz.issue import MAX_REDRAWS, Drawn, Order, draw_distinct, numbers_of
from psgen.quiz.key import Issued
from psgen.quiz.settings import Quiz

type Layout = tuple[tuple[str, Fraction], ...]  # the share and marks of each of a question's pools


class Place(NamedTuple):
    question: int  # from 1
    variant: int


class Exported(NamedTuple):
    """One variant."""

    layout: Layout
    items: list[Written]
    notes: list[str]


@dataclass
class Exporter:
    """Makes the variants of one quiz for one target, in any process."""

    quiz: Quiz
    target: str
    variants: int
    secret: str = ""

    def __post_init__(self) -> None:
        seed = self.quiz.seed
        self.secret = self.secret or (secrets.token_hex(16) if seed is None else str(seed))
        self._layouts: dict[int, list[Layout]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Exporter, (self.quiz, self.target, self.variants, self.secret)

    @cached_property
    def bank(self) -> Bank:
        return self.quiz.bank()

    @cached_property
    def orders(self) -> dict[Order, Place]:
        """Picks take turns. The seeds are unlike any sheet's, and go by problem, not position."""
        orders, uses = {}, Counter[str]()
        for number, slot in enumerate(self.quiz.questions, 1):
            difficulty = slot.difficulty or self.quiz.difficulty
            uses.update(ids := list(dict.fromkeys(slot.choices)))
            for index in range(0 if slot.dropped else self.variants):
                id = ids[index % len(ids)]
                seed = f"{self.secret} {self.quiz.id} export {uses[id]} {index}"
                order = Order(id, seed, difficulty, slot.places or self.quiz.places)
                orders[order] = Place(number, index + 1)
        return orders

    def __call__(self, order: Order, attempt: int = 0) -> Drawn[Exported]:
        question = self.orders[order].question
        variant, items = self._items(order, attempt)
        layout = _layout_of(items)
        if self.quiz.questions[question - 1].pick:
            layout = max(self.layouts(question), key=len)
            items = [worth(item, marks) for item, (_, marks) in zip(items, layout, strict=False)]
        if any(asked.is_numeric for asked in variant.asked):
            numbers = numbers_of(Issued(**record_of(variant)))
        else:  # it differs from the others if it looks different
            numbers = _digest(question, [(item.body, item.tasks) for item in items])
        target = target_named(self.target)
        notes = list(report.conversions(self.target, variant, items))
        return Drawn(Exported(layout, list(map(target.write_item, items)), notes), numbers, True)

    def layouts(self, question: int) -> list[Layout]:
        """Of each problem that a question picks from."""
        if question not in self._layouts:
            firsts = {o.problem: o for o, at in self.orders.items() if at.question == question}
            self._layouts[question] = [_layout_of(self._items(o, 0)[1]) for o in firsts.values()]
        return self._layouts[question]

    def _items(self, order: Order, attempt: int) -> tuple[Variant, list[Item]]:
        quiz, place, limits = self.quiz, self.orders[order], target_named(self.target).LIMITS
        slot, problem = quiz.questions[place.question - 1], self.bank.load(order.problem)
        marks, reason = quiz.marks_of(slot, self.bank), None
        for again in range(MAX_REDRAWS):
            seed = f"{order.seed} {attempt} {again}"
            variant = draw(problem, seed, order.difficulty, order.places, marks)
            try:
                tasks = tasks_of(variant, quiz.rules, limits, Random(seed))
            except Rejected as rejected:
                reason = rejected
                continue
            shares = divided(tasks, limits.one_blank)
            solution = solution_of(variant, slot.methods or quiz.methods)
            name = f"Q{place.question} variant {place.variant:0{len(str(self.variants))}}"
            ident = f"item_{_digest(problem.id, seed)}"
            return variant, items_of(variant, tasks, shares, solution, ident, name)
        raise InputError(
            f"{problem.id}: no variant in {MAX_REDRAWS} could be marked fairly in "
            f"{NAMES[self.target]}: {reason}. Ask for more `places`, or change that mistake."
        )


def fill_pools(
    exporter: Exporter, taken: set[str], jobs: int, watch: Watcher
) -> tuple[list[Pool], list[str]]:
    """The pools and the notes on them. `taken` has the numbers that are on sheets."""
    quiz, orders = exporter.quiz, exporter.orders
    kept: dict[int, list[Exported]] = {place.question: [] for place in orders.values()}
    drawn = draw_distinct(exporter, list(orders), taken, jobs, watch, exporter.variants)
    for place, (exported, repeats) in zip(orders.values(), drawn, strict=True):
        kept[place.question] += [] if repeats else [exported]
    pools, notes = [], []
    for number, variants in kept.items():
        slot = quiz.questions[number - 1]
        if not variants:
            raise InputError(
                f"{quiz.path}, question {number}: every variant found of {', '.join(slot.choices)} "
                "is on a sheet or in an earlier question. Let the problem draw more numbers."
            )
        topic = "" if slot.pick else slot.problem.rpartition("/")[2]
        for index, (share, marks) in enumerate(variants[0].layout):
            items = [each.items[index] for each in variants if index < len(each.items)]
            name = f"Q{number:0{len(str(len(quiz.questions)))}} {topic} {share}"
            pools += [Pool(" ".join(name.split()), marks, items)]
        notes += [f"Question {number}: {note}" for note in _notes(exporter, number, variants)]
    return pools, notes


def _notes(exporter: Exporter, question: int, variants: list[Exported]) -> Iterator[str]:
    yield from dict.fromkeys(note for each in variants for note in each.notes)
    slot, asked = exporter.quiz.questions[question - 1], exporter.variants
    if len(variants) < asked:
        yield f"too few variants: {len(variants):,} distinct, not {asked:,}, could be found."
    if left := list(dict.fromkeys(slot.pick))[asked:]:
        yield f"{', '.join(left)} did not fit in so few variants, and is left out."
    if len(layouts := exporter.layouts(question) if slot.pick else []) > 1:
        if any(len(layout) > 1 for layout in layouts):
            yield "each item is drawn by itself, so a student may get parts of several problems."
        if len({tuple(marks for _, marks in layout) for layout in layouts}) > 1:
            yield "the picked problems' parts differ, so all take the marks of the longest."


def _layout_of(items: list[Item]) -> Layout:
    return tuple((item.share, item.marks) for item in items)


def _digest(*values: object) -> str:
    return sha256(repr(values).encode()).hexdigest()[:20]

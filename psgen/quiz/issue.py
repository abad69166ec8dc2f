"""Hands out numbers: brings the key file up to date with the quiz, keeping what was issued."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from psgen.parallel import Watcher, meanwhile, parallel_map, unwatched
from psgen.problems.answers import WrongAnswers, wrong_answers
from psgen.problems.draw import draw
from psgen.problems.problem import Problem
from psgen.problems.random_values import Difficulty
from psgen.problems.record import record_of
from psgen.problems.variant import Variant
from psgen.quiz.codes import make_code
from psgen.quiz.corrections import correct_problems
from psgen.quiz.key import FORMAT, Issued, Key, Sheet, Shelf, Terms
from psgen.quiz.seats import blank_sheets
from psgen.quiz.settings import Policy, Quiz

MAX_REDRAWS = 100  # after a collision, before the problem is taken to have run out of variants
_AFTER_RUNNING_OUT = 3
_DRAWS_FOR_A_PROCESS = 60

type Rehearsal = Callable[[list[Variant]], None]
type Telltales = dict[str, dict[int, WrongAnswers]]  # by sheet code, then by question's position


class Order(NamedTuple):
    """A question still to be drawn."""

    problem: str
    seed: str
    difficulty: Difficulty
    places: int


class Drawn[Result](NamedTuple):
    result: Result
    numbers: str  # the same for two draws just when they repeat each other
    must_differ: bool


class _StockedShelf(Shelf):
    """Spares reading again the problems whose text the key keeps unchanged."""

    def __init__(self, key: Key, read: Iterable[Problem]) -> None:
        super().__init__(key.problems, key.notation)
        self._loaded.update((p.id, p) for p in read if p.files == self.texts[p.id])


@dataclass
class Drawer:
    shelf: Shelf
    with_telltales: bool

    def variant(self, order: Order, attempt: int = 0) -> Variant:
        problem = self.shelf.load(order.problem)
        return draw(problem, f"{order.seed} {attempt}", order.difficulty, order.places)

    def __call__(self, order: Order, attempt: int = 0) -> Drawn[tuple[Issued, WrongAnswers]]:
        """A question with no numbers to find may repeat another."""
        variant = self.variant(order, attempt)
        issued = Issued(**record_of(variant))
        result = issued, wrong_answers(variant) if self.with_telltales else []
        return Drawn(result, numbers_of(issued), any(asked.is_numeric for asked in variant.asked))


def issue(
    quiz: Quiz,
    old: Key | None,
    update: bool = False,
    jobs: int = 1,
    telltales: Telltales | None = None,
    rehearse: Rehearsal = lambda samples: None,
) -> tuple[Key, list[str]]:
    """The new key, and what the instructor should know about it.

    `update` lets a corrected problem change the answers to numbers already handed out.
    `telltales` is filled in for each question drawn, as screening it has just worked them out.
    `rehearse` is given a sample of each problem, to use the time while other processes draw.
    """
    bank, notes = quiz.bank(), list[str]()
    secret = old.secret if old else secrets.token_hex(16) if quiz.seed is None else str(quiz.seed)
    if old and quiz.seed is not None and str(quiz.seed) != secret:
        notes.append("`seed` has changed, but the numbers issued stay. `--redraw` replaces them.")
    terms = [
        Terms(
            str(quiz.marks_of(s, bank)),
            s.places or quiz.places,
            s.methods or quiz.methods,
            s.dropped,
        )
        for s in quiz.questions
    ]
    texts = {id: dict(bank.load(id).files) for slot in quiz.questions for id in slot.choices}
    sheets = _merged(blank_sheets(quiz), old.sheets if old else [], f"{secret} {quiz.id}")
    if old:
        texts = correct_problems(old, texts, sheets, update, notes)
    policy = Policy(**{name: getattr(quiz, name) for name in Policy.__struct_fields__})
    key = Key(
        FORMAT,
        quiz.id,
        quiz.title,
        secret,
        policy,
        quiz.sittings,
        quiz.notation,
        terms,
        sheets,
        texts,
    )

    key.shelf = _StockedShelf(
        key, [bank.load(id) for slot in quiz.questions for id in slot.choices]
    )

    before = [list(sheet.questions) for sheet in sheets]
    plans = [list(_planned(quiz, key, sheet)) for sheet in sheets]
    notes += _fill(key, plans, jobs, telltales, rehearse)
    if any(was != sheet.questions[: len(was)] for was, sheet in zip(before, sheets, strict=True)):
        notes.append(
            "Questions were moved or removed, so sheets printed earlier no longer match. "
            "To cancel a question after the quiz, put it back with `dropped = true`."
        )
    wanted = [slot.difficulty or quiz.difficulty for slot in quiz.questions]
    if any([each.difficulty for each in sheet.questions] != wanted for sheet in sheets):
        notes.append(
            "`difficulty` has changed, but the numbers issued stay. `--redraw` replaces them."
        )
    return key, notes


def _merged(wanted: list[Sheet], issued: list[Sheet], secret: str) -> list[Sheet]:
    """The sheets wanted, with any code and questions that they had; then those no longer wanted."""
    left = {(sheet.kind, sheet.student, sheet.sitting): sheet for sheet in issued}
    codes = {sheet.sheet for sheet in issued}
    for sheet in wanted:
        if was := left.pop((sheet.kind, sheet.student, sheet.sitting), None):
            sheet.sheet, sheet.questions, sheet.withdrawn = was.sheet, was.questions, was.withdrawn
        else:
            fresh = (make_code(f"{secret} {_seat(sheet)} {attempt}") for attempt in count())
            sheet.sheet = next(code for code in fresh if code not in codes)
            codes.add(sheet.sheet)
    return [*wanted, *(replace(sheet, current=False) for sheet in left.values())]


def _planned(quiz: Quiz, key: Key, sheet: Sheet) -> Iterator[Issued | Order]:
    """For each question, what the sheet already has for it, or else what to draw."""
    sheet.withdrawn = [*sheet.questions, *sheet.withdrawn]
    seat, uses = f"{key.secret} {quiz.id} {_seat(sheet)}", Counter[str]()
    fixed = Counter(slot.problem for slot in quiz.questions)  # picks leave these to their questions
    for slot, terms in zip(quiz.questions, key.questions, strict=True):
        fixed[slot.problem] -= 1
        held = Counter(each.problem for each in sheet.withdrawn)
        free = [id for id in slot.choices if not slot.pick or held[id] > fixed[id]]
        if kept := next((each for each in sheet.withdrawn if each.problem in free), None):
            sheet.withdrawn.remove(kept)
            uses[kept.problem] += 1
            yield kept
            continue
        id = slot.problem
        if slot.pick:
            unused = [id for id in slot.pick if not uses[id] + fixed[id]]
            id = Random(f"{seat} {sorted(slot.pick)}").choice(sorted(unused or slot.pick))
        uses[id] += 1
        yield Order(id, f"{seat} {uses[id]}", slot.difficulty or quiz.difficulty, terms.places)


def draw_distinct[Result](
    drawer: Callable[..., Drawn[Result]],
    orders: Sequence[Order],
    taken: set[str],
    jobs: int,
    watch: Watcher = unwatched,
    alike: int = 1,
) -> Iterator[tuple[Result, bool]]:
    """What each order draws, and whether it had to repeat. On a collision, the later draws again.

    `drawer` takes an order and, after the first, the number of the attempt.
    `alike` is as for `parallel_map`.
    """
    taken, run_out = set(taken), set[str]()
    firsts = parallel_map(drawer, orders, jobs, _DRAWS_FOR_A_PROCESS, alike)
    for order, drawn in zip(orders, watch(firsts, len(orders), "Variants"), strict=True):
        patient = drawn.must_differ and order.problem not in run_out
        for attempt in range(MAX_REDRAWS if patient else _AFTER_RUNNING_OUT):
            if drawn.numbers not in taken:
                break
            drawn = drawer(order, attempt + 1)
        if repeats := drawn.must_differ and drawn.numbers in taken:
            run_out.add(order.problem)
        taken.add(drawn.numbers)
        yield drawn.result, repeats


def _fill(
    key: Key,
    plans: list[list[Issued | Order]],
    jobs: int,
    telltales: Telltales | None,
    rehearse: Rehearsal,
) -> list[str]:
    """Draw what is missing."""
    orders = [item for plan in plans for item in plan if isinstance(item, Order)]
    taken = {numbers_of(item) for plan in plans for item in plan if isinstance(item, Issued)}
    drawer = Drawer(key.shelf, telltales is not None)
    watch: Watcher = unwatched
    if jobs > 1 and len(orders) >= 2 * _DRAWS_FOR_A_PROCESS:
        # Drawn here, so that forked processes find all that drawing loads.
        samples = list(map(drawer.variant, {order.problem: order for order in orders}.values()))
        watch = meanwhile(lambda: rehearse(samples))
    drawn = iter(list(draw_distinct(drawer, orders, taken, jobs, watch)))
    repeats = Counter[str]()
    for sheet, plan in zip(key.sheets, plans, strict=True):
        sheet.questions = []
        for index, item in enumerate(plan):
            if isinstance(item, Issued):
                sheet.questions.append(item)
                continue
            (issued, wrong), repeated = next(drawn)
            # Not in the drawer: a default that has been through a pickle is no longer left out.
            sheet.questions.append(replace(issued, difficulty=item.difficulty))
            repeats[item.problem] += repeated
            if telltales is not None:
                telltales.setdefault(sheet.sheet, {})[index] = wrong
    return [
        f"{id} has too few variants: {number:,} of the sheets repeat another's numbers."
        for id, number in (+repeats).items()
    ]


def numbers_of(issued: Issued) -> str:
    return repr(
        [issued.problem, *sorted(item for item in issued.given.items() if item[0] != "shuffle")]
    )


def _seat(sheet: Sheet) -> str:
    return repr([sheet.kind, sheet.student, sheet.sitting])

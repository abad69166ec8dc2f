"""Draws a variant, and screens out any that would be trivial or unfair to mark."""

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import repeat
from random import Random

from psgen.errors import InputError
from psgen.expressions.budget import budgeted
from psgen.expressions.numbers import round_to
from psgen.expressions.precision import DEFAULT_PLACES
from psgen.expressions.values import Value, elements
from psgen.problems import rounding
from psgen.problems.encoding import encode
from psgen.problems.graph import DRAW, Values
from psgen.problems.problem import Problem
from psgen.problems.random_values import Difficulty, Draw, Rejected
from psgen.problems.spreads import Spread, around, meets, rounded_too_far, unit
from psgen.problems.telltales import first_seen_in, wrong_values
from psgen.problems.template import Located
from psgen.problems.variant import Asked, Variant

MAX_TRIES = 1000
MAX_ERRORS = 25  # of one draw: more than this, and the problem is broken rather than unlucky
MAX_STRAY = Decimal("0.01")  # of an answer, under careful rounding, unless within one unit
_COARSEST = Decimal("0.06")  # of a value: more than two significant figures can be off by


@budgeted
def draw(
    problem: Problem,
    seed: int | str,
    difficulty: Difficulty = "fraction",
    places: int = DEFAULT_PLACES,
    marks: Fraction | None = None,
    on_reject: Callable[[Exception], object] | None = None,
) -> Variant:
    """The first sound variant that the seed gives.

    `on_reject` hears of each one passed over: a `Rejected`, or the error in its definitions.
    """
    random = Random(f"{problem.id} {seed}")
    reasons: Counter[str] = Counter()
    errors: list[str] = []
    while reasons.total() < MAX_TRIES and len(errors) < MAX_ERRORS:
        attempt = Draw(random, difficulty)
        try:
            variant = _attempt(problem, attempt, places, marks)
            _screen(variant, wants_fraction=attempt.heeded and difficulty == "fraction")
            return variant
        except (Rejected, ArithmeticError) as reason:
            reasons[str(reason)] += 1
            errors += [str(reason)] * isinstance(reason, ArithmeticError)
            if on_reject:
                on_reject(reason)
    if len(errors) >= MAX_ERRORS:
        raise InputError(f"{errors[0].rstrip('.')} (seed {seed}).")
    commonest, count = reasons.most_common(1)[0]
    raise InputError(
        f"{problem.id}: no usable variant in {MAX_TRIES:,} draws at difficulty `{difficulty}` "
        f"(seed {seed}). In {count:,} of them, {commonest}."
    )


def strays(value: Decimal, key: Decimal, places: int) -> bool:
    """Whether careful rounding has moved an answer by over 1% and over one unit."""
    return abs(value - key) > max(MAX_STRAY * abs(key), unit(places))


@lru_cache(maxsize=1)  # whoever drew the variant may ask again
def careful_reach(variant: Variant) -> dict[str, Spread] | None:
    """`rounding.reach`, of each number, interval and choice."""
    return rounding.reach(variant, tuple(a.name for a in variant.asked if a.is_numeric or a.order))


def _attempt(problem: Problem, attempt: Draw, places: int, marks: Fraction | None) -> Variant:
    graph = problem.graph
    values = Values(graph, {DRAW: attempt})
    for name in (*problem.given, *problem.scenery):
        value = values[name]
        try:
            encode(value)
        except ArithmeticError as error:
            raise Located(
                f"{graph.definitions[name].place}: `{name}` is given or drawn, so it must be text "
                "or rational; round it, as in `round(…, 2)`"
            ) from error
    for condition in (*graph.wishes, *problem.laws):
        if not condition.passes(values):
            raise Rejected(f"{condition.message.rstrip('.')} ({condition.place})")
    given = {name: values[name] for name in problem.given}
    variant = Variant(problem, given, {n: values[n] for n in problem.scenery}, places, marks)
    variant.values.update((n, v) for n, v in values.items() if n != DRAW)  # spare working it twice
    return variant


def _screen(variant: Variant, wants_fraction: bool) -> None:
    numeric = [asked for asked in variant.asked if asked.is_numeric]
    keys = [elements(variant.reals[asked.name]) for asked in numeric]
    if len(set(keys)) < len(keys):
        raise Rejected("two of the answers are equal")
    if wants_fraction and keys and all(end == int(end) for key in keys for end in key):
        raise Rejected("every answer is a whole number")
    for asked in variant.asked:
        options = [variant.fill(option.text) for option in asked.part.options]
        if len(set(options)) < len(options):
            raise Rejected(f"two options of `{asked.name}` are the same ({asked.part.place})")

    reach = careful_reach(variant)
    if reach is None:
        raise Rejected("a step has no value after careful rounding")
    for asked in variant.asked:
        if asked.name in reach:
            _screen_rounding(variant, asked, reach[asked.name])
    _screen_mistakes(variant, numeric, reach)


def _screen_rounding(variant: Variant, asked: Asked, spread: Spread) -> None:
    key, places = variant.reals[asked.name], asked.precision.places
    for value in spread:
        if asked.order and value != key:
            raise Rejected(f"careful rounding could change the choice in `{asked.name}`")
        if asked.is_numeric and any(map(strays, elements(value), elements(key), repeat(places))):
            raise Rejected(f"careful rounding moves `{asked.name}` by over 1%")


def _screen_mistakes(variant: Variant, numeric: list[Asked], reach: dict[str, Spread]) -> None:
    """A known mistake must show in the first answer that it reaches, and too plainly to pass."""
    for asked in numeric:
        accepted, places = (*reach[asked.name], variant.reals[asked.name]), asked.precision.places
        firsts = [elements(value)[0] for value in accepted]
        margin = 2 * unit(places) + max(map(abs, firsts)) * _COARSEST
        low, high = min(firsts) - margin, max(firsts) + margin  # most mistakes lie far outside
        for mistake in first_seen_in(variant.problem, asked.name):
            wrong = wrong_values(variant, asked.name, mistake)
            near = [value for value in wrong or () if low < elements(value)[0] < high]
            if wrong is None or (near and any(_earns_marks(v, accepted, places) for v in near)):
                raise Rejected(f"the mistake at {mistake.place} would pass as `{asked.name}`")


def _earns_marks(value: Value, accepted: Spread, places: int) -> bool:
    """Whether a value, typed to the places asked, could pass as right or as rounded too far."""
    near = around(value, 2 * unit(places))
    coarse = [rounded_too_far(round_to(end, places), places) for end in elements(value)]
    return meets(accepted, tuple(a or b for a, b in zip(coarse, near, strict=True)))

"""Which known mistake, if any, gives a wrong number."""

from decimal import Decimal

from psgen.marking.claims import Claim
from psgen.marking.trail import Trail
from psgen.problems.alternatives import Work, mistaken
from psgen.problems.graph import Mistake, Values
from psgen.problems.spreads import Spreads, Window, meets, middle
from psgen.problems.telltales import mistakes_behind
from psgen.problems.variant import Reals

_NEAR = Decimal("0.02")  # only a mistake that comes this close is tried again with rounding


def diagnose(trail: Trail, name: str, claim: Claim) -> tuple[Mistake, Spreads] | None:
    """The mistake and the values that it put in place, going on from the earlier answers."""
    variant = trail.variant
    window = claim.as_rounded_too_far(fewest=claim.places - 1) or claim.within_a_unit()
    behind = variant.problem.graph.upstream((name,))
    right = {n: (*typed, variant.reals[n]) for n, typed in trail.right.items() if n in behind}
    own = {n: spread for n, spread in trail.own.items() if n in behind}
    earlier = {**right, **own}
    if Work(variant, (name,), earlier).meeting(window):
        return None  # it would be there with no mistake at all

    scopes = [variant.reals]
    if typed := {n: s for n, s in {**trail.right, **own}.items() if s != (variant.reals[n],)}:
        middles = {n: middle(s) for n, s in typed.items()}
        scopes = [
            Reals(Values(variant.problem.graph, {**variant.scenery, **variant.given, **middles})),
            *scopes,
        ]

    near, close = _widened(window), []
    for mistake in mistakes_behind(variant.problem, name, frozenset(earlier)):
        for scope in scopes:
            if (wrong := mistaken(mistake, scope)) is None:
                continue
            pins = {**wrong, **earlier}
            for spread in Work(variant, (name,), pins).results():
                if meets(spread, window):
                    return mistake, wrong
                if meets(spread, near):
                    close.append((mistake, wrong, pins))
    if close and not Work(variant, (name,), earlier).meeting(near):
        for mistake, wrong, pins in close:
            if trail.careful(name, claim.as_rounded(), pins):
                return mistake, wrong
    return None


def _widened(window: Window) -> Window:
    return tuple((low - abs(low) * _NEAR, high + abs(high) * _NEAR) for low, high in window)

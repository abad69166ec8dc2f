"""Which known mistake, if any, gives a wrong number."""

from decimal import Decimal
from functools import lru_cache

from psgen.marking.claims import Claim
from psgen.marking.trail import Trail
from psgen.problems.alternatives import mistaken, ways
from psgen.problems.graph import Mistake, Values
from psgen.problems.problem import Problem
from psgen.problems.rounding import careful_result, unrounded_result
from psgen.problems.spreads import Spreads, meets, middle, widened
from psgen.problems.telltales import mistakes_behind

_NEAR = Decimal("0.02")  # only a mistake that comes this close is tried again with rounding


def diagnose(trail: Trail, name: str, claim: Claim) -> tuple[Mistake, Spreads] | None:
    """The mistake and the values that it put in place, going on from the earlier answers."""
    variant = trail.variant
    key, graph = variant.reals, variant.problem.graph
    window = claim.as_rounded_too_far(fewest=claim.places - 1) or claim.within_a_unit()
    near, behind = widened(window, _NEAR), graph.upstream((name,))
    right = {n: (key[n], *typed) for n, typed in trail.right.items() if n in behind}
    own = {n: spread for n, spread in trail.own.items() if n in behind}
    vouched = {n for each in right for n in _needed_for(variant.problem, each) if variant.drawn}
    earlier = {n: (key[n],) for n in vouched} | right | own
    innocent = [way for way in ways(variant, name, own) if meets((way.result,), near)]
    if any(meets(unrounded_result(variant, name, earlier, w.routes), window) for w in innocent):
        return None  # it would be there with no mistake at all

    # A mistake is made with the student's earlier answers as typed, or with the true values.
    typed = {n: middle(s) for n, s in (trail.right | own).items() if s != (key[n],)}
    as_typed = Values(graph, {n: key[n] for n in (*variant.given, *variant.scenery)} | typed)
    close = []
    for mistake in mistakes_behind(variant.problem, name, frozenset(earlier)):
        affected = typed and not typed.keys().isdisjoint(graph.upstream(mistake.inputs))
        for scope in (as_typed, key) if affected else (key,):
            if (wrong := mistaken(mistake, scope)) is None:
                continue
            pins = wrong | earlier
            for result, routes in ways(variant, name, pins):
                if result is not None and meets((result,), near):
                    if meets(unrounded_result(variant, name, pins, routes), window):
                        return mistake, wrong
                    close.append((mistake, wrong, routes))
    for mistake, wrong, routes in () if innocent else close:
        if careful_result(variant, name, claim.as_rounded(), wrong | own, routes, trail.right):
            return mistake, wrong
    return None


@lru_cache(maxsize=4096)
def _needed_for(problem: Problem, name: str) -> frozenset[str]:
    """The name, and those that every route to it uses. A right answer vouches for them all, as a
    drawn variant is screened so that a mistake shows in the first answer that it reaches."""
    if name in problem.graph.roots:
        return frozenset()
    by_route = (
        frozenset({name}).union(*(_needed_for(problem, each) for each in route.inputs))
        for route in problem.graph.definitions[name].routes
    )
    return frozenset.intersection(*by_route)

"""Marks a number, an interval or a p-value. The first status that fits wins."""

from decimal import Decimal
from itertools import zip_longest
from typing import NamedTuple

from psgen.errors import Unreadable
from psgen.expressions.numbers import Number, rational, real
from psgen.expressions.typed import Reading, Side, read_bracket, read_interval, read_number
from psgen.expressions.values import elements
from psgen.expressions.vectors import as_text
from psgen.marking import feedback
from psgen.marking.claims import Claim, is_tightest
from psgen.marking.diagnosis import diagnose
from psgen.marking.marks import STATUSES, Rules, Typed, Verdict
from psgen.marking.trail import Trail
from psgen.problems.draw import strays
from psgen.problems.spreads import Spreads, around, meets, unit
from psgen.problems.telltales import label
from psgen.problems.variant import Asked

_BORDERLINE = Decimal("0.005")


class Finding(NamedTuple):
    verdict: Verdict
    claim: Claim
    mistaken: Spreads | None = None


def mark_numeric(trail: Trail, asked: Asked, typed: Typed, rules: Rules) -> Verdict:
    if asked.part.tails and isinstance(typed, str) and (bounds := read_bracket(typed)):
        return _mark_bracket(trail, asked, *bounds)
    readings = _readings(asked, typed)
    if rules.finished and not all(end.finished for end in readings[0][-1]):
        raise Unreadable("Finish the arithmetic: this quiz asks for a single number or fraction.")
    findings = [_judge_all_sides(trail, asked, reading) for reading in readings]
    best = min(findings, key=lambda finding: STATUSES.index(finding.verdict.status))
    _record(trail, asked, best)
    texts = [end.text for end in best.claim.ends]
    return best.verdict._replace(read_as=texts[0] if len(texts) == 1 else f"({', '.join(texts)})")


def _readings(asked: Asked, typed: Typed) -> list[list[tuple[Side, ...]]]:
    """For each way to read the answer, each side of its `=`, as one number or two ends."""
    if asked.kind == "number":
        if not isinstance(typed, str):
            raise Unreadable("Give one number here, not a list.")
        return [[(side,) for side in reading] for reading in read_number(typed)]
    pairs: list[tuple[Reading, Reading]]
    if isinstance(typed, str):
        pairs = list(read_interval(typed))
    elif len(typed) == 2 and all(end.strip() for end in typed):
        pairs = [(low, high) for low in read_number(typed[0]) for high in read_number(typed[1])]
    else:
        raise Unreadable("Give both ends of the interval.")
    readings = []
    for first, second in pairs:
        sides = [(a or first[-1], b or second[-1]) for a, b in zip_longest(first, second)]
        readings.append(
            [tuple(sorted(ends, key=lambda end: rational(end.value))) for ends in sides]
        )
    return readings


def _judge_all_sides(trail: Trail, asked: Asked, sides: list[tuple[Side, ...]]) -> Finding:
    """In `475/898 ≈ 0.529` both sides must hold; a true but short decimal spoils nothing."""
    findings = [_judge(trail, asked, Claim(ends, asked.precision.places)) for ends in sides]
    if len(findings) == 1:
        return findings[0]
    findings.sort(key=lambda finding: STATUSES.index(finding.verdict.status))
    best, worst = findings[0], findings[-1]
    if best.verdict.status in ("correct", "follow-through"):
        if worst.verdict.status in ("correct", "follow-through", "imprecise"):
            return best
        advice = "The sides of your answer are not equal. Give one value, or mend the other."
        return Finding(Verdict("wrong", advice, review="only one side is right"), worst.claim)
    return worst if best.verdict.status == "imprecise" else best


def _judge(trail: Trail, asked: Asked, claim: Claim) -> Finding:
    variant, name = trail.variant, asked.name
    if claim.is_within_a_unit(elements(asked.key)):
        return Finding(Verdict("correct"), claim)
    key = elements(variant.reals[name])
    careful = trail.careful(name, claim.as_rounded())
    if careful is not None:
        moves = zip(elements(careful[0]), elements(claim.value), key, strict=True)
        if variant.drawn or not any(
            strays(a, k, claim.places) and strays(b, k, claim.places) for a, b, k in moves
        ):
            return Finding(Verdict("correct"), claim)
    possible = variant.problem.allows(name, claim.value)
    if possible and (parts := trail.followed(name, claim.within_a_unit(), claim.as_rounded())):
        return Finding(Verdict("follow-through", feedback.follows(variant, parts)), claim)
    if careful is not None:
        return Finding(Verdict("imprecise", feedback.strayed()), claim)
    coarse = claim.as_rounded_too_far() if possible else None
    if coarse and (meets((key,), coarse) or (variant.drawn and trail.careful(name, coarse))):
        return Finding(Verdict("imprecise", feedback.too_few_places(asked)), claim)
    if found := diagnose(trail, name, claim):
        message = variant.text(found[0].message)
        return Finding(Verdict("mistake", message, mistake=label(message)), claim, found[1])
    coarse = claim.as_rounded_too_far(fewest=claim.places - 1)
    if coarse and possible and (parts := trail.followed(name, coarse, coarse)):
        message = f"{feedback.follows(variant, parts)} {feedback.too_few_places(asked)}"
        return Finding(Verdict("imprecise", message), claim)
    # It may be careful work by a route that the problem does not define.
    reach = max(_BORDERLINE * max(map(abs, key)), 2 * unit(claim.places))
    borderline = meets((key,), around(claim.value, reach))
    advice = feedback.what_to_check(variant, asked, claim)
    return Finding(Verdict("wrong", advice, review="it is very near the key" * borderline), claim)


def _record(trail: Trail, asked: Asked, finding: Finding) -> None:
    """Note what later parts may go on from."""
    name, claim, status = asked.name, finding.claim, finding.verdict.status
    if status == "correct":
        trail.right[name] = (claim.value,)
    elif trail.can_follow(name, claim.value, explained=status != "wrong"):
        trail.own[name] = claim.carried()
        behind = trail.variant.problem.graph.upstream((name,))
        if finding.mistaken and all(each in behind for each in finding.mistaken):
            trail.diagnosed.append((name, finding.mistaken))
        if status in ("mistake", "wrong"):  # a diagnosis may be a coincidence
            trail.unexplained[name] = claim.as_rounded()


def _mark_bracket(
    trail: Trail, asked: Asked, lower: Number | None, upper: Number | None
) -> Verdict:
    low, high = rational(lower or 0), 1 if upper is None else rational(upper)
    pieces = [as_text(low)] * (lower is not None), ["p"], [as_text(high)] * (upper is not None)
    read_as = " < ".join(piece for group in pieces for piece in group)
    window = ((real(low) if low else Decimal(-1), real(high) if high < 1 else Decimal(2)),)
    tight = is_tightest(low, high, asked.part.tails)
    if meets((trail.variant.reals[asked.name],), window) or trail.careful(asked.name, window):
        if tight:
            return Verdict("correct", read_as=read_as)
        advice = "This is true, but a table gives tighter bounds. Use the two nearest columns."
        return Verdict("wrong", advice, read_as, review="the bounds are true but loose")
    parts = trail.followed(asked.name, window, window) if tight else ()
    if 0 <= low < high <= 1 and trail.can_follow(asked.name, real(low + high) / 2, bool(parts)):
        trail.own[asked.name] = (real(low + high) / 2,)
    if parts:
        return Verdict("follow-through", feedback.follows(trail.variant, parts), read_as)
    advice = "The $p$-value is not within these bounds. Check the degrees of freedom and the tails."
    return Verdict("wrong", advice, read_as)

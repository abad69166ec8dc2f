"""Marks a choice of one option, or of several."""

from decimal import Decimal
from string import ascii_uppercase

from psgen.errors import Unreadable
from psgen.expressions.typed import read_letters
from psgen.marking import feedback
from psgen.marking.marks import Typed, Verdict
from psgen.marking.trail import Trail
from psgen.problems.telltales import label
from psgen.problems.variant import Asked, Variant

_HALF = Decimal("0.5")
_SHORTEST_QUOTE = 4  # characters of an option's text that may stand for its letter


def mark_choice(trail: Trail, asked: Asked, typed: Typed) -> Verdict:
    variant, name = trail.variant, asked.name
    printed = sorted(_chosen(variant, asked, typed if isinstance(typed, str) else ", ".join(typed)))
    if asked.kind == "choice" and len(printed) > 1:
        raise Unreadable("Choose just one option.")
    read_as = ", ".join(ascii_uppercase[i] for i in printed)
    chosen = [asked.order[i] for i in printed]
    flags = tuple(option in chosen for option in range(len(asked.order)))
    window = tuple((flag - _HALF, flag + _HALF) for flag in flags)
    if flags == asked.key or trail.careful(name, window):
        return Verdict("correct", read_as=read_as)
    if parts := trail.followed(name, window, window):
        return Verdict("follow-through", feedback.follows(variant, parts), read_as)
    wrong = [option for option in chosen if not asked.key[option]]
    for option in wrong:
        if note := variant.text(asked.part.options[option].note):
            chose = label(variant.text(asked.part.options[option].text))
            return Verdict("mistake", note, read_as, mistake=f"Chose “{chose}”")
    if asked.kind == "choice":
        return Verdict("wrong", "This is not the right option.", read_as)
    return Verdict("wrong", "Not all of these apply." if wrong else "More options apply.", read_as)


def _chosen(variant: Variant, asked: Asked, typed: str) -> frozenset[int]:
    """By letter or, as a form may record it, by the opening words of a single option."""
    try:
        return read_letters(typed, len(asked.order))
    except Unreadable:
        words = " ".join(typed.casefold().split())
        texts = [variant.text(asked.part.options[i].text).casefold() for i in asked.order]
        same = [i for i, text in enumerate(texts) if text.rstrip(".") == words.rstrip(".")]
        begun = [i for i, text in enumerate(texts) if text.startswith(words)]
        if len(fitting := same or (begun if len(words) >= _SHORTEST_QUOTE else [])) == 1:
            return frozenset(fitting)
        raise

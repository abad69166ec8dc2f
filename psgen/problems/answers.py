"""A part's key: as the worked solution shows it, as a marker reads it, and as it would be typed."""

from psgen.expressions.display import fixed, stored
from psgen.expressions.numerals import Numerals, chain, final
from psgen.expressions.tex import Typesetter
from psgen.expressions.tree import Tree
from psgen.expressions.values import Value, elements
from psgen.problems.calculation import answer_links, ends_link
from psgen.problems.content import Answer
from psgen.problems.telltales import label, telltales
from psgen.problems.variant import Asked, Variant

type WrongAnswers = list[dict[str, str]]  # for each part, telltale values and their mistakes


def answer_of(variant: Variant, asked: Asked) -> Answer:
    name, part = asked.name, asked.part
    if asked.kind == "written":
        scale = asked.marks / part.marks
        return Answer(name, "", "", tuple((m * scale, variant.text(t)) for m, t in part.rubric))
    if asked.order:
        right = [variant.text(part.options[i].text) for i in asked.order if asked.key[i]]
        shown = " ".join(f"**{a}.** {text}" for a, text in zip(asked.letters, right, strict=True))
        return Answer(name, shown, ", ".join(asked.letters))
    if asked.kind == "formula":
        tex = Typesetter(variant.symbol, Numerals(6))(asked.key)
        return Answer(name, f"${tex}$", _as_typed(asked.key))
    places, ends = asked.precision.places, elements(asked.key)
    if asked.kind == "interval":
        return Answer(name, f"${ends_link(ends, places)[1]}$", brief(asked, ends))
    if part.tails and fixed(asked.key, places) == fixed(0, places):
        bound = fixed(asked.precision.unit, places)
        return Answer(name, f"${variant.symbol(name)} < {bound}$", f"< {bound}")
    links = answer_links(variant, asked.key, places)
    text = brief(asked, asked.key)
    if len(links) > 1:
        text = f"{stored(asked.key)} ≈ {text}"
    return Answer(name, f"${chain(variant.symbol(name), links)}$", text)


def brief(asked: Asked, value: Value) -> str:
    """The key or a telltale wrong value, as plain text at the precision asked."""
    if asked.kind == "formula":
        return _as_typed(value)
    places = asked.precision.places
    ends = [final(end, places) for end in elements(value)]
    return ends[0] if len(ends) == 1 else f"({', '.join(ends)})"


def wrong_answers(variant: Variant) -> WrongAnswers:
    """Where mistakes share a value, it goes to the first."""
    parts = []
    for asked in variant.asked:
        wrong: dict[str, str] = {}
        for mistake, value in telltales(variant, asked):
            wrong.setdefault(brief(asked, value), label(variant.text(mistake.message)))
        parts.append(wrong)
    return parts


def typed_key(asked: Asked) -> str | list[str]:
    """As the key file holds it. Typed as it stands, it is correct."""
    if asked.order:
        return ", ".join(asked.letters)
    if asked.kind == "formula":
        return _as_typed(asked.key)
    return [stored(end) for end in asked.key] if asked.kind == "interval" else stored(asked.key)


def _as_typed(formula: Tree) -> str:
    from psgen.expressions.typed import formula_text  # most quizzes have none

    return formula_text(formula)

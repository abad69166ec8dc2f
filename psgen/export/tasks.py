"""Turns each part of a variant into blanks that a system can mark."""

from fractions import Fraction
from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from psgen.export.model import Band, Blank, Choice, Task
from psgen.export.ranges import bands_of
from psgen.expressions.numerals import Numerals
from psgen.expressions.tex import Typesetter
from psgen.marking.marks import Rules
from psgen.problems.answers import answer_of
from psgen.problems.draw import careful_reach
from psgen.problems.spreads import Spread, unit
from psgen.problems.variant import Asked, Variant
lazy from psgen.export.distractors import formula_options

MAX_COMBINATIONS = 15  # all there are of four options


class Limits(NamedTuple):
    """What a system cannot do."""

    one_blank: bool = False  # to an item
    decimals: int | None = None  # the most that it keeps
    rewards_ticking_all: bool = False


def tasks_of(variant: Variant, rules: Rules, limits: Limits, random: Random) -> list[Task]:
    """Raises `Rejected` if the system would reward one of the variant's known mistakes."""
    reach = careful_reach(variant)
    assert reach is not None  # `draw` has screened it
    tasks = []
    for letter, asked in zip(ascii_lowercase, variant.asked, strict=False):
        task = Task(letter, variant.fill(asked.part.text), (Blank(asked.marks),))
        if asked.is_numeric:
            task = task._replace(blanks=_numbers(variant, asked, reach[asked.name], rules, limits))
        elif asked.kind == "written":
            task = task._replace(rubric=answer_of(variant, asked).rubric)
        elif asked.kind == "formula":
            task = task._replace(blanks=(_formula(variant, asked, rules, random),))
        else:
            task = task._replace(blanks=(_choice(variant, asked, rules),))
            if asked.kind == "multiple" and limits.rewards_ticking_all:
                task = _as_one_choice(task, random)
        tasks.append(task)
    return tasks


def multiplier(asked: Asked, limits: Limits) -> int:
    """What a student must multiply the answer by, for its last place to be one that is kept."""
    places, most = asked.precision.places, limits.decimals
    return 1 if most is None or places <= most else int(1000 ** ((places - most) // 3 + 1))


def _numbers(
    variant: Variant, asked: Asked, reach: Spread, rules: Rules, limits: Limits
) -> tuple[Blank, ...]:
    """The sheet's instruction will not do: here no fraction is read, nor bounds on a p-value."""
    how = f"Type a decimal, not a fraction: exact, or to at least {asked.precision}."
    if asked.part.tails:
        least = unit(asked.precision.places)
        how += f" Give the value, not bounds; if it is below {least:f}, type 0."
    ends = bands_of(variant, asked, reach, rules, limits.decimals)
    if (times := multiplier(asked, limits)) > 1:
        how = f"Find it to at least {asked.precision}, then **multiply it by {times:,}**"
        how += " and type the result as a decimal."
        ends = [
            tuple(Band(b.low * times, b.high * times, b.credit, b.feedback) for b in bands)
            for bands in ends
        ]
    names = ("lower", "upper") if asked.kind == "interval" else ("",)
    return tuple(
        Blank(asked.marks / len(ends), how, name, bands, rules.share("wrong"))
        for name, bands in zip(names, ends, strict=True)
    )


def _choice(variant: Variant, asked: Asked, rules: Rules) -> Blank:
    choices = []
    for letter, position in zip(ascii_uppercase, asked.order, strict=False):
        option = asked.part.options[position]
        text = f"**{letter}.** {variant.text(option.text)}"
        choices.append(_marked(text, asked.key[position], variant.text(option.note), rules))
    several = asked.kind == "multiple"
    how = "Choose all that apply." if several else "Choose one."
    return Blank(asked.marks, how, choices=tuple(choices), select_all=several)


def _formula(variant: Variant, asked: Asked, rules: Rules, random: Random) -> Blank:
    typeset = Typesetter(variant.symbol, Numerals(6))
    choices = [
        _marked(rf"$\displaystyle {typeset(tree)}$", index == 0, note, rules)
        for index, (tree, note) in enumerate(formula_options(variant, asked, random))
    ]
    random.shuffle(choices)
    return Blank(asked.marks, "Choose the right formula.", choices=tuple(choices))


def _marked(text: str, right: bool, note: str, rules: Rules) -> Choice:
    credit = Fraction(1) if right else rules.share("mistake" if note else "wrong")
    return Choice(text, right, credit, note)


def _as_one_choice(task: Task, random: Random) -> Task:
    """List the options, and ask which set of them applies: all or nothing, as psgen marks it."""
    (blank,) = task.blanks
    places = range(len(blank.choices))
    key = sum(1 << i for i in places if blank.choices[i].right)
    others = [bits for bits in range(1, 1 << len(places)) if bits != key]
    offered = [key, *random.sample(others, min(len(others), MAX_COMBINATIONS - 1))]
    sets = {
        ", ".join(ascii_uppercase[i] for i in places if bits >> i & 1): bits for bits in offered
    }
    choices = tuple(
        Choice(letters, sets[letters] == key, Fraction(sets[letters] == key))
        for letters in sorted(sets, key=lambda letters: (len(letters), letters))
    )
    one = Blank(
        blank.marks, "Choose the list that has all that apply, and no other.", choices=choices
    )
    return Task(task.letter, (*task.text, *(choice.text for choice in blank.choices)), (one,))

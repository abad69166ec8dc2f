"""Every built-in problem, marked by each system's own rules."""

import os
import re
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

import pytest

from psgen.expressions.numbers import real
from psgen.expressions.values import elements
from psgen.marking.question import mark_question
from psgen.problems.rounding import reach
from psgen.problems.telltales import telltales
from psgen.quiz.bank import Bank

VARIANTS = int(os.environ.get("PSGEN_EXPORT_VARIANTS", 1))


def rounded(value, places, way=ROUND_HALF_UP):
    clean = real(value).quantize(Decimal("1e-16"))
    return clean.quantize(Decimal(1).scaleb(-places), way)


def check_numbers(target, variant, asked, gaps):
    places, keys = asked.precision.places, elements(variant.reals[asked.name])
    times = 1000 ** ((places - 2) // 3) if target == "canvas" and places > 4 else 1
    careful = reach(variant, (asked.name,))[asked.name]  # the extremes of careful work
    for value in (keys, *careful):
        for gap, end in zip(gaps, elements(value), strict=True):
            for typed in (
                *(rounded(end, places + n) for n in (0, 1, 6)),
                rounded(end, places, ROUND_DOWN),
            ):
                assert gap.mark(typed * times)[0] == pytest.approx(gap.out_of), (asked.name, typed)
    for mistake, value in telltales(variant, asked, first_hand=False):
        typed = [rounded(end, places) for end in elements(value)]
        if any(abs(a - b) >= real(asked.precision.unit) for a, b in zip(typed, keys, strict=True)):
            for gap, end, exact, key in zip(gaps, typed, elements(value), keys, strict=True):
                if rounded(exact, 12) != rounded(key, 12) and gap.mark(end * times)[0]:
                    marks = mark_question(variant, {asked.name: tuple(map(str, typed))})
                    assert "correct" in [mark.status for mark in marks], mistake.place


def check_options(target, asked, gap):
    scores = [gap.mark({i})[0] for i in range(len(gap.options))]
    right = {i for i, position in enumerate(asked.order) if asked.key[position]}
    if asked.kind == "multiple" and target != "canvas":
        everything = set(range(len(scores)))
        assert gap.mark(right)[0] == pytest.approx(gap.out_of)
        assert right == everything or gap.mark(everything)[0] == 0
        return
    assert sorted(scores) == pytest.approx([0] * (len(scores) - 1) + [gap.out_of])
    assert len(set(gap.options)) == len(scores)
    best = scores.index(max(scores))
    if asked.kind == "multiple":
        assert re.sub("<[^>]*>", "", gap.options[best]) == ", ".join(asked.letters)
    elif asked.kind == "choice":
        assert {best} == right
    else:
        assert len(scores) >= 4


@pytest.mark.parametrize("id", Bank().ids())
def test_key_and_careful_work_earn_everything_and_mistakes_nothing(exported, target, id):
    bank = exported(target, id, count=VARIANTS)
    variants = list(bank.each_variant())
    assert len(variants) == len(bank.pools[0]) > 0
    for variant, parts in variants:
        for asked, gaps in parts:
            if target != "moodle" or "weights are whole" not in bank.notes:
                assert sum(gap.out_of for gap in gaps) == pytest.approx(asked.marks)
            if asked.is_numeric:
                check_numbers(target, variant, asked, gaps)
            elif asked.kind != "written":
                check_options(target, asked, gaps[0])
    for item in (item for pool in bank.pools for item in pool):
        assert item.solution
        assert not re.search(r"tightest bounds|Give answers exactly|tabindex|\$", item.text)
        for name, data in item.files.items():
            assert data.startswith(b"\x89PNG") if name.endswith(".png") else b"," in data

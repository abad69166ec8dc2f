"""A variant as plain JSON: what the key file keeps, and what `--json` prints."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from psgen.expressions.precision import DEFAULT_PLACES
from psgen.problems.answers import typed_key
from psgen.problems.encoding import Encoded, decode, encode
from psgen.problems.problem import Problem
from psgen.problems.variant import Variant


def record_of(variant: Variant) -> dict[str, Any]:
    """`problem`, `given`, `answers` and, if the wording has random values of its own, `scenery`."""
    record = {
        "problem": variant.problem.id,
        "given": encode(dict(variant.given)),
        "answers": {a.name: typed_key(a) for a in variant.asked if a.kind != "written"},
    }
    return record | {"scenery": encode(dict(variant.scenery))} if variant.scenery else record


def restore(
    problem: Problem,
    given: Mapping[str, Encoded],
    scenery: Mapping[str, Encoded],
    places: int = DEFAULT_PLACES,
    marks: Fraction | None = None,
) -> Variant:
    return Variant(problem, decode(dict(given)), decode(dict(scenery)), places, marks)

from itertools import product

import pytest

from psgen.expressions.values import agree
from psgen.problems.alternatives import attempt, mistaken, ways
from psgen.problems.draw import draw
from psgen.problems.variant import Reals
from psgen.quiz.bank import Bank


def by_every_choice_of_routes(variant, target, pins):
    graph = variant.problem.graph
    names, moved = [], set(pins)
    for name in graph.upstream((target,), frozenset(pins)):
        if name not in graph.roots | moved and moved.intersection(graph.definitions[name].inputs):
            names.append(name)
            moved.add(name)
    for routes in product(*(graph.definitions[name].routes for name in names)):
        scope = Reals(variant.reals)
        scope.update((name, value) for name, (value,) in pins.items())
        for name, route in zip(names, routes, strict=True):
            scope[name] = attempt(route, scope)
        if all(scope[name] is not None for name in names):
            yield scope[target]


@pytest.mark.parametrize("id", ["slr/fit-from-sums", "inference/mean-and-prediction-intervals"])
def test_each_part_has_the_results_of_all_its_routes(id):
    variant = draw(Bank().load(id), 1)
    parts = [asked.name for asked in variant.asked if asked.is_numeric]
    for mistake in variant.problem.mistakes[::3]:
        pins = mistaken(mistake, variant.reals)
        expected = {name: set(by_every_choice_of_routes(variant, name, pins)) for name in parts}
        for name in parts:
            found = [value for value, _ in ways(variant, name, pins) if value is not None]
            assert all(any(agree(a, b) for b in expected[name]) for a in found), mistake.place
            assert all(any(agree(a, b) for a in found) for b in expected[name]), mistake.place

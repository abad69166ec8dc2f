from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

import pytest

from psgen.authoring.tally import CHANCE, is_over, too_few


def drawn(random, variants, draws):
    return Counter(str(random.randrange(variants)) for _ in range(draws))


@pytest.mark.parametrize(("trials", "share"), [(5, 0.5), (40, 0.75), (200, 0.4)])
def test_the_binomial_test_is_exact(trials, share):
    p, tail = Fraction(share), 0
    for count in range(trials, -1, -1):
        tail += comb(trials, count) * p**count * (1 - p) ** (trials - count)
        assert is_over(count, trials, share) == (tail < CHANCE)


@pytest.mark.parametrize("draws", [1, 2, 5, 30, 100, 1000])
def test_just_enough_variants_raise_no_alarm(draws):
    random = Random(draws)
    assert not any(too_few(drawn(random, 2000, draws)) for _ in range(100))


@pytest.mark.parametrize(("variants", "draws"), [(1, 5), (100, 100), (400, 300), (1200, 1000)])
def test_too_few_are_found_and_estimated(variants, draws):
    random = Random(variants)
    for _ in range(20):
        assert variants / 2 < too_few(drawn(random, variants, draws)) <= variants * 2


def test_a_few_common_variants_among_many_are_enough():
    random = Random(1)
    assert too_few(drawn(random, 3, 100) + drawn(random, 10**6, 200)) is None

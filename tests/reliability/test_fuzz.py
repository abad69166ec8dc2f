"""A seeded share of benchmarks/fuzz.py: mutated input is taken or refused, and never crashes."""

import runpy
from pathlib import Path

import pytest

FUZZ = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "fuzz.py"))
CASES = {"problem_files": 25, "quiz_files": 40, "key_files": 25}


@pytest.mark.parametrize("target", FUZZ["TARGETS"])
def test_no_crash(target):
    taken = [FUZZ["run_case"](target, number) for number in range(CASES.get(target, 100))]
    assert any(taken), "the mutations are too rough to get past the first check"

"""Marks a student's own check of one problem, which needs no key file."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from psgen.classroom.parts import by_part, mark_parts
from psgen.classroom.results import Result
from psgen.classroom.submission import Submission
from psgen.errors import InputError, suggest
from psgen.problems.draw import draw
from psgen.problems.own_numbers import with_numbers
from psgen.problems.random_values import DIFFICULTIES
from psgen.problems.variant import Variant
from psgen.quiz.bank import find_problem


class SelfChecker:
    def __init__(self, banks: Iterable[Path] = ()) -> None:
        folders = [Path(folder) for folder in banks]
        self._problem = cache(lambda name: find_problem(name, folders))

    def __call__(self, position: int, submission: Submission) -> Result:
        variant = self._variant(submission)
        answers = by_part(variant.problem, submission.answers[1].items(), variant.problem.id)
        parts = mark_parts(1, variant, answers)
        return Result(position, submission.source, parts, submission.student, variant=variant)

    def _variant(self, submission: Submission) -> Variant:
        problem = self._problem(submission.problem)
        if submission.given or not submission.seed:
            return with_numbers(problem, submission.given)
        for difficulty in DIFFICULTIES:
            if difficulty == (submission.difficulty.lower() or "fraction"):
                return draw(problem, submission.seed, difficulty)
        hint = suggest(submission.difficulty, DIFFICULTIES)
        raise InputError(f"`difficulty` cannot be `{submission.difficulty}`. {hint}")

"""Single problems: list them, show a variant, or solve one for a user's own numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from psgen.errors import InputError, suggest
from psgen.problems.content import Question, Solution
from psgen.problems.draw import draw
from psgen.problems.outline import DEFAULT_METHODS, methods_of
from psgen.problems.own_numbers import with_numbers
from psgen.problems.random_values import Difficulty
from psgen.problems.record import record_of
from psgen.problems.statement import question_of
from psgen.problems.variant import Variant
from psgen.problems.working import solution_of
from psgen.quiz.bank import Bank, find_problem
from psgen.render import terminal


@dataclass(frozen=True)
class Solved:
    variant: Variant
    solution: Solution

    @property
    def question(self) -> Question:
        return question_of(self.variant)

    @property
    def answers(self) -> dict[str, str | list[str]]:
        """Exact where rational, as in the key file."""
        return dict(record_of(self.variant)["answers"])

    def as_json(self) -> dict[str, Any]:
        steps = [
            {
                "method": section.title,
                "text": terminal.content_text(step.text),
                "maths": [terminal.line_text(line) for line in step.maths],
                "tex": list(step.maths),
            }
            for section in self.solution.sections
            for step in section.steps
        ]
        return record_of(self.variant) | {"steps": steps}


def solve(
    problem: str | Path,
    given: Mapping[str, object],
    methods: Sequence[str] = (),
    banks: Iterable[Path] = (),
) -> Solved:
    """Work a problem for your own numbers, each a number, text such as "3/4", or a list of them."""
    typed = {name: _as_typed(value) for name, value in given.items()}
    return solve_variant(with_numbers(find_problem(problem, list(banks)), typed), methods)


def show(
    problem: str | Path,
    seed: int | str = 1,
    difficulty: Difficulty = "fraction",
    methods: Sequence[str] = (),
    banks: Iterable[Path] = (),
) -> Solved:
    """The variant that a seed gives; the same seed marks a self-check of it."""
    return solve_variant(draw(find_problem(problem, list(banks)), seed, difficulty), methods)


def list_problems(word: str = "", banks: Iterable[Path] = ()) -> dict[str, str]:
    """Titles by id, of the problems that have the word in either."""
    titles = Bank(banks).titles().items()
    return {id: title for id, title in titles if word.casefold() in f"{id} {title}".casefold()}


def solve_variant(variant: Variant, methods: Sequence[str] = ()) -> Solved:
    """Refuses a method that the problem does not offer."""
    offered = methods_of(variant.problem)
    for method in methods:
        if method not in offered:
            hint = suggest(method, offered) or "It is worked in one way only."
            raise InputError(f"{variant.problem.id}: it has no method `{method}`. {hint}")
    return Solved(variant, solution_of(variant, methods or DEFAULT_METHODS))


def _as_typed(value: object) -> Any:
    if isinstance(value, Mapping):
        return {name: _as_typed(item) for name, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_as_typed(item) for item in value]
    return str(value).upper() if isinstance(value, bool) else str(value)

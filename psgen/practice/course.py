"""The problems on offer, how each is asked, and the topics that they fall into."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from psgen.expressions.precision import DEFAULT_PLACES
from psgen.problems.draw import draw
from psgen.problems.outline import DEFAULT_METHODS
from psgen.problems.problem import Problem
from psgen.problems.random_values import Difficulty
from psgen.problems.variant import Variant

# The built-in bank's folders, in the order in which they are taught.
TOPICS = {
    "slr": "Fitting a line",
    "model": "The model",
    "inference": "Tests and intervals",
    "likelihood": "Likelihood",
    "theory": "Derivations",
    "multiple": "Several predictors",
    "data": "Real data",
    "algebra": "Linear systems",
}
FIRST = "slr/coefficients-from-sums"


@dataclass(frozen=True)
class Lesson:
    id: str  # of its problem
    difficulty: Difficulty = "fraction"
    methods: tuple[str, ...] = DEFAULT_METHODS
    places: int = DEFAULT_PLACES
    marks: Fraction | None = None

    def variant(self, problem: Problem, seed: int | str) -> Variant:
        return draw(problem, seed, self.difficulty, self.places, self.marks)


def topic_of(id: str) -> str:
    """A title for the folder that a problem is in."""
    folder = id.rpartition("/")[0]
    return TOPICS.get(folder) or folder.replace("-", " ").capitalize() or "Problems"


def in_teaching_order(ids: Iterable[str]) -> list[str]:
    """An instructor's own topics come first."""
    ranks = {folder: rank for rank, folder in enumerate(TOPICS)}
    return sorted(ids, key=lambda id: (ranks.get(id.rpartition("/")[0], -1), id != FIRST, id))

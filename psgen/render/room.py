"""How much room to work a printed sheet gives. Marks are the measure of the work."""

from math import ceil

from psgen.problems.content import Prompt, Question

LARGEST = 6  # paper.css has `room-1` to `room-6`
ON_A_PAGE = 7


def for_part(part: Prompt) -> int:
    """A choice needs none."""
    return 0 if part.options else min(max(ceil(part.marks), 1), LARGEST)


def crowds(question: Question, before: Question) -> bool:
    """Whether the two need more room than one page has."""
    return sum(map(for_part, before.parts + question.parts)) > ON_A_PAGE

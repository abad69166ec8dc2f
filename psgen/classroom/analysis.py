"""What a class's marks say about each part: its difficulty, discrimination and common mistakes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from psgen.classroom.results import Part, Result, total_of

FEWEST_FOR_A_CORRELATION = 5


class Item(NamedTuple):
    """One part of one problem. With `pick`, a question has several problems."""

    question: int
    problem: str
    name: str
    statuses: Counter[str]
    score: float  # the mean share of its marks: the lower, the more difficult
    discrimination: float | None  # the correlation with the rest of the paper
    mistakes: list[tuple[str, int]]  # short names in Markdown, the commonest first

    @property
    def sat(self) -> int:
        return self.statuses.total()


def analyse(results: Sequence[Result]) -> list[Item]:
    """Leaves out the parts that are dropped or not yet marked."""
    answers: dict[tuple[int, str, int], list[tuple[Part, float]]] = defaultdict(list)
    for result in results:
        total, firsts = total_of(part.marks for part in result.parts), dict[int, int]()
        for index, part in enumerate(result.parts):
            first = firsts.setdefault(part.question, index)
            if part.out_of and not part.is_pending:
                rest = float(total - part.marks)
                answers[part.question, part.problem, index - first].append((part, rest))
    return [_item(answers[place]) for place in sorted(answers)]


def _item(answers: list[tuple[Part, float]]) -> Item:
    parts = [part for part, _ in answers]
    scores = np.array([float(part.marks / part.out_of) for part in parts])
    rests = np.array([rest for _, rest in answers])
    varies = len(parts) >= FEWEST_FOR_A_CORRELATION and np.ptp(scores) and np.ptp(rests)
    mistakes = Counter(part.verdict.mistake for part in parts if part.verdict.status == "mistake")
    return Item(
        parts[0].question,
        parts[0].problem,
        parts[0].name,
        Counter(part.status for part in parts),
        float(scores.mean()),
        float(np.corrcoef(scores, rests)[0, 1]) if varies else None,
        sorted(mistakes.items(), key=lambda pair: (-pair[1], pair[0])),
    )

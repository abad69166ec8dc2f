"""What a student has practised, how it went, and what should come next.

A problem comes back after a gap that grows with each clean run, as in Leitner's boxes.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from itertools import takewhile
from typing import Literal

from psgen.practice.exercise import Exercise

type Standing = Literal["new", "weak", "started", "good", "secure"]
STANDINGS: dict[Standing, str] = {
    "new": "Not tried",
    "weak": "Needs practice",
    "started": "Started",
    "good": "Right last time",
    "secure": "Secure",
}
GAPS = (3, 12, 40, 100)  # turns until a problem is due, by its clean runs in a row


@dataclass
class Attempt:
    visit: str  # names one sitting at one variant
    turn: int
    parts: int  # how many there are for psgen to mark
    unaided: dict[str, bool]

    @property
    def is_clean(self) -> bool:
        return len(self.unaided) >= self.parts and all(self.unaided.values())


@dataclass
class Progress:
    attempts: dict[str, list[Attempt]] = field(default_factory=dict)  # by problem, oldest first

    @staticmethod
    def loads(text: str) -> Progress:
        """Raises ValueError for anything that `dumps` could not have written."""
        try:
            return Progress(
                {
                    id: [
                        Attempt(str(a["visit"]), int(a["turn"]), int(a["parts"]), {**a["unaided"]})
                        for a in attempts
                    ]
                    for id, attempts in json.loads(text)["attempts"].items()
                }
            )
        except (AttributeError, LookupError, OverflowError, RecursionError, TypeError) as error:
            raise ValueError("this is not a record of progress") from error

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @property
    def turn(self) -> int:
        return max((each.turn for kept in self.attempts.values() for each in kept), default=0)

    def record(self, exercise: Exercise, visit: str) -> None:
        """As often as is convenient: a part's first outcome in a visit is the one that stands."""
        problem = exercise.variant.problem
        kept = self.attempts.setdefault(problem.id, [])
        if not kept or kept[-1].visit != visit:
            kept.append(Attempt(visit, self.turn + 1, len(problem.asked), {}))
            del kept[: -len(GAPS)]
        marked = {part: way for part, way in exercise.unaided.items() if part in problem.asked}
        kept[-1].unaided = marked | kept[-1].unaided

    def standing(self, id: str) -> Standing:
        if not (kept := self.attempts.get(id)):
            return "new"
        if runs := self._clean_runs(id):
            return "good" if runs == 1 else "secure"
        return "started" if all(kept[-1].unaided.values()) else "weak"

    def choose(self, ids: Sequence[str], after: str = "") -> str:
        """A weak problem that is due; else a new one; else the one that is soonest due."""
        start = ids.index(after) + 1 if after in ids else 0
        others = [id for id in (*ids[start:], *ids[:start]) if id != after] or [after]
        turn = self.turn

        def urgency(id: str) -> tuple[int, int]:
            if not (kept := self.attempts.get(id)):
                return 1, 0
            wait = kept[-1].turn + GAPS[min(self._clean_runs(id), len(GAPS) - 1)] - turn - 1
            return 0 if wait <= 0 and self.standing(id) == "weak" else 2, wait

        return min(others, key=urgency)

    def _clean_runs(self, id: str) -> int:
        return len(list(takewhile(lambda each: each.is_clean, reversed(self.attempts[id]))))

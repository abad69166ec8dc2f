"""What a student's earlier answers mean for the later ones."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations, islice

from psgen.expressions.values import Value, agree, elements
from psgen.marking.slips import slips_behind
from psgen.problems.alternatives import ways
from psgen.problems.rounding import careful_result, unrounded_result
from psgen.problems.spreads import Spread, Spreads, Window, meets, widened
from psgen.problems.variant import Variant

MAX_FACTOR = 10  # an undiagnosed value further than this from the key is taken as invented
MAX_SUBSETS = 16
_NEAR = Decimal("0.05")


@dataclass
class Trail:
    variant: Variant
    right: dict[str, Spread] = field(default_factory=dict)  # correct answers, as typed
    own: dict[str, Spread] = field(default_factory=dict)  # other answers that may be followed
    diagnosed: list[tuple[str, Spreads]] = field(default_factory=list)  # part, mistaken values
    unexplained: dict[str, Window] = field(default_factory=dict)

    def can_follow(self, name: str, value: Value, explained: bool) -> bool:
        """Not a value that makes later steps trivial or impossible, nor an invented one."""
        pairs = list(zip(elements(value), elements(self.variant.reals[name]), strict=True))
        if any(typed == 0 for typed, _ in pairs) or not self.variant.problem.allows(name, value):
            return False
        size, key = (max(abs(pair[side]) for pair in pairs) for side in (0, 1))
        return explained or (size <= key * MAX_FACTOR and key <= size * MAX_FACTOR)

    def careful(self, name: str, window: Window) -> Spread | None:
        """A result of careful work from the student's right answers that lies in the window."""
        if (near := self._near(name, window)) and not meets((self.variant.reals[name],), near):
            return None
        return careful_result(self.variant, name, window, {}, {}, self.right)

    def followed(self, name: str, exactly: Window, rounded: Window) -> tuple[str, ...]:
        """The earlier parts, or the slip in one, from which an answer follows; empty if none."""
        variant, near = self.variant, self._near(name, exactly)
        for parts, pins in self._starts(name):
            for result, routes in ways(variant, name, pins):
                if result is None or (near and not meets((result,), near)):
                    continue
                if not agree(result, variant.reals[name]) and (
                    meets(unrounded_result(variant, name, pins, routes), exactly)
                    or careful_result(variant, name, rounded, pins, routes, self.right)
                ):
                    return parts
        return ()

    def _near(self, name: str, window: Window) -> Window | None:
        """Where a result must lie for rounding to bring it into the window. Only a drawn variant
        is screened so that rounding moves no answer far."""
        if not self.variant.drawn:
            return None
        key = elements(self.variant.reals[name])
        return window if type(key[0]) is bool else widened(window, _NEAR, max(map(abs, key)))

    def _starts(self, name: str) -> Iterator[tuple[tuple[str, ...], Spreads]]:
        """What the student may have gone on from, likeliest first."""
        behind = self.variant.problem.graph.upstream((name,))
        own = [earlier for earlier in self.own if earlier in behind]
        subsets = (some for size in range(len(own), 0, -1) for some in combinations(own, size))
        for some in islice(subsets, MAX_SUBSETS):
            yield some, {earlier: self.own[earlier] for earlier in some}
        for earlier, pins in self.diagnosed:
            others = {each: self.own[each] for each in own if each != earlier}
            if any(each in behind for each in pins):
                yield (earlier,), {**others, **pins}
        for earlier, window in self.unexplained.items():
            for shared, spread in slips_behind(
                self.variant, earlier, window, name, self.own, self.right
            ):
                if self.variant.problem.allows(shared, spread[0]):
                    yield (earlier,), {**self.own, shared: spread}

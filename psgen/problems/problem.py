"""A problem as its file states it, before any number is drawn."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from psgen.expressions.evaluate import inputs
from psgen.expressions.values import Value
from psgen.problems.graph import Condition, Graph, Mistake
from psgen.problems.template import Template


class Option(NamedTuple):
    text: Template
    note: Template  # why it is right, or the mistake behind it


@dataclass(frozen=True, slots=True)
class Part:
    """What is asked. Unless it is written work, its key is the definition of the same name.

    That of a choice is a vector, which says of each option whether it is right.
    """

    name: str
    text: Template
    marks: Fraction
    place: str
    places: int | None = None
    tails: int = 0  # of the test, for a p-value
    options: tuple[Option, ...] = ()
    select_all: bool = False
    written: bool = False
    rubric: tuple[tuple[Fraction, Template], ...] = ()


@dataclass(frozen=True, eq=False)
class Problem:
    id: str
    title: str
    body: Template
    parts: tuple[Part, ...]
    remarks: Template  # the file's `## Solution`, which ends the key
    graph: Graph
    files: Mapping[str, str]  # the text of all that it was read from, by path in the bank

    @cached_property
    def asked(self) -> tuple[str, ...]:
        """The parts that psgen marks."""
        return tuple(part.name for part in self.parts if not part.written)

    @cached_property
    def given(self) -> tuple[str, ...]:
        """The values that settle every answer: those declared, and any random ones behind a part.

        Options are shuffled by these, so a problem with no numbers of its own also gets `shuffle`.
        """
        graph = self.graph
        hidden = [
            n for n in graph.upstream(self.asked) if n in graph.roots and n not in graph.given
        ]
        needs_shuffle = any(part.options for part in self.parts) and (hidden or not graph.given)
        return tuple(dict.fromkeys([*graph.given, *hidden, *["shuffle"] * bool(needs_shuffle)]))

    @cached_property
    def scenery(self) -> tuple[str, ...]:
        """Random values that only the wording needs, such as which setting was drawn."""
        shown = tuple(name for text in self.templates() for name in _inputs_of(text))
        needed = self.graph.upstream(shown)
        return tuple(n for n in needed if n in self.graph.roots and n not in self.given)

    @cached_property
    def laws(self) -> list[Condition]:
        """The `stopifnot` conditions that the given values are enough to test."""
        return [law for law in self.graph.laws if self.follows_from_given(law.test.inputs)]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """The known mistakes that a student could make here, those nearest the answers first."""
        worked = [name for name in self.graph.upstream(self.asked) if name not in self.given]
        possible = [
            mistake
            for mistake in self.graph.mistakes
            if any(name in worked for name in mistake.replacements)
            and not any(name in self.given for name in mistake.replacements)
            and all(self.follows_from_given(r.inputs) for r in mistake.replacements.values())
        ]
        return sorted(
            possible, key=lambda m: -max(map(worked.index, m.replacements.keys() & worked))
        )

    def allows(self, name: str, value: Value) -> bool:
        """By its own conditions on that name, such as RSS ≥ 0."""
        return all(law.holds({name: value}) for law in self.laws if law.test.inputs == (name,))

    def follows_from_given(self, names: Iterable[str]) -> bool:
        return self.graph.roots.intersection(self.graph.upstream(tuple(names))) <= set(self.given)

    def templates(self) -> Iterator[Template]:
        """All the text that a variant may show."""
        yield from (self.body, self.remarks)
        for part in self.parts:
            yield part.text
            yield from (text for option in part.options for text in (option.text, option.note))
            yield from (text for _, text in part.rubric)
        yield from (mistake.message for mistake in self.mistakes)
        solved = tuple(part.name for part in self.parts if part.name in self.graph.definitions)
        for name in self.graph.upstream(solved):
            if name in self.graph.symbols:
                yield self.graph.symbols[name]
            if name not in self.graph.roots:
                yield from (route.sentence for route in self.graph.definitions[name].routes)


def _inputs_of(text: Template) -> list[str]:
    return [name for hole in text.holes for name in inputs(hole.tree)]

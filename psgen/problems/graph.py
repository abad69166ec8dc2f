"""A problem's definitions as a graph, cut at the names that are given."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from psgen.errors import InputError, Undefined, suggest
from psgen.expressions.budget import spend
from psgen.expressions.evaluate import Evaluator
from psgen.expressions.numbers import MAX_BITS, Surd, bits
from psgen.expressions.tree import Tree
from psgen.expressions.values import Value, elements
from psgen.problems.template import Template, located

DRAW = ".draw"  # the name under which random functions find their generator
MAX_CHAIN = 80  # definitions, each resting on the next
_MAX_DIGITS = MAX_BITS * 3 // 10


@dataclass(frozen=True, slots=True, eq=False)
class Route:
    """One way to a value."""

    method: str  # its label in `either()`, if it has one
    tree: Tree
    run: Evaluator
    inputs: tuple[str, ...]
    sentence: Template = field(default_factory=Template)


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    routes: tuple[Route, ...]  # the first is the usual one
    place: str
    rough: bool = False  # the routes start from rounded figures, so they only nearly agree

    @property
    def inputs(self) -> list[str]:
        return [name for route in self.routes for name in route.inputs]


@dataclass(frozen=True, slots=True, eq=False)
class Mistake:
    replacements: Mapping[str, Route]
    message: Template
    place: str

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(name for route in self.replacements.values() for name in route.inputs)


class Condition(NamedTuple):
    test: Route
    message: str
    place: str

    def holds(self, scope: Mapping[str, Value]) -> bool:
        """False too where it has no value, as on a user's numbers that divide by zero."""
        try:
            return self.passes(scope)
        except ArithmeticError:
            return False

    def passes(self, scope: Mapping[str, Value]) -> bool:
        """Where the test has no value, an error that says why."""
        try:
            results = elements(self.test.run(scope))
            if not {bool}.issuperset(map(type, results)):
                raise Undefined("it is neither TRUE nor FALSE")
        except ArithmeticError as error:
            raise located(error, self.place, "this condition") from error
        return all(results)


@dataclass
class Graph:
    definitions: dict[str, Definition] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)  # name → where it was declared
    written_down: set[str] = field(default_factory=set)  # values that a student rounds on the way
    mistakes: list[Mistake] = field(default_factory=list)
    wishes: list[Condition] = field(default_factory=list)  # keep_if
    laws: list[Condition] = field(default_factory=list)  # stopifnot
    symbols: dict[str, Template] = field(default_factory=dict)
    variables: dict[str, tuple[str, ...]] = field(default_factory=dict)  # of formula parts
    _upstream: dict[object, tuple[str, ...]] = field(default_factory=dict, repr=False)

    @cached_property
    def roots(self) -> frozenset[str]:
        """The names that a variant stores: those given, and those drawn at random."""
        drawn = (name for name, each in self.definitions.items() if DRAW in each.inputs)
        return frozenset({*self.given, *drawn})

    def upstream(
        self, names: tuple[str, ...], cut: frozenset[str] = frozenset()
    ) -> tuple[str, ...]:
        """The names and all that they rest on, inputs first, as far as the roots or `cut`."""
        if (names, cut) not in self._upstream:
            self._upstream[names, cut] = self.ordered([(names, "")], self.roots | cut)
        return self._upstream[names, cut]

    def ordered(
        self, uses: Iterable[tuple[Iterable[str], str]], cut: frozenset[str]
    ) -> tuple[str, ...]:
        """As `upstream`, from names and where they are used. Refuses unknown names and circles."""
        done: dict[str, int] = {}

        def visit(name: str, place: str, path: tuple[str, ...]) -> int:
            if name in done or name == DRAW:
                return done.get(name, 0)
            if name not in self.definitions:
                known = [each for each in self.definitions if each[0] != "."]
                hint = (
                    "Write TRUE or FALSE in full." if name in ("T", "F") else suggest(name, known)
                )
                raise InputError(f"{place}: `{name}` is not defined. {hint}")
            definition = self.definitions[name]
            if name in path:
                circle = " → ".join((*path[path.index(name) :], name))
                raise InputError(f"{definition.place}: `{name}` rests on itself: {circle}.")
            inputs = [] if name in cut or len(path) > MAX_CHAIN else definition.inputs
            spend(3 + len(inputs))
            done[name] = 1 + max(
                (visit(n, definition.place, (*path, name)) for n in inputs), default=0
            )
            if done[name] > MAX_CHAIN:
                raise InputError(f"{place}: over {MAX_CHAIN} definitions rest each on the next.")
            return done[name]

        for names, place in uses:
            for name in names:
                visit(name, place, ())
        return tuple(done)


class Values(dict[str, Value]):
    """The values of a graph, each worked out when it is first needed, from those put in."""

    __slots__ = ("definitions",)

    def __init__(self, graph: Graph, known: Mapping[str, Value]) -> None:
        super().__init__(known)
        self.definitions = graph.definitions

    def __missing__(self, name: str) -> Value:
        if name == DRAW:
            raise Undefined("it is drawn at random and was not given; use a `seed`")
        definition = self.definitions[name]
        try:
            value = self[name] = _within_limits(definition.routes[0].run(self))
        except ArithmeticError as error:
            raise located(error, definition.place, f"`{name}`") from error
        return value


def _within_limits(value: Value) -> Value:
    for item in elements(value):
        if type(item) is int:
            too_large = item.bit_length() > MAX_BITS
        elif type(item) is Fraction:
            too_large = bits(item) > MAX_BITS
        elif type(item) is Surd:
            too_large = bits(item.signed_square) > 2 * MAX_BITS
        else:
            too_large = type(item) is Decimal and item.adjusted() > _MAX_DIGITS
        if too_large:
            raise Undefined("it is too large to compute")
    return value

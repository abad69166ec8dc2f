"""A problem with its numbers, and the key that follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import sha256
from string import ascii_uppercase

from psgen.expressions.numbers import Surd, absolute, rational, real
from psgen.expressions.precision import DEFAULT_PLACES, Precision
from psgen.expressions.tex import default_symbol
from psgen.expressions.tree import Call, Constant, Tree, names_in, rewrite, walk
from psgen.expressions.values import Formula, Matrix, Value, elements, is_number
from psgen.problems.content import Content, Kind
from psgen.problems.encoding import encode
from psgen.problems.graph import Values
from psgen.problems.problem import Part, Problem
from psgen.problems.template import Located, Template

_all_plain = frozenset({int, Decimal}).issuperset


@dataclass(slots=True)
class Asked:
    """A part with its key."""

    part: Part
    kind: Kind
    key: Value  # a number, two ends, a tree, or for each option as written whether it is right
    marks: Fraction
    precision: Precision = Precision(DEFAULT_PLACES)  # noqa: RUF009
    order: tuple[int, ...] = ()  # the options as printed, by their positions in the file
    variables: tuple[str, ...] = ()  # that a formula may use

    @property
    def name(self) -> str:
        return self.part.name

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "interval")

    @property
    def letters(self) -> list[str]:
        """Those of the right options."""
        return [ascii_uppercase[i] for i, option in enumerate(self.order) if self.key[option]]


@dataclass(frozen=True, eq=False)
class Variant:
    problem: Problem
    given: Mapping[str, Value]
    scenery: Mapping[str, Value]
    places: int = DEFAULT_PLACES
    marks: Fraction | None = None  # for the whole question, where a quiz sets them
    drawn: bool = True  # by psgen, so screened; as against a user's own numbers

    @cached_property
    def values(self) -> Values:
        """Every name's exact value."""
        return Values(self.problem.graph, {**self.scenery, **self.given})

    @cached_property
    def reals(self) -> Reals:
        return Reals(self.values)

    @cached_property
    def asked(self) -> tuple[Asked, ...]:
        return tuple(map(self._ask, self.problem.parts, _marks_of(self.problem, self.marks)))

    @cached_property
    def fingerprint(self) -> str:
        """The same for two variants just when their numbers are."""
        return repr([encode(self.given[name]) for name in sorted(self.given) if name != "shuffle"])

    def symbol(self, name: str) -> str:
        """A name's TeX."""
        if (template := self.problem.graph.symbols.get(name)) is None:
            return default_symbol(name)
        return template.text(self.values, default_symbol)

    def fill(self, template: Template) -> Content:
        return template.fill(self.values, self.symbol)

    def text(self, template: Template) -> str:
        return template.text(self.values, self.symbol)

    def _ask(self, part: Part, marks: Fraction) -> Asked:
        if part.written:
            return Asked(part, "written", None, marks)
        key = self.values[part.name]
        if part.options:
            return self._choice(part, key, marks)
        if isinstance(key, Formula):
            tree = last_line(key)
            if any(isinstance(node, Constant) and type(node.value) is str for node in walk(tree)):
                raise Located(f"{part.place}: `{part.name}` is a formula, so it can hold no text")
            variables = self.problem.graph.variables.get(part.name, ())
            # Sorted, as the key's own order would hint at it.
            names = dict.fromkeys([*variables, *sorted(set(names_in(tree)) - {"pi"})])
            return Asked(part, "formula", tree, marks, variables=tuple(names))
        if isinstance(key, Matrix):
            raise Located(
                f"{part.place}: `{part.name}` is a matrix; pick an entry, as in `m[1, 1]`"
            )
        ends = elements(key)
        if len(ends) not in (1, 2) or not all(is_number(e) and type(e) is not bool for e in ends):
            raise Located(
                f"{part.place}: `{part.name}` must be a number, an interval's two ends or a "
                "`quote()`; for a choice, list the options under the heading"
            )
        if len(ends) == 2 and rational(ends[0]) > rational(ends[1]):
            raise Located(
                f"{part.place}: `{part.name}` is an interval, so its lower end goes first"
            )
        places = self.places if part.places is None else part.places
        largest = ends[0] if len(ends) == 1 else max(map(absolute, ends), key=real)
        precision = Precision(places) if part.tails else Precision.of(largest, places)
        return Asked(part, "number" if len(ends) == 1 else "interval", key, marks, precision)

    def _choice(self, part: Part, key: Value, marks: Fraction) -> Asked:
        if len(key) != len(part.options) or not all(type(flag) is bool for flag in key):
            raise Located(f"{part.place}: each option's box must hold a single TRUE or FALSE")
        if sum(key) != 1 and not (part.select_all and any(key)):
            raise Located(
                f"{part.place}: {sum(key)} options of `{part.name}` are right. "
                "Make one right, or allow several with `[select all]`"
            )
        # A hash, unlike a random generator, gives the same letters under every Python.
        salt = f"{self.fingerprint} {self.given.get('shuffle')} {part.name}"
        order = sorted(range(len(key)), key=lambda i: sha256(f"{salt} {i}".encode()).digest())
        return Asked(
            part, "multiple" if part.select_all else "choice", key, marks, order=tuple(order)
        )


class Reals(dict[str, Value]):
    """Exact values as 40-digit decimals, in which other ways of working are quick to try."""

    __slots__ = ("exact",)

    def __init__(self, exact: Mapping[str, Value]) -> None:
        self.exact = exact

    def __missing__(self, name: str) -> Value:
        value = self.exact[name]
        if type(self.exact) is not Reals:
            value = approximate(value)
        self[name] = value
        return value


def approximate(value: Value) -> Value:
    if type(value) is Fraction or type(value) is Surd:
        return real(value)
    if type(value) is tuple:
        return value if _all_plain(map(type, value)) else tuple(map(approximate, value))
    if type(value) is Matrix:
        return Matrix(approximate(value.rows))
    return value


def lines_of(formula: Formula) -> list[tuple[str, Tree]]:
    """A derivation's lines, each after its reason; any other formula is a single line."""

    def concluded(node: Tree) -> Tree | None:
        """A derivation that a `.()` hole brought in stands for its last line."""
        return last_line(Formula(node)) if _is_derivation(node) else None

    tree = formula.tree
    lines = tree.labelled() if isinstance(tree, Call) and _is_derivation(tree) else [("", tree)]
    return [(reason, rewrite(line, concluded)) for reason, line in lines]


def last_line(formula: Formula) -> Tree:
    """What a formula comes to: itself, or the end of its derivation."""
    return lines_of(formula)[-1][1]


def _is_derivation(tree: Tree) -> bool:
    return isinstance(tree, Call) and tree.function == "derive" and bool(tree.arguments)


@lru_cache(maxsize=256)
def _marks_of(problem: Problem, total: Fraction | None) -> list[Fraction]:
    """Each part's, scaled to any total that a quiz sets."""
    marks = [part.marks for part in problem.parts]
    return marks if total is None else [each * total / sum(marks) for each in marks]

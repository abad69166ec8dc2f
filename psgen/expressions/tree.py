"""The syntax tree. As in R, an operator is a call: `a - b` is `Call("-", (a, b))`.

No node is ever changed. They are not frozen only because that makes them slow to build.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from psgen.expressions.numbers import Number


@dataclass(slots=True, unsafe_hash=True)
class Constant:
    value: Number | str | bool


@dataclass(slots=True, unsafe_hash=True)
class Name:
    name: str


@dataclass(slots=True, unsafe_hash=True)
class Call:
    """A function or an operator: `+ - * / ^` and so on, with "neg" for a leading minus."""

    function: str
    arguments: tuple[Tree, ...]
    labels: tuple[str, ...] = ()  # one per argument ("" if it has none), or empty if none has one

    def labelled(self) -> list[tuple[str, Tree]]:
        return list(zip(self.labels or [""] * len(self.arguments), self.arguments, strict=True))


Tree = Constant | Name | Call


def call(function: str, *arguments: Tree) -> Call:
    return Call(function, arguments)


def walk(tree: Tree) -> Iterator[Tree]:
    """Every node, parents first, left to right."""
    stack = [tree]
    while stack:
        yield (node := stack.pop())
        if type(node) is Call:
            stack += node.arguments[::-1]


def names_in(tree: Tree) -> tuple[str, ...]:
    """The distinct names, in reading order."""
    return tuple(dict.fromkeys(node.name for node in walk(tree) if isinstance(node, Name)))


def depth(tree: Tree) -> int:
    levels, level = 0, [tree]
    while level:
        levels += 1
        level = [child for node in level if isinstance(node, Call) for child in node.arguments]
    return levels


def rewrite(tree: Tree, change: Callable[[Tree], Tree | None]) -> Tree:
    """Replace each outermost node for which `change` gives a tree."""
    if (changed := change(tree)) is not None:
        return changed
    if isinstance(tree, Call):
        return Call(tree.function, tuple([rewrite(a, change) for a in tree.arguments]), tree.labels)
    return tree

"""Reads the arguments of statements such as `given()` and `mistake()`."""

from psgen.expressions.author import BadSyntax
from psgen.expressions.tree import Call, Constant, Name, Tree, walk


def is_literal(tree: Tree) -> bool:
    return all(
        n.function == "c" if isinstance(n, Call) else isinstance(n, Constant) for n in walk(tree)
    )


def bare_names(trees: tuple[Tree, ...]) -> list[str]:
    names = [tree.name for tree in trees if isinstance(tree, Name)]
    if len(names) < len(trees):
        raise BadSyntax("only bare names can stand here; define each value first")
    return names


def quoted_text(tree: Tree) -> str:
    if not (isinstance(tree, Constant) and isinstance(tree.value, str)):
        raise BadSyntax("text in quotes is needed here, as the last argument or after `=`")
    return tree.value


def replacements(mistake: Call) -> dict[str, Tree]:
    """From `mistake(a, wrong, …)`, `mistake(c(a, b), c(…), …)` or `mistake(a = …, b = …, …)`."""
    *pairs, _ = mistake.labelled()
    match pairs:
        case [("", Name(name)), ("", wrong)]:
            return {name: wrong}
        case [("", Call("c", names)), ("", Call("c", wrongs))] if len(names) == len(wrongs):
            return dict(zip(bare_names(names), wrongs, strict=True))
    if not pairs or not all(name for name, _ in pairs):
        raise BadSyntax('a mistake reads `mistake(name, wrong_value, "Feedback.")`')
    return dict(pairs)

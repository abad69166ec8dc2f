"""What the statements of a problem's R take as arguments, and how each is written."""

from psgen.expressions.author import BadSyntax
from psgen.expressions.tree import Call, Constant, Name, Tree, walk

USAGE = {
    "source": 'This one reads `source("simple.R")`',
    "also": "This one reads `also(b0, ybar - b1 * xbar)`",
    "given": "This one reads `given(n, sum_x)`",
    "written_down": "This one reads `written_down(xbar, b1)`",
    "variables": "This one reads `variables(part, x, y)`",
    "symbols": r'This one reads `symbols(b1 = "\\hat\\beta_1")`',
    "keep_if": "This one reads `keep_if(b1 > 0)`",
    "stopifnot": 'This one reads `stopifnot("why" = Sxx > 0)`',
    "mistake": 'This one reads `mistake(name, wrong_value, "Feedback.")`',
}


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
        raise BadSyntax(USAGE["mistake"].replace("This one", "a mistake"))
    return dict(pairs)

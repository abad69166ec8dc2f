"""R's model formulas, expanded into terms: `y ~ a * b` has the terms a, b and a:b."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from psgen.errors import InputError
from psgen.expressions.author import BadSyntax, parse_expression
from psgen.expressions.tree import Call, Constant, Name, Tree, names_in
from psgen.regression.names import deparse

MAX_FORMULA_LENGTH = 2000  # characters
MAX_TERMS = 100

type Term = tuple[Tree, ...]  # the variables that it multiplies
_Terms = list[frozenset[Tree]]


@dataclass(frozen=True, slots=True)
class ModelFormula:
    text: str
    response: Tree
    variables: tuple[Tree, ...]  # all that the right side mentions, even to remove them
    terms: tuple[Term, ...]  # main effects first, then pairs, and so on
    intercept: bool


def parse_formula(text: str) -> Call:
    if len(text) > MAX_FORMULA_LENGTH:
        raise InputError(f"A formula may have up to {MAX_FORMULA_LENGTH:,} characters.")
    try:
        tree = parse_expression(text)
    except BadSyntax as error:
        raise InputError(
            f"The formula cannot be read: {str(error).rstrip('.')}. Write it as in R, such as "
            "y ~ x + z, with backticks round a name that has spaces or signs: `Weight (kg)`."
        ) from error
    if not (isinstance(tree, Call) and tree.function == "~" and len(tree.arguments) == 2):
        raise InputError("A formula is a response, `~` and the predictors, such as y ~ x.")
    return tree


def read_formula(text: str, columns: Iterable[str]) -> ModelFormula:
    """Expand a formula. Its `.` stands for the columns that the response does not use."""
    tree = parse_formula(text)
    response, right = tree.arguments
    expansion = _Expansion([Name(name) for name in columns if name not in names_in(response)])
    terms = sorted(expansion.terms(right), key=len)
    if any(response in term for term in terms):
        raise InputError(f"{deparse(response)} is on both sides of `~`. Remove it from the right.")
    if not terms and not expansion.intercept:
        raise InputError("The formula leaves nothing to fit. Add a predictor.")
    variables = tuple(expansion.variables)
    ordered = tuple(tuple(v for v in variables if v in term) for term in terms)
    return ModelFormula(deparse(tree), response, variables, ordered, expansion.intercept)


class _Expansion:
    def __init__(self, dot: Sequence[Tree]) -> None:
        self.dot = dot
        self.variables: dict[Tree, None] = {}
        self.intercept = True

    def terms(self, tree: Tree, adding: bool = True) -> _Terms:
        match tree:
            case Constant(int(number)) if number in (0, 1, -1):
                self.intercept = adding == (number == 1)
                return []
            case Constant():
                raise InputError(
                    f"{deparse(tree)} cannot be a term. Put arithmetic inside I(), as in I(2 * x), "
                    "and a column's name in backticks, not quotes."
                )
            case Name("."):
                return self.main_effects(self.dot)
            case Call("neg", (removed,)):
                self.terms(removed, not adding)
                return []
            case Call("-", (a, b)):
                kept, dropped = self.terms(a, adding), self.terms(b, not adding)
                return [term for term in kept if term not in dropped]
            case Call("^", (base, Constant(int(order)))) if order > 1:
                factors = result = self.terms(base, adding)
                if len(factors) == 1:  # R fits x^2 as x, and says nothing
                    raise InputError(
                        f"In a formula, `^` crosses terms, so {deparse(tree)} is no power. "
                        f"Write I({deparse(tree)})."
                    )
                for _ in range(min(order, MAX_TERMS) - 1):
                    result = _products(factors, result)
                return result
            case Call("^"):
                raise InputError(f"For a power, write I({deparse(tree)}).")
            case Call("+" | "*" | ":" | "/" as operator, (a, b)):
                return _combine(operator, self.terms(a, adding), self.terms(b, adding), tree)
        return self.main_effects([tree])

    def main_effects(self, variables: Sequence[Tree]) -> _Terms:
        self.variables.update(dict.fromkeys(variables))
        return _distinct(frozenset([variable]) for variable in variables)


def _combine(operator: str, left: _Terms, right: _Terms, tree: Tree) -> _Terms:
    if operator == "+":
        return _distinct(left + right)
    if not left or not right:
        raise InputError(f"For arithmetic, write I({deparse(tree)}).")
    if operator == "/":
        return _distinct(left + _products([frozenset().union(*left)], right))
    return _distinct((left + right if operator == "*" else []) + _products(left, right))


def _products(left: _Terms, right: _Terms) -> _Terms:
    return _distinct(a | b for a in left for b in right)


def _distinct(terms: Iterable[frozenset[Tree]]) -> _Terms:
    if len(result := list(dict.fromkeys(terms))) > MAX_TERMS:
        raise InputError(f"The formula has more than {MAX_TERMS} terms. Fit a smaller model.")
    return result

"""The one evaluator. A tree becomes a function of the names in scope, built once and run often."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from inspect import isfunction, signature
from operator import itemgetter

from psgen.errors import Undefined, suggest
from psgen.expressions.functions import ARITHMETIC, FUNCTIONS, Function, Functions, numeric
from psgen.expressions.numbers import NUMBER_TYPES, REALS
from psgen.expressions.tree import Call, Constant, Name, Tree, names_in, rewrite
from psgen.expressions.values import Formula, Value

Scope = Mapping[str, Value]
Evaluator = Callable[[Scope], Value]

# Marking works mostly in decimals, so they go straight to their own arithmetic.
_ON_DECIMALS: Functions = {**ARITHMETIC, "+": REALS.add, "-": REALS.subtract, "*": REALS.multiply}


def evaluate(tree: Tree, scope: Scope) -> Value:
    """The tree's value. Raises an `ArithmeticError` where it has none."""
    return evaluator(tree)(scope)


def evaluator(tree: Tree, functions: Functions = FUNCTIONS) -> Evaluator:
    match tree:
        case Constant(value):
            return lambda scope: value
        case Name(name):
            return itemgetter(name)
        case Call("quote", (quoted,)):
            return lambda scope: Formula(_fill(quoted, scope, functions))
        case Call("if", (condition, yes, no)):
            test, then, otherwise = (evaluator(t, functions) for t in (condition, yes, no))
            return lambda scope: then(scope) if _truth(test(scope)) else otherwise(scope)
        case Call(operator, (a, b)) if operator in ARITHMETIC:
            return _arithmetic(operator, evaluator(a, functions), evaluator(b, functions))
    return _call(tree, functions)


def inputs(tree: Tree) -> tuple[str, ...]:
    """The names that evaluation reads. Inside `quote()` these are only the ones in `.()`."""

    def unquoted(node: Tree) -> Tree | None:
        if not (isinstance(node, Call) and node.function == "quote"):
            return None
        holes: list[Tree] = []
        rewrite(node, lambda n: holes.append(n) if _is_hole(n) else None)
        return Call("c", tuple(holes))

    return names_in(rewrite(tree, unquoted))


def _arithmetic(operator: str, left: Evaluator, right: Evaluator) -> Evaluator:
    on_numbers = ARITHMETIC[operator]
    on_decimals, on_vectors = _ON_DECIMALS[operator], numeric(on_numbers)

    def run(scope: Scope) -> Value:
        a, b = left(scope), right(scope)
        if type(a) is Decimal and (type(b) is Decimal or type(b) is int):
            return on_decimals(a, b)
        if type(a) in NUMBER_TYPES and type(b) in NUMBER_TYPES:
            return on_numbers(a, b)
        return on_vectors(a, b)

    return run


def _call(tree: Call, functions: Functions) -> Evaluator:
    if tree.function not in functions:
        named = [name for name in functions if name[0].isalpha()]
        raise Undefined(f"there is no function `{tree.function}`. {suggest(tree.function, named)}")
    function = functions[tree.function]
    arguments = [(label, evaluator(a, functions)) for label, a in _matched(tree, function)]
    plain = [argument for label, argument in arguments if not label]
    keywords = {label: argument for label, argument in arguments if label}

    def run(scope: Scope) -> Value:
        values = [argument(scope) for argument in plain]
        options = {label: argument(scope) for label, argument in keywords.items()}
        try:
            return function(*values, **options)
        except (TypeError, ValueError, AttributeError, LookupError) as error:
            raise Undefined(f"`{tree.function}` cannot take these arguments ({error})") from error

    return run


def _matched(tree: Call, function: Function) -> list[tuple[str, Tree]]:
    """As in R, arguments without a name fill the parameters that the named ones leave."""
    arguments = tree.labelled()
    if not (tree.labels and isfunction(function)):
        return arguments
    parameters = signature(function).parameters.values()
    if any(parameter.kind is parameter.VAR_POSITIONAL for parameter in parameters):
        return arguments
    free = (p.name for p in parameters if p.kind is not p.VAR_KEYWORD and p.name not in tree.labels)
    return [(label or next(free, ""), argument) for label, argument in arguments]


def _truth(value: Value) -> bool:
    if type(value) is not bool:
        raise Undefined("`if` needs a single TRUE or FALSE")
    return value


def _is_hole(node: Tree) -> bool:
    return isinstance(node, Call) and node.function == "." and len(node.arguments) == 1


def _fill(quoted: Tree, scope: Scope, functions: Functions) -> Tree:
    """Put values into the `.()` holes of a quoted tree, as R's `bquote()` does."""

    def filled(node: Tree) -> Tree | None:
        if not (isinstance(node, Call) and _is_hole(node)):
            return None
        value = evaluator(node.arguments[0], functions)(scope)
        if type(value) not in NUMBER_TYPES and not isinstance(value, Formula):
            raise Undefined("`.()` takes a number or a formula")
        return value.tree if isinstance(value, Formula) else Constant(value)

    return rewrite(quoted, filled)

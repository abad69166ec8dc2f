"""The one evaluator. A tree becomes a function of the names in scope, built once and run often."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from inspect import isfunction, signature
from itertools import repeat
from operator import itemgetter

from psgen.errors import Undefined, suggest
from psgen.expressions.budget import spend
from psgen.expressions.functions import ARITHMETIC, FUNCTIONS, Function, Functions
from psgen.expressions.numbers import NUMBER_TYPES, REALS
from psgen.expressions.tree import Call, Constant, Name, Tree, rewrite
from psgen.expressions.values import Formula, Value

type Scope = Mapping[str, Value]
type Evaluator = Callable[[Scope], Value]

# Marking works mostly in decimals, so they go straight to their own arithmetic.
_ON_DECIMALS: Functions = {
    **ARITHMETIC,
    "+": REALS.add,
    "-": REALS.subtract,
    "*": REALS.multiply,
    "/": REALS.divide,
}
_all_decimal = frozenset({int, Decimal}).issuperset
_all_numbers = NUMBER_TYPES.issuperset


def evaluate(tree: Tree, scope: Scope, functions: Functions = FUNCTIONS) -> Value:
    """The tree's value. Raises an `ArithmeticError` where it has none."""
    return _built(tree, functions, fold=False)(scope)


def evaluator(tree: Tree, functions: Functions = FUNCTIONS) -> Evaluator:
    return _built(tree, functions, fold=True)


def _built(tree: Tree, functions: Functions, fold: bool) -> Evaluator:
    """With `fold`, a call that reads no name is worked out only once."""
    if isinstance(tree, Constant):
        value = tree.value
        return lambda scope: value
    if isinstance(tree, Name):
        return itemgetter(tree.name)
    if fold and not _reads_a_name(tree):
        return _once(_built(tree, functions, fold=False))
    match tree.function, tree.arguments:
        case "quote", (quoted,):
            return lambda scope: Formula(_fill(quoted, scope, functions))
        case "if", (_, _, _):
            test, then, otherwise = (_built(t, functions, fold) for t in tree.arguments)
            return lambda scope: then(scope) if _truth(test(scope)) else otherwise(scope)
        case operator, (a, b) if operator in ARITHMETIC:
            return _arithmetic(operator, _built(a, functions, fold), _built(b, functions, fold))
    return _call(tree, functions, fold)


def inputs(tree: Tree) -> tuple[str, ...]:
    """The names that evaluation reads. Inside `quote()` these are only the ones in `.()`."""
    found: dict[str, None] = {}

    def visit(node: Tree, quoted: bool) -> None:
        if isinstance(node, Call):
            for argument in node.arguments:
                visit(argument, node.function == "quote" or (quoted and not _is_hole(node)))
        elif isinstance(node, Name) and not quoted:
            found[node.name] = None

    visit(tree, quoted=False)
    return tuple(found)


def _reads_a_name(tree: Tree) -> bool:
    return type(tree) is Name or (type(tree) is Call and any(map(_reads_a_name, tree.arguments)))


def _once(evaluate: Evaluator) -> Evaluator:
    """Not until it is needed, as it may have no value."""
    found: list[Value] = []

    def run(scope: Scope) -> Value:
        if not found:
            found.append(evaluate(scope))
        return found[0]

    return run


def _arithmetic(operator: str, left: Evaluator, right: Evaluator) -> Evaluator:
    on_numbers = ARITHMETIC[operator]
    on_decimals, on_vectors = _ON_DECIMALS[operator], FUNCTIONS[operator]

    def run(scope: Scope) -> Value:
        a, b = left(scope), right(scope)
        if type(a) is Decimal:
            if (type(b) is Decimal or type(b) is int) and b:
                return on_decimals(a, b)
        elif type(b) is Decimal and b:
            if type(a) is int:
                return on_decimals(a, b)
            if type(a) is tuple and _all_decimal(map(type, a)):
                spend(len(a))
                return tuple(map(on_decimals, a, repeat(b)))
        if type(a) in NUMBER_TYPES:
            if type(b) in NUMBER_TYPES:
                return on_numbers(a, b)
            if type(b) is tuple and _all_numbers(map(type, b)):
                spend(len(b))
                return tuple(map(on_numbers, repeat(a), b))
        return on_vectors(a, b)

    return run


def _call(tree: Call, functions: Functions, fold: bool) -> Evaluator:
    if tree.function not in functions:
        named = [name for name in functions if name[0].isalpha()]
        raise Undefined(f"there is no function `{tree.function}`. {suggest(tree.function, named)}")
    function = functions[tree.function]
    arguments = [(label, _built(a, functions, fold)) for label, a in _matched(tree, function)]
    plain = [argument for label, argument in arguments if not label]
    keywords = [(label, argument) for label, argument in arguments if label]

    def run(scope: Scope) -> Value:
        values, options = [], {}  # in loops, which cost less than comprehensions here
        for argument in plain:
            values.append(argument(scope))
        for label, argument in keywords:
            options[label] = argument(scope)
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
        value = evaluate(node.arguments[0], scope, functions)
        if type(value) not in NUMBER_TYPES and not isinstance(value, Formula):
            raise Undefined("`.()` takes a number or a formula")
        return value.tree if isinstance(value, Formula) else Constant(value)

    return rewrite(quoted, filled)

"""R's model frame: each variable of a formula worked out on the rows that have no missing value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

from psgen.errors import InputError, Undefined, suggest
from psgen.expressions.evaluate import evaluator
from psgen.expressions.functions import FUNCTIONS, numeric
from psgen.expressions.numbers import NUMBER_TYPES, Number, log, rational
from psgen.expressions.tree import Call, Name, Tree, names_in
from psgen.expressions.values import Value, elements
from psgen.regression.columns import Column
from psgen.regression.formula import ModelFormula
from psgen.regression.names import collation_key, deparse, level_name

type Data = Mapping[str, Sequence[Number | str | None]]

_FUNCTIONS = {**FUNCTIONS, "I": lambda x: x, "log2": numeric(lambda x: log(x, 2))}


@dataclass(frozen=True, slots=True)
class Factor:
    levels: tuple[str, ...]  # the baseline first
    codes: Sequence[int]  # each row's place among them


@dataclass(frozen=True, slots=True)
class Frame:
    rows: tuple[int, ...]  # the rows that were used, counted from 1
    dropped: int
    response: Column
    predictors: Mapping[Tree, Column | Factor]


def model_frame(data: Data, formula: ModelFormula) -> Frame:
    names = names_in(Call("list", (formula.response, *formula.variables)))
    for name in names:
        if name not in data:
            raise InputError(f"There is no column `{name}`. {suggest(name, data)}")
    lengths = {len(data[name]) for name in names}
    if len(lengths) != 1:
        raise InputError("The formula must name at least one column, and all of one length.")
    present = {name: [cell is not None for cell in data[name]] for name in names}
    complete = list(map(all, zip(*present.values(), strict=True)))
    if not any(complete):
        empty = [name for name in names if not any(present[name])]
        raise InputError(
            f"There are no values under {', '.join(empty)}. Add data, or change the formula."
            if empty
            else f"No row has a value in all of {', '.join(names)}. Leave one out of the formula."
        )

    def values(tree: Tree) -> list[Value]:
        # As in R, mean(x) takes in the rows that some other column will drop.
        own = list(map(all, zip(*(present[name] for name in names_in(tree)), strict=True)))
        return list(compress(_evaluate(tree, data, own), compress(complete, own)))

    def predictor(tree: Tree) -> Column | Factor:
        if isinstance(tree, Call) and tree.function in ("factor", "as.factor"):
            stated = _stated_levels(tree)
            return _factor(tree, values(tree.arguments[0]), stated)
        cells = values(tree)
        _refuse_stray_text(tree, cells, rows)
        kinds = set(map(type, cells))
        return _factor(tree, cells) if str in kinds or kinds == {bool} else Column.of(cells)

    rows = tuple(compress(range(1, len(complete) + 1), complete))
    response = values(formula.response)
    _require_numbers(formula.response, response, rows)
    used = dict.fromkeys(variable for term in formula.terms for variable in term)
    predictors = {variable: predictor(variable) for variable in used}
    return Frame(rows, len(complete) - len(rows), Column.of(response), predictors)


def _evaluate(tree: Tree, data: Data, keep: Sequence[bool]) -> Sequence[Value]:
    scope = {name: tuple(compress(data[name], keep)) for name in names_in(tree)}
    if isinstance(tree, Name):
        return scope[tree.name]
    rows = list(compress(range(1, len(keep) + 1), keep))
    for name, cells in scope.items():
        _refuse_stray_text(Name(name), cells, rows)
    try:
        run = evaluator(tree, _FUNCTIONS)
    except Undefined as error:
        raise InputError(f"{deparse(tree)} cannot be used: {error}") from error
    try:
        result = elements(run(scope))
    except ArithmeticError as error:
        reason = str(error) if isinstance(error, Undefined) else "it has no value"
        for i, row in enumerate(rows):  # find the row to blame
            try:
                run({name: cells[i] for name, cells in scope.items()})
            except ArithmeticError as again:
                if str(again) == str(error):
                    where = ", ".join(f"{name} is {level_name(scope[name][i])}" for name in scope)
                    reason = f"in data row {row}, where {where}, {reason}"
                    break
        raise InputError(
            f"{deparse(tree)} cannot be worked out: {reason}. Change the data or the formula."
        ) from error
    if not rows or len(result) != len(rows) or not set(map(type, result)) <= {str, *NUMBER_TYPES}:
        raise InputError(f"{deparse(tree)} must give one value for each row.")
    return result


def _refuse_stray_text(tree: Tree, cells: Sequence[Value], rows: Sequence[int]) -> None:
    """A slip such as `1.2o` must not turn a column of numbers into a factor, as it does in R."""
    texts = sum(isinstance(cell, str) for cell in cells)
    if 0 < texts <= len(cells) / 2:
        _require_numbers(tree, cells, rows, f" For categories, write factor({deparse(tree)}).")


def _require_numbers(
    tree: Tree, cells: Sequence[Value], rows: Sequence[int], otherwise: str = ""
) -> None:
    for row, cell in zip(rows, cells, strict=True):
        if isinstance(cell, str):
            raise InputError(
                f"{deparse(tree)} must hold numbers, but data row {row} has {cell[:40]!r}. "
                f"Correct it, or leave it empty if it is missing.{otherwise}"
            )


def _stated_levels(call: Call) -> list[str]:
    match call.labelled():
        case [("", _)]:
            return []
        case [("", _), ("" | "levels", levels)] if not names_in(levels):
            try:
                return list(map(level_name, elements(evaluator(levels)({}))))
            except ArithmeticError, AttributeError:
                pass
    raise InputError('Write factor(x) or, to choose the order, factor(x, levels = c("b", "a")).')


def _factor(tree: Tree, cells: Sequence[Value], stated: Sequence[str] = ()) -> Factor:
    names = {cell: level_name(cell) for cell in dict.fromkeys(cells)}
    if stated:
        if unlisted := [name for name in names.values() if name not in stated]:
            raise InputError(f"{deparse(tree)} leaves out the level {unlisted[0]!r}. Add it.")
        ordered = sorted(names.values(), key=stated.index)
    elif any(isinstance(cell, str) for cell in names):
        ordered = sorted(names.values(), key=collation_key)
    else:
        ordered = [names[cell] for cell in sorted(names, key=rational)]
    codes = {level: code for code, level in enumerate(dict.fromkeys(ordered))}
    if len(codes) < 2:
        raise InputError(
            f"{deparse(tree)} is {ordered[0]!r} in every row used. Remove it from the formula."
        )
    return Factor(tuple(codes), [codes[names[cell]] for cell in cells])

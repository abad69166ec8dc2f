"""Small matrices, in exact arithmetic."""

from collections.abc import Iterable, Sequence
from functools import reduce

from psgen.errors import Undefined
from psgen.expressions.budget import spend
from psgen.expressions.numbers import add, divide, multiply, negate, subtract
from psgen.expressions.values import Matrix, Value, elements, vector

MAX_SIDE = 50
MAX_SQUARE = 5  # determinants are expanded by cofactors, as by hand

type Rows = Sequence[Sequence[Value]]


def from_rows(rows: Iterable[Iterable[Value]]) -> Matrix:
    result = tuple(map(tuple, rows))
    if len(set(map(len, result))) != 1 or not result[0]:
        raise Undefined("the matrix's rows or columns differ in length")
    _check_sides(len(result), len(result[0]))
    return Matrix(result)


def _check_sides(*sides: int) -> None:
    if max(sides) > MAX_SIDE:
        raise Undefined(f"a matrix may have up to {MAX_SIDE} rows and columns")


def matrix(data: Value, nrow: int = 0, ncol: int = 0, byrow: bool = False) -> Matrix:
    entries = elements(data)
    nrow = nrow or len(entries) // (ncol or 1)
    ncol = ncol or len(entries) // nrow
    if nrow * ncol != len(entries):
        raise Undefined(f"{len(entries)} entries do not fill a {nrow} × {ncol} matrix")
    _check_sides(nrow, ncol)
    if byrow:
        return from_rows(entries[i * ncol : (i + 1) * ncol] for i in range(nrow))
    return from_rows(entries[i::nrow] for i in range(nrow))


def rbind(*rows: Value) -> Matrix:
    width = max(len(elements(row)) for row in rows)
    _check_sides(len(rows), width)
    return from_rows(row if type(row) is tuple else (row,) * width for row in rows)


def cbind(*columns: Value) -> Matrix:
    return transpose(rbind(*columns))


def transpose(a: Value) -> Matrix:
    return from_rows(a.columns if isinstance(a, Matrix) else [elements(a)])


def dot(a: Iterable[Value], b: Iterable[Value]) -> Value:
    terms = [multiply(p, q) for p, q in zip(a, b, strict=True)]
    spend(3 * len(terms))
    return reduce(add, terms, 0)


def product(a: Value, b: Value) -> Value:
    """`%*%`. A vector on the right is a column, and so is the result."""
    rows = a.rows if isinstance(a, Matrix) else [elements(a)]
    if isinstance(b, Matrix):
        return from_rows([dot(row, column) for column in b.columns] for row in rows)
    return vector(tuple(dot(row, elements(b)) for row in rows))


def minor(rows: Rows, i: int, j: int) -> Rows:
    return [(*row[:j], *row[j + 1 :]) for k, row in enumerate(rows) if k != i]


def cofactor(rows: Rows, i: int, j: int) -> Value:
    value = determinant(minor(rows, i, j))
    return negate(value) if (i + j) % 2 else value


def determinant(rows: Rows) -> Value:
    if len(rows) != len(rows[0]) or len(rows) > MAX_SQUARE:
        raise Undefined(f"it needs a square matrix of up to {MAX_SQUARE} rows")
    if len(rows) == 1:
        return rows[0][0]
    if len(rows) == 2:
        (a, b), (c, d) = rows
        return subtract(multiply(a, d), multiply(b, c))
    return dot(rows[0], (cofactor(rows, 0, j) for j in range(len(rows))))


def adjugate(rows: Rows) -> Matrix:
    sides = range(len(rows))
    return from_rows([cofactor(rows, j, i) for j in sides] for i in sides)


def solve(a: Matrix, b: Value = None) -> Value:
    """The x with ax = b or, with no b, the inverse of a."""
    if not (scale := determinant(a.rows)):
        raise Undefined("the matrix is singular")
    scaled = adjugate(a.rows) if b is None else product(adjugate(a.rows), b)
    if isinstance(scaled, Matrix):
        return from_rows([divide(entry, scale) for entry in row] for row in scaled.rows)
    return tuple(divide(entry, scale) for entry in scaled)

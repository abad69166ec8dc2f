"""A tree as TeX, with only the brackets that it needs."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from psgen.expressions.numbers import Number
from psgen.expressions.tree import Call, Constant, Name, Tree, call

GREEK = "alpha|beta|gamma|delta|epsilon|theta|lambda|mu|pi|rho|sigma|tau|phi|Delta|Sigma"
PLUS_MINUS = call("c", call("neg", Constant(1)), Constant(1))  # a + c(-1, 1) * b is a ± b

_RELATIONS = {"<": "<", ">": ">", "<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_LETTERS = {"t": "t", "f": "F", "chisq": r"\chi^2", "norm": "z"}  # of qt, pt, qf, pf, …
_TALL = re.compile(r"\\(frac|sum|prod|begin|sqrt|left)")
_NUMERIC = re.compile(r"\d|\\frac|(\\left)?\(-")
_WORDED = re.compile(r"\\(text|mathrm|operatorname)")

# How tightly a piece holds together. A series is Σx, which takes in whatever follows it,
# and a fraction counts as a power.
SUM, SERIES, PRODUCT, POWER, ATOM = range(5)


@dataclass(slots=True)
class Piece:
    tex: str
    binding: int = ATOM

    def at_least(self, binding: int) -> str:
        loose = self.binding < binding or self.tex.startswith("-")
        return bracketed(self.tex) if loose else self.tex


def bracketed(tex: str, left: str = "(", right: str = ")") -> str:
    tall = _TALL.search(tex)
    return rf"\left{left}{tex}\right{right}" if tall else f"{left}{tex}{right}"


def matrix_tex(rows: Iterable[Iterable[str]], environment: str = "pmatrix") -> str:
    cells = r" \\ ".join(" & ".join(row) for row in rows)
    return rf"\begin{{{environment}}} {cells} \end{{{environment}}}"


@lru_cache(maxsize=1024)
def default_symbol(name: str) -> str:
    """Guess from the name: `Sxx` is S_{xx}, `beta0` is β₀, `xbar` is x̄."""
    letter = rf"({GREEK}|[A-Za-z])"
    if match := re.fullmatch(rf"{letter}(bar|hat)?(?:_?(\d+|(?<=S)[xyz\d]+)|_([a-z]))?", name):
        symbol = match[1] if len(match[1]) == 1 else f"\\{match[1]}"
        symbol = f"\\{match[2]} {symbol}" if match[2] else symbol
        return f"{symbol}_{{{sub}}}" if (sub := match[3] or match[4]) else symbol
    return rf"\text{{{re.sub(r'[^A-Za-z0-9]+', ' ', name)}}}"


@dataclass(slots=True)
class Typesetter:
    symbol: Callable[[str], str]
    number: Callable[[Number], str]

    def __call__(self, tree: Tree) -> str:
        return self.piece(tree).tex

    def piece(self, tree: Tree) -> Piece:
        if isinstance(tree, Constant):
            if isinstance(tree.value, str):
                return Piece(rf"\text{{{tree.value}}}")
            tex = self.number(tree.value)
            return Piece(tex, POWER if "frac" in tex else ATOM)
        if isinstance(tree, Name):
            tex = self.symbol(tree.name)
            if tex.startswith(r"\sum"):
                return Piece(tex, SERIES)
            return Piece(tex, POWER if "^" in tex or "'" in tex else ATOM)
        piece = self.piece
        match tree.function, tree.arguments:
            case "*" | "%*%", (a, b):
                return self._product(piece(a), piece(b))
            case "/", (a, b):
                top, bottom = piece(a).tex, piece(b)
                if "frac" in top + bottom.tex and type(a) is type(b) is Constant:
                    return Piece(rf"{top} \div {bottom.at_least(POWER)}", SUM)
                return Piece(rf"\frac{{{top}}}{{{bottom.tex}}}", POWER)
            case "-", (a, b):
                return Piece(f"{piece(a).tex} - {piece(b).at_least(SERIES)}", SUM)
            case "+", (a, b) if (half := half_width(b)) is not None:
                return Piece(rf"{piece(a).tex} \pm {piece(half).at_least(SERIES)}", SUM)
            case "+", (a, b):
                right = piece(b).tex
                added = f"- {right[1:]}" if right.startswith("-") else f"+ {right}"
                return Piece(f"{piece(a).tex} {added}", SUM)
            case "^", (a, b):
                return Piece(f"{piece(a).at_least(ATOM)}^{{{piece(b).tex}}}", POWER)
            case "neg", (a,):
                inner = piece(a)
                return Piece(f"-{inner.at_least(SERIES)}", _ending_in(inner))
            case relation, (a, b) if relation in _RELATIONS:
                return Piece(f"{piece(a).tex} {_RELATIONS[relation]} {piece(b).tex}", SUM)
        return self._function(tree)

    def _product(self, left: Piece, right: Piece) -> Piece:
        second = right.at_least(SERIES)
        numeric = _NUMERIC.match(second)
        if left.tex in ("1", "-1") and not re.match(r"\d|\\frac|\\left|\(", second):
            return Piece(left.tex[:-1] + second, _ending_in(right))
        loose = left.binding < min(right.binding, PRODUCT) or left.binding == SUM
        signed = left.tex.startswith("-") and (numeric or second.startswith(r"\begin{vmatrix}"))
        first = bracketed(left.tex) if loose or signed else left.tex
        times = r" \times " if numeric else r"\," if _WORDED.search(first + second) else " "
        return Piece(first + times + second, _ending_in(right))

    def _function(self, tree: Call) -> Piece:
        match tree.function, tree.arguments:
            case "sqrt", (a,):
                return Piece(rf"\sqrt{{{self(a)}}}", POWER)
            case "abs", (a,):
                return Piece(bracketed(self(a), "|", "|"))
            case "sum" | "prod" as name, (a,):
                return Piece(rf"\{name} {self.piece(a).at_least(SERIES)}", SERIES)
            case "E", (a,):
                return Piece(rf"\operatorname{{E}}{bracketed(self(a), '[', ']')}")
            case "mean", (a,):
                return Piece(rf"\operatorname{{mean}}{bracketed(self(a))}")
            case "t", (a,):
                return Piece(f"{self.piece(a).at_least(ATOM)}'", POWER)
            case "deriv", (Call("deriv", (Name() as a, first)), by) if first == by:
                return Piece(rf"\frac{{\partial^2 {self(a)}}}{{\partial {self(by)}^2}}", POWER)
            case "deriv", (a, by):
                partial = rf"\frac{{\partial}}{{\partial {self(by)}}}"
                if isinstance(a, Name):
                    return Piece(partial.replace("}", f" {self(a)}}}", 1), POWER)
                inner = self.piece(a)
                operand = SERIES if inner.tex.startswith(r"\sum") else POWER
                return Piece(partial + inner.at_least(operand), SERIES)
            case "[", (a, *subscripts):
                position = "".join(map(self, subscripts))
                return Piece(f"{self.piece(a).at_least(ATOM)}_{{{position}}}")
            case "det", (Call("rbind", rows),):
                return Piece(matrix_tex(self._cells(rows), "vmatrix"))
            case "rbind", rows:
                return Piece(matrix_tex(self._cells(rows)))
            case "solve", (a, *rest):
                inverse = f"{self.piece(a).at_least(ATOM)}^{{-1}}"
                return Piece(inverse + "".join(map(self, rest)), PRODUCT)
            case name, _ if name[0] in "pq" and name[1:] in _LETTERS:
                return Piece(self._distribution(tree))
        listed = bracketed(r",\; ".join(map(self, tree.arguments)))
        name = tree.function.replace("_", r"\_")
        return Piece(listed if name == "c" else rf"\operatorname{{{name}}}{listed}")

    def _cells(self, rows: Sequence[Tree]) -> list[list[str]]:
        return [list(map(self, row.arguments if isinstance(row, Call) else [row])) for row in rows]

    def _distribution(self, tree: Call) -> str:
        """t_{0.975, 8} for a quantile, and P(T_8 > 2.1) for a probability."""
        upper = dict(tree.labelled()).get("lower.tail") == Constant(False)
        at, *shape = (self(a) for label, a in tree.labelled() if label != "lower.tail")
        letter = _LETTERS[tree.function[1:]]
        if tree.function[0] == "q":
            subscripts = r",\,".join([f"1 - {at}" if upper else at, *shape])
            return f"{letter}_{{{subscripts}}}"
        variable = letter.upper() if len(letter) == 1 else letter
        variable += "_{" + r",\,".join(shape) + "}" if shape else ""
        return "P" + bracketed(f"{variable} {'>' if upper else _RELATIONS['<=']} {at}")


def _ending_in(factor: Piece) -> int:
    """Of a product with this last factor: −Σx and 2Σx take in what follows, just as Σx does."""
    return SERIES if factor.binding == SERIES else PRODUCT


def half_width(term: Tree) -> Tree | None:
    """The b of `c(-1, 1) * b`."""
    if not isinstance(term, Call) or term.function not in ("*", "/"):
        return None
    left, right = term.arguments
    if left == PLUS_MINUS and term.function == "*":
        return right
    return None if (inner := half_width(left)) is None else call(term.function, inner, right)


def matrix_tree(rows: Iterable[Iterable[Tree]]) -> Tree:
    return Call("rbind", tuple(Call("c", tuple(row)) for row in rows))

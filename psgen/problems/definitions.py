"""Reads the R in a problem file, and in the files that it sources, into a graph."""

import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from psgen.errors import InputError, Undefined, suggest
from psgen.expressions.author import BadSyntax, Statement, parse_expression, statements
from psgen.expressions.budget import spend
from psgen.expressions.evaluate import Scope, evaluator, inputs
from psgen.expressions.functions import ARITHMETIC, QUANTILES
from psgen.expressions.numbers import PI
from psgen.expressions.tree import Call, Constant, Name, Tree, call, rewrite, walk
from psgen.expressions.values import Value, same_kind
from psgen.problems.arguments import bare_names, is_literal, quoted_text, replacements
from psgen.problems.graph import DRAW, Condition, Definition, Graph, Mistake, Route
from psgen.problems.library import LIBRARY, RANDOM
from psgen.problems.metering import SHOWING, metered
from psgen.problems.models import spelled_out
from psgen.problems.template import Hole, Template, scan

MAX_DEFINITIONS = 1000
MAX_FILES = 20
MAX_PROBLEM = 200_000  # characters in a problem file or a file of definitions
MAX_DATA = 2_000_000  # characters in a data file
_PARSING = 15  # steps of the budget, for a character of R
CHOICE = ".choice"  # ends the name of the number that `one_of()` draws

_BUILT_IN: dict[str, Tree] = {
    "pi": Constant(PI),
    "difficulty": call("difficulty"),
    "shuffle": call("sample", Constant(10**9), Constant(1)),
}


class File(NamedTuple):
    name: str  # its path in a bank
    label: str  # its path in messages
    text: str


type Reader = Callable[[str], File | None]


@contextmanager
def at(label: str, line: int) -> Iterator[None]:
    """Report what goes wrong inside as an author's error at this line."""
    try:
        yield
    except (BadSyntax, Undefined) as error:
        message = f"{label}:{line + getattr(error, 'line', 0)}: {error}".rstrip()
        raise InputError(message if message.endswith((".", "?", "…")) else f"{message}.") from None


class GraphBuilder:
    def __init__(self, read: Reader, translate: Callable[[str], str]) -> None:
        self.graph = Graph()
        self.files: dict[str, str] = {}
        self.texts: list[Template] = []
        self.symbols_at: dict[str, tuple[File, str]] = {}
        self.mentioned: list[tuple[str, str]] = []  # names that must be defined, and where
        self._read = read
        self._translate = translate
        self._built_in: set[str] = set()
        self._file = File("", "", "")  # whose code is being read
        for name, tree in _BUILT_IN.items():
            self.define(name, tree, "psgen")
            self._built_in.add(name)

    def keep(self, file: File, limit: int = MAX_PROBLEM) -> None:
        """Count a file among those that the problem is read from."""
        if len(file.text) > limit:
            raise InputError(f"{file.label}: this is over the limit of {limit:,} characters.")
        self.files[file.name] = file.text

    def add_code(self, code: str, file: File, first_line: int) -> None:
        spend(_PARSING * len(code))
        for statement in statements(code):
            line, self._file = first_line + statement.line, file
            with at(file.label, line):
                self._add(parse_expression(statement.text), statement, file, f"{file.label}:{line}")

    def define(self, name: str, tree: Tree, place: str, comment: str = "") -> None:
        definitions = self.graph.definitions
        if name in definitions and name not in self._built_in:
            where = definitions[name].place
            raise BadSyntax(f"`{name}` is already defined at {where}; choose another name")
        if len(definitions) >= MAX_DEFINITIONS + len(_BUILT_IN):
            raise BadSyntax(f"a problem may have up to {MAX_DEFINITIONS:,} definitions")
        self._built_in.discard(name)
        if isinstance(tree, Call) and tree.function == "one_of" and tree.arguments:
            pick = call("sample", Constant(len(tree.arguments)), Constant(1))
            self.define(name + CHOICE, pick, place)
            tree = call("nth", Name(name + CHOICE), *tree.arguments)
        if isinstance(tree, Call) and tree.function in QUANTILES:
            self.graph.written_down.add(name)
        several = isinstance(tree, Call) and tree.function == "either"
        ways = tree.labelled() if isinstance(tree, Call) and several else [("", tree)]
        definitions[name] = self._definition(name, ways, place, comment)

    def _extend(self, name: str, ways: list[tuple[str, Tree]], place: str, comment: str) -> None:
        """`also(D, a * d - b^2)`: more routes to a value that a shared file defines."""
        definitions = self.graph.definitions
        if name not in definitions:
            raise BadSyntax(f"`also()` must come after `{name}` is defined")
        old, new = definitions[name], self._definition(name, ways, place, comment)
        routes = old.routes + new.routes
        definitions[name] = replace(old, routes=routes, rough=old.rough or new.rough)

    def _definition(
        self, name: str, ways: list[tuple[str, Tree]], place: str, comment: str
    ) -> Definition:
        rough = ("roughly", Constant(True)) in ways
        if not (ways := [way for way in ways if way[0] != "roughly"]):
            raise BadSyntax("`either()` needs at least one route")
        usual, *others = re.split(r"^@(\w+) +", comment, flags=re.M)
        sentences = dict(zip(others[::2], others[1::2], strict=True))
        routes = (
            self.route(way, method, self.template(sentences.get(method, usual), place))
            for method, way in ways
        )
        return Definition(name, tuple(routes), place, rough)

    def route(self, tree: Tree, method: str = "", sentence: Template | None = None) -> Route:
        tree = rewrite(tree, self._prepared)
        run = metered(evaluator(tree, LIBRARY), tree)
        return Route(method, tree, run, inputs(tree), sentence or Template())

    def template(self, text: str, place: str, in_maths: bool = False) -> Template:
        spend(100 + len(text))
        pieces: list[str | Hole] = []
        for before, code, formula in scan(text):
            pieces.append(self._translate(before))
            if code:
                spend(100 + _PARSING * len(code))
                route = self._fixed(self.route(parse_expression(code)))
                maths = (place, formula) if formula or in_maths else None
                pieces.append(
                    Hole(route.tree, metered(route.run, route.tree, SHOWING), maths, place)
                )
        self.texts.append(template := Template(tuple(pieces), place))
        return template

    def open(self, name: str, beside: File, endings: tuple[str, ...]) -> File:
        """A file of the bank: in the same folder as the one that names it, or at the top.

        A bare problem file's bank is whatever folder it was saved in, so hidden files and those of
        other kinds stay out of its reach.
        """
        ending = posixpath.splitext(name)[1].lower()
        if ending not in map(str.lower, endings) or re.search(r"(?:^|[/\\])\.[^./\\]", name):
            raise BadSyntax(f"name a file that ends in `{endings[0]}` and is not hidden")
        for path in dict.fromkeys([posixpath.join(posixpath.dirname(beside.name), name), name]):
            if (file := self._read(posixpath.normpath(path))) is not None:
                spend(1000 + len(file.text) // 10)
                if len(self.files) >= MAX_FILES and file.name not in self.files:
                    raise BadSyntax(f"a problem may use up to {MAX_FILES} files")
                return file
        raise BadSyntax(f"there is no `{name}` beside this file or at the top of a bank")

    def _prepared(self, node: Tree) -> Tree | None:
        match node:
            case Name():
                return node
            case Constant(value):
                return Constant(self._translate(value)) if isinstance(value, str) else node
            case Call(function) if function in ARITHMETIC:
                return None
            case Call("quote"):
                return node
            case Call("derive", lines, reasons):
                return call("quote", Call("derive", lines, tuple(map(self._translate, reasons))))
            case Call("table" | "columns" as function, rows, headings):
                prepared = (rewrite(row, self._prepared) for row in rows)
                return Call(function, tuple(prepared), tuple(map(self._translate, headings)))
            case Call("$" | "[" as function, (subject, *places)):  # a column's name is no notation
                kept = (p if is_literal(p) else rewrite(p, self._prepared) for p in places)
                return call(function, rewrite(subject, self._prepared), *kept)
            case Call("read.csv", (Constant(str(name)),)):
                self.keep(file := self.open(name, self._file, (".csv", ".tsv")), MAX_DATA)
                return call("read.csv", Constant(file.label), Constant(file.text))
            case Call("read.csv"):
                raise BadSyntax('give `read.csv` just a file\'s name, as in `read.csv("cats.csv")`')
            case Call("lm"):
                formula, data, name = spelled_out(node)
                return call("lm", Constant(formula), rewrite(data, self._prepared), Constant(name))
            case Call("either" | "one_of" as function):
                raise BadSyntax(f"`{function}()` must be the whole of a definition")
            case Call(function, arguments, labels) if function in RANDOM:
                prepared = (rewrite(argument, self._prepared) for argument in arguments)
                return Call(function, (Name(DRAW), *prepared), ("", *labels) if labels else ())
        return None

    def _fixed(self, route: Route) -> Route:
        if DRAW in route.inputs:
            raise BadSyntax("give the random value a name in the R block, and use that name here")
        return route

    def _instead_of(self, name: str, tree: Tree) -> Route:
        """A mistake's route. Later steps count on a value of the same kind as the right one."""
        route = self._fixed(self.route(tree))

        def run(scope: Scope) -> Value:
            if not same_kind(value := route.run(scope), scope[name]):
                raise Undefined(f"it is not the same kind of value as `{name}`")
            return value

        return replace(route, run=run)

    def _add(self, tree: Tree, statement: Statement, file: File, place: str) -> None:
        graph = self.graph
        match tree:
            case Call("<-", (Name(name), value)):
                self.define(name, value, place, statement.comment)
            case Call("source", (Constant(str(name)),)):
                if (sourced := self.open(name, file, (".R",))).name not in self.files:
                    self.keep(sourced)
                    self.add_code(sourced.text, sourced, 1)
            case Call("also", (Name(name), _, *_)):
                self._extend(name, tree.labelled()[1:], place, statement.comment)
            case Call("set.seed" | "library" | "require" as function):
                raise BadSyntax(
                    f"leave out `{function}()`: psgen seeds each draw, and loads no package"
                )
            case Call("given", names):
                graph.given |= dict.fromkeys(bare_names(names), place)
            case Call("written_down", names):
                graph.written_down.update(bare_names(names))
                self.mentioned += [(name, place) for name in bare_names(names)]
            case Call("variables", (Name(part), *names)):
                graph.variables[part] = tuple(bare_names(tuple(names)))
            case Call("symbols") if all(label for label, _ in tree.labelled()):
                for name, symbol in tree.labelled():
                    graph.symbols[name] = self.template(quoted_text(symbol), place, in_maths=True)
                    self.symbols_at[name] = file, place
            case Call("keep_if" | "stopifnot" as function):
                conditions = graph.wishes if function == "keep_if" else graph.laws
                failure = f"`{' '.join(statement.text.split())}` fails"
                for message, test in tree.labelled():
                    wording = self._translate(message) or failure
                    conditions.append(Condition(self._fixed(self.route(test)), wording, place))
            case Call("mistake", (*_, message)):
                wrong = {n: self._instead_of(n, t) for n, t in replacements(tree).items()}
                graph.mistakes.append(
                    Mistake(wrong, self.template(quoted_text(message), place), place)
                )
            case _:
                word = next((n.function for n in walk(tree) if isinstance(n, Call)), "")
                hint = _USAGE.get(word) or suggest(word, _USAGE)
                raise BadSyntax(f"write `name <- value`, or a statement. {hint}")


_USAGE = {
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

"""Reads a problem file: a title, a block of R, the question, and a heading for each part."""

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby
from typing import Any

from psgen.errors import InputError, suggest
from psgen.expressions.author import BadSyntax, parse_expression
from psgen.expressions.budget import budgeted, spend
from psgen.expressions.evaluate import inputs
from psgen.expressions.tree import Call, Constant, Tree, names_in
from psgen.problems.definitions import File, GraphBuilder, Reader, at
from psgen.problems.notation import translator
from psgen.problems.problem import Option, Part, Problem
from psgen.problems.template import Template

MAX_PARTS = 26
MAX_OPTIONS = 12
MAX_PLACES = 10

_CODE = re.compile(r"^```[ \t]*(?:[rR]|\{[rR][^}\n]*\})[ \t]*\n(.*?)(^```[ \t]*$|\Z)", re.M | re.S)
_TITLE = re.compile(r"^# +(.+)$", re.M)
_HEADING = re.compile(r"([A-Za-z]\w*): *(.*?)(?:\[([^][A-Za-z]*[A-Za-z][^][]*)\])?")
_ITEM = re.compile(r"[-*] +\[( |[xX]|`r [^`]+`|\d+(?:\.\d+)?)\] +(.*)")
_BULLET = re.compile(r"\s*(?:[-*]|\(?\w[.)]) ")
# Slips that would otherwise pass in silence, each with its fix.
_SLIPS = {
    r"^(?:#{3,} *|##)[A-Za-z]\w*:(?>.*?\[)(?>.*?mark).*\]|^##[A-Za-z]\w*:": (
        "a part's heading begins with two `#` and a space, as in `## b1: Find the slope.`"
    ),
    r"^## .*(?:\(\d+ (?:mark|point)s?\)\.?|\s\[[\d.]+\])\s*$|\[[\d.]+ (?:mark|point)[^][]*\]\s*\S"
    r"|^(?!## ).*\[[\d.]+ (?:mark|point)[^][]*\]": (
        "marks stand last on the heading's own line, as in `## b1: Find the slope. [2 marks]`"
    ),
    r"^\s*[-*] *\[\]|^\s+[-*] *\[[ xX]\]|^[-*]\[[ xX]\]": (
        "an option starts its line with `- [ ] ` or `- [x] `"
    ),
    r"(?<!\\)\\\(": r"put maths between `$` signs, in place of `\(` and `\)`",
    r"^[^$]*(?<!\\)\$\d[^$]*\s\$\d": r"write `\$` for a dollar sign; a bare `$` begins maths",
}
_TAGS: dict[str, dict[str, Any]] = {
    "p-value": {"tails": 2},
    "one-sided p-value": {"tails": 1},
    "select all": {"select_all": True},
    "written": {"written": True},
}

type Lines = list[tuple[int, str]]


@budgeted
def parse_problem(id: str, read: Reader, notation: Mapping[str, str] | None = None) -> Problem:
    """The problem in the file `id.md`. `read` gives that file and any that it names."""
    if (file := read(f"{id}.md")) is None:
        raise InputError(f"There is no problem `{id}`.")
    translate = translator(notation or {})
    builder = GraphBuilder(read, translate)
    builder.keep(file)
    prose = _take_code(file, builder)
    _refuse_slips(prose, file, has_code=bool(_CODE.search(file.text)))
    if (title := _TITLE.search(prose)) is None:
        raise InputError(f"{file.label}:1: begin with a title, such as `# Fit a line`.")
    prose = prose[: title.start()] + prose[title.end() :]

    sections: list[Lines] = [[]]
    for number, line in enumerate(prose.split("\n"), 1):
        sections += [[]] if line.startswith("## ") else []
        sections[-1].append((number, line))
    body, remarks, parts = _text(sections[0], file, builder), Template(), dict[str, Part]()
    for section in sections[1:]:
        if section[0][1][3:].strip().lower() == "solution":
            remarks = _text(section[1:], file, builder)
        elif (part := _part(section, file, builder)).name in parts:
            raise InputError(f"{part.place}: two parts are named `{part.name}`; rename one.")
        else:
            parts[part.name] = part
    if not 0 < len(parts) <= MAX_PARTS:
        raise InputError(
            f"{file.label}:{sections[-1][-1][0]}: a problem needs 1 to {MAX_PARTS} parts, "
            "each a heading such as `## b1: Find the slope. [2 marks]`."
        )
    name = translate(title[1].strip())
    problem = Problem(id, name, body, tuple(parts.values()), remarks, builder.graph, builder.files)
    _check_names(problem, builder)
    _check_symbols(problem, builder, file)
    return problem


def title_of(text: str) -> str:
    """A problem's title, without reading its definitions."""
    return title[1].strip() if (title := _TITLE.search(_CODE.sub("", text))) else ""


def _take_code(file: File, builder: GraphBuilder) -> str:
    """Hand the R blocks to the builder, and leave blank lines in their place."""

    def take(block: re.Match[str]) -> str:
        spend(1000)
        line = block.string.count("\n", 0, block.start()) + 1
        if not block[2]:
            raise InputError(f"{file.label}:{line}: this R block is never closed; end it with ```.")
        builder.add_code(block[1], file, line + 1)
        return "\n" * block[0].count("\n")

    return _CODE.sub(take, "\n".join(file.text.splitlines()))


def _refuse_slips(prose: str, file: File, has_code: bool) -> None:
    for number, line in enumerate(prose.split("\n"), 1):
        fixes = [fix for slip, fix in _SLIPS.items() if re.search(slip, line)]
        if not has_code and re.match(r"[\w.]+ *<-", line):
            fixes.append("definitions stand in a block that opens with ```r")
        if fixes:
            raise InputError(f"{file.label}:{number}: {fixes[0]}.")


def _text(lines: Lines, file: File, builder: GraphBuilder) -> Template:
    """Paragraph by paragraph, so that an error names its own line."""
    paragraphs = []
    for has_text, group in groupby(lines, lambda line: bool(line[1].strip())):
        numbers, texts = zip(*group, strict=True)
        if has_text:
            with at(file.label, numbers[0]):
                paragraphs.append(builder.template("\n".join(texts), f"{file.label}:{numbers[0]}"))
    return Template.joined(paragraphs)


def _part(lines: Lines, file: File, builder: GraphBuilder) -> Part:
    (line, heading), *rest = lines
    place = f"{file.label}:{line}"
    prompt: Lines = []
    items: list[tuple[str, Lines, Lines]] = []  # the box's content, the text, the note
    with at(file.label, line):
        if (match := _HEADING.fullmatch(heading[3:].strip())) is None:
            raise BadSyntax("a part's heading reads `## name: What to find. [2 marks]`")
        name, settings = match[1], _settings(match[3] or "")
        prompt.append((line, match[2]))
        for number, text in rest:
            if item := _ITEM.fullmatch(text.rstrip()):
                items.append((item[1], [(number, item[2])], []))
            elif items and text.lstrip().startswith(">"):
                items[-1][2].append((number, text.lstrip()[1:]))
            else:
                (items[-1][1] if items else prompt).append((number, text))

        if settings.get("written"):
            rubric = [(Fraction(box), text) for box, text, _ in items if box[0].isdigit()]
            if len(rubric) < len(items) or sum(marks for marks, _ in rubric) != settings["marks"]:
                raise BadSyntax(
                    "list a rubric, as `- [1] What earns it`, that adds up to the marks"
                )
            settings["rubric"] = tuple(
                (marks, _text(text, file, builder)) for marks, text in rubric
            )
        elif items or settings.get("select_all"):
            if not 2 <= len(items) <= MAX_OPTIONS:
                raise BadSyntax(f"list 2 to {MAX_OPTIONS} options, as `- [x] Right`, `- [ ] Wrong`")
            builder.define(name, Call("c", tuple(_is_right(box) for box, _, _ in items)), place)
            settings["options"] = tuple(
                Option(_text(text, file, builder), _text(note, file, builder))
                for _, text, note in items
            )
        elif name not in builder.graph.definitions and any(_BULLET.match(t) for _, t in rest):
            raise BadSyntax("give each option a box, as in `- [x] Right` and `- [ ] Wrong`")
    return Part(name, _text(prompt, file, builder), place=place, **settings)


def _settings(tags: str) -> dict[str, Any]:
    settings: dict[str, Any] = {"marks": Fraction(1)}
    for tag in filter(None, (" ".join(tag.lower().split()) for tag in tags.split(","))):
        if marks := re.fullmatch(r"(\d{1,3}(?:\.\d{1,2})?) (?:mark|point)s?", tag):
            settings["marks"] = Fraction(marks[1])
        elif places := re.fullmatch(r"(\d\d?) places?", tag):
            if int(places[1]) > MAX_PLACES:
                raise BadSyntax(f"a part may ask for up to {MAX_PLACES} places")
            settings["places"] = int(places[1])
        elif tag in _TAGS:
            settings |= _TAGS[tag]
        else:
            known = ["2 marks", "2 places", *_TAGS]
            raise BadSyntax(f"`[{tag}]` is not a setting of a part. {suggest(tag, known)}")
    if not settings["marks"]:
        raise BadSyntax("a part must be worth more than 0 marks")
    return settings


def _is_right(box: str) -> Tree:
    if box[0].isdigit():
        raise BadSyntax("a rubric belongs to written work; end the heading `[3 marks, written]`")
    return parse_expression(box[3:-1]) if box[0] == "`" else Constant(box != " ")


def _check_names(problem: Problem, builder: GraphBuilder) -> None:
    """Refuse now any unknown name or circle that a variant could meet."""
    graph = problem.graph
    uses: list[tuple[tuple[str, ...], str]] = [
        ((name,), place) for name, place in (*graph.given.items(), *builder.mentioned)
    ]
    uses += [((part.name,), part.place) for part in problem.parts if not part.written]
    uses += [(each.test.inputs, each.place) for each in (*graph.wishes, *graph.laws)]
    uses += [(inputs(hole.tree), hole.place) for text in builder.texts for hole in text.holes]
    for mistake in graph.mistakes:
        uses += [((n, *route.inputs), mistake.place) for n, route in mistake.replacements.items()]
    uses += [((name,), each.place) for name, each in graph.definitions.items()]
    graph.ordered(uses, frozenset())
    for part in problem.parts:
        if part.name in graph.given:
            raise InputError(f"{part.place}: `{part.name}` is both given and asked.")


def _check_symbols(problem: Problem, builder: GraphBuilder, own: File) -> None:
    """A shared file may set symbols that only some problems use; the problem's own may not."""
    graph = problem.graph
    if all(file.name != own.name for file, _ in builder.symbols_at.values()):
        return
    trees = [route.tree for each in graph.definitions.values() for route in each.routes]
    trees += [hole.tree for text in builder.texts for hole in text.holes]
    trees += [route.tree for each in graph.mistakes for route in each.replacements.values()]
    known = {*graph.definitions, *(name for tree in trees for name in names_in(tree))}
    known.update(*graph.variables.values(), (part.name for part in problem.parts))
    for name, (file, place) in builder.symbols_at.items():
        if file.name == own.name and name not in known:
            hint = suggest(name, sorted(known))
            raise InputError(f"{place}: `{name}` has a symbol but is used nowhere. {hint}")

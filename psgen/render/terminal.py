"""Questions, solutions and Markdown as plain text, with no control character in it.

This is on the path of the quickest commands, so it imports no Markdown parser or templates.
"""

import re
from collections.abc import Iterator
from textwrap import dedent, indent

from psgen.problems.content import Content, Dataset, Figure, Question, Solution
from psgen.render import wrapping
from psgen.render.plain import instructions, marks_text, part_label, printable
from psgen.render.text_layout import beside, fill, grid
from psgen.render.text_layout import width as width_of
from psgen.render.text_maths import tex_to_text

__all__ = ["content_text", "line_text", "question_text", "solution_text", "tex_to_text", "to_text"]

_BLOCK = re.compile(
    r"^(?P<fence>```+|~~~+)[^\n]*\n(?P<code>.*?)^(?P=fence)[ \t]*$"
    r"|(?<!\\)\$\$(?P<maths>.+?)\$\$"
    r"|(?P<table>^[^\n]*\|[^\n]*\n(?=[^\n]*\|)[ |:]*-[-| :]*$(?:\n[^\n]*\|[^\n]*)*)",
    re.MULTILINE | re.DOTALL,
)
_ITEM = r" *(?:[-*+]|[0-9]+[.)]) +"
_LITERAL = re.compile(r"\\([!-/:-@\[-`{-~])|`([^`]+)`|\$((?:\\.|[^$\\])+)\$", re.DOTALL)
_EMPHASIS = re.compile(r"(\*{1,3})(?=[^\s*])([^*]+)(?<=\S)\1|(?<!\w)(_{1,3})([^\s_][^_]*)\3(?!\w)")


def to_text(markdown: str, width: int | None = None) -> str:
    """Markdown as text, wrapped to `width` columns if that is given."""
    return "\n\n".join(filter(None, _blocks(printable(markdown), width)))


def line_text(tex: str, width: int | None = None) -> str:
    """A displayed formula, indented. If it is too long, it wraps before `=` or `+`."""
    text = tex_to_text(tex)
    if width and width_of(text) > width - 4:
        pieces = [dedent(tex_to_text(piece)) for piece in wrapping.split(tex)]
        text = fill(pieces, width - 4, hang="    ")
    return indent(_trimmed(text), "    ")


def content_text(content: Content, width: int | None = None) -> str:
    return "\n\n".join(filter(None, (_block_text(block, width) for block in content)))


def question_text(question: Question, width: int = 80) -> str:
    """The title, the statement and the parts, each with the name that its answer goes by."""
    shared, own = instructions(question)
    blocks = [_underlined(question.title), content_text(question.body, width)]
    blocks.append(to_text(shared, width))
    for index, part in enumerate(question.parts):
        inner = width - 4
        lines = [content_text(part.text, inner)]
        lines += [_hanging(f"{key}. ", to_text(text, inner - 3)) for key, text in part.options]
        lines.append(to_text(own[index], inner))
        note = f"[{part.name}, {marks_text(part.marks)}]"
        text = "\n".join(filter(None, lines))
        fits = width_of(text.rpartition("\n")[2] + note) < inner and not part.options
        blocks.append(_hanging(f"{part_label(index)} ", text + (" " if fits else "\n") + note))
    return printable("\n\n".join(filter(None, blocks)))


def solution_text(solution: Solution, width: int = 80) -> str:
    """The working, method by method, and then the answers."""
    blocks = []
    for section in solution.sections:
        blocks.append(_underlined(section.title))
        for step in section.steps:
            lines = [content_text(step.text, width), *(line_text(tex, width) for tex in step.maths)]
            gap = "\n\n" if any("\\begin" in tex for tex in step.maths) else "\n"
            blocks.append(gap.join(filter(None, lines)))
    answers = []
    for index, answer in enumerate(solution.answers):
        lines = [to_text(answer.shown, width - 4)]
        lines += [
            to_text(f"{marks_text(marks)}: {text}", width - 4) for marks, text in answer.rubric
        ]
        answers.append(_hanging(f"{part_label(index)} ", "\n".join(filter(None, lines))))
    if answers:
        blocks += [_underlined("Answers"), "\n".join(answers)]
    return "\n\n".join(filter(None, blocks))


def _block_text(block: str | Figure | Dataset, width: int | None) -> str:
    if isinstance(block, str):
        return to_text(block, width)
    if isinstance(block, Dataset):
        return printable(f"{block.file_name}\n{grid([block.header, *block.rows])}")
    from psgen.render.plots import describe

    return fill(printable(f"[Figure: {describe(block)}]").split(), width)


def _blocks(markdown: str, width: int | None) -> Iterator[str]:
    start = 0
    for found in _BLOCK.finditer(markdown):
        yield from _paragraphs(markdown[start : found.start()], width)
        start = found.end()
        if found["maths"]:
            yield line_text(found["maths"], width)
        else:
            yield indent(_table(found["table"]) if found["table"] else found["code"].rstrip(), "  ")
    yield from _paragraphs(markdown[start:], width)


def _paragraphs(markdown: str, width: int | None) -> Iterator[str]:
    for paragraph in re.split(r"\n\s*\n", markdown):
        items = []
        for item in re.split(rf"\n(?={_ITEM})", re.sub(r"(?m)^#+ +", "", paragraph)):
            bullet = found[0] if (found := re.match(_ITEM, item)) else ""
            text = fill(_words(item[len(bullet) :]), width and width - len(bullet))
            items.append(_hanging(re.sub("[-*+]", "•", bullet), text))
        yield _trimmed("\n".join(items)).strip("\n")


def _words(markdown: str) -> list[str]:
    """The words of a phrase. A formula or a piece of code is one word, kept as it is."""
    literals: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        literals.append(found[1] or found[2] or tex_to_text(found[3]))
        return "\0"

    text = _EMPHASIS.sub(r"\2\4", _LITERAL.sub(set_aside, markdown))
    waiting = iter(literals)
    return [
        beside(*(next(waiting) if run == "\0" else run for run in re.split("(\0)", word)))
        for word in text.split()
    ]


def _table(markdown: str) -> str:
    header, rule, *body = (
        re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
        for line in markdown.split("\n")
    )
    rows = [
        [fill(_words(cell.replace("\\|", "|")), None) for cell in row] for row in (header, *body)
    ]
    sides = "".join("l" if re.fullmatch(r" *:-+ *", cell) else "r" for cell in rule)
    lines = grid(rows, sides).split("\n")
    if any(rows[0]):
        lines.insert(1, "─" * max(map(width_of, lines)))
    return _trimmed("\n".join(lines)).strip("\n")


def _underlined(title: str) -> str:
    text = fill(_words(printable(title)), None)
    return text and f"{text}\n{'─' * width_of(text)}"


def _hanging(label: str, text: str) -> str:
    return label + text.replace("\n", "\n" + " " * len(label))


def _trimmed(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.split("\n"))

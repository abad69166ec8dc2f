"""Writes gallery.md from the built-in bank: `python docs/gallery.py`."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from psgen.problems.content import Block, Content, Dataset, Figure
from psgen.problems.draw import draw
from psgen.problems.problem import Problem
from psgen.problems.statement import question_of
from psgen.problems.telltales import label
from psgen.quiz.bank import Bank
from psgen.render.plain import marks_text, part_label
from psgen.render.plots import describe

INTRODUCTION = """# Gallery

One variant of each problem in the built-in bank. `psgen show ID` prints the same variant with its
worked solution, and `psgen preview ID` shows it with its plots. `python docs/gallery.py` writes
this page."""

_CODE_OR_MATHS = re.compile(r"```.*?```|`[^`]*`|\\\$|\s*\$\$(.+?)\$\$\s*|\$(.+?)\$", re.S)


def gallery() -> str:
    bank = Bank()
    pieces = [INTRODUCTION, "\n".join(_contents(bank)), *(_entry(bank.load(i)) for i in bank.ids())]
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join(pieces)) + "\n"


def _contents(bank: Bank) -> Iterator[str]:
    for folder, ids in groupby(bank.ids(), lambda id: id.partition("/")[0]):
        links = (f"[{id.partition('/')[2]}](#{id.replace('/', '')})" for id in ids)
        yield f"- **{folder}**: {', '.join(links)}"


def _entry(problem: Problem) -> str:
    variant = draw(problem, 1)
    question = question_of(variant)
    pieces = [
        f"## {problem.id}",
        f"**{_for_github(problem.title)}** ([source](../banks/{problem.id}.md))",
        _content(question.body),
    ]
    for index, part in enumerate(question.parts):
        note = f"*[`{part.name}`: {part.kind}, {marks_text(part.marks)}]*"
        pieces.append(f"**{part_label(index)}** {note} {_content(part.text)}")
        pieces.append("\n".join(f"- **{a}.** {_for_github(text)}" for a, text in part.options))
    if mistakes := dict.fromkeys(label(variant.text(m.message)) for m in problem.mistakes):
        pieces.append(f"<details><summary>Mistakes that it names: {len(mistakes)}</summary>")
        pieces += ["\n".join(f"- {_for_github(text)}." for text in mistakes), "</details>"]
    return "\n\n".join(pieces)


def _content(content: Content) -> str:
    return "\n\n".join(map(_block, content))


def _block(block: Block) -> str:
    if isinstance(block, Figure):
        return f"> Figure: {describe(block)}"
    if isinstance(block, Dataset):
        columns = ", ".join(f"`{name}`" for name in block.header)
        return f"> Data: `{block.file_name}`, with {len(block.rows)} rows of {columns}."
    return _for_github(block)


def _for_github(markdown: str) -> str:
    """GitHub reads bare TeX as Markdown first, and refuses `\\operatorname`."""

    def protected(found: re.Match[str]) -> str:
        if not (tex := found[1] or found[2]):
            return found[0]
        tex = " ".join(tex.replace(r"\operatorname", r"\mathrm").split())
        return f"\n\n```math\n{tex}\n```\n\n" if found[1] else f"$`{tex}`$"

    return _CODE_OR_MATHS.sub(protected, markdown).strip()


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(gallery(), "utf-8", newline="\n")

"""Sets all the maths that a variant can show, each shape once, and draws its figures."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path

from psgen.authoring.faults import Flaw, file_of, top_of
from psgen.errors import InputError
from psgen.problems.content import Block, Content, Figure
from psgen.problems.outline import methods_of
from psgen.problems.problem import Problem
from psgen.problems.statement import question_of
from psgen.problems.variant import Variant
from psgen.problems.working import solution_of
from psgen.render.markup import Typesetter
from psgen.render.pdf.maths.formula import typeset
from psgen.render.plots import to_svg

_NUMBER = re.compile(r"(?<![\d^_A-Za-z])\d+(\.\d+)?")  # not that of x^2, where length matters


def bad_maths(variant: Variant) -> Iterator[Flaw]:
    """Raises `InputError` for a figure that cannot be drawn."""
    for block in _all_blocks(variant):
        if isinstance(block, Figure):
            to_svg(block)
        elif isinstance(block, str) and _failures(_NUMBER.sub("1", block)):
            for tex, message in _failures(block):
                yield Flaw("maths", _source_of(tex, variant.problem), message)


def _all_blocks(variant: Variant) -> Iterator[Block]:
    """The sheet, the key by every method, and the feedback."""
    problem = variant.problem
    question, solution = question_of(variant), solution_of(variant, methods_of(problem))
    contents: list[Content] = [(question.title, *question.body)]
    for prompt in question.parts:
        contents += [(*prompt.text, prompt.instruction, *(text for _, text in prompt.options))]
    for answer in solution.answers:
        contents += [(answer.shown, *(text for _, text in answer.rubric))]
    for step in (step for section in solution.sections for step in section.steps):
        contents += [(*step.text, *(f"$${line}$$" for line in step.maths))]
    contents += [variant.fill(option.note) for part in problem.parts for option in part.options]
    contents += [variant.fill(mistake.message) for mistake in problem.mistakes]
    return (block for content in contents for block in content)


@lru_cache(maxsize=20_000)
def _failures(markdown: str) -> list[tuple[str, str]]:
    """Each formula that cannot be set, and why."""
    failures = []

    def attempt(tex: str, display: bool) -> str:
        try:
            typeset(tex, display)  # by way of the MathML that a web page shows
        except InputError as error:
            failures.append((tex, str(error)))
        return ""

    Typesetter(attempt).block(markdown)
    return failures


def _source_of(tex: str, problem: Problem) -> str:
    """The line that has the longest run of the formula in it."""
    places = [top_of(problem), *(text.place for text in problem.templates())]
    labels = dict.fromkeys(map(file_of, filter(None, places)))
    runs = {top_of(problem): 0}
    for name, text in problem.files.items():
        if label := next((each for each in labels if Path(each).match(name)), None):
            for number, line in enumerate(text.replace("\\\\", "\\").splitlines(), 1):
                matcher = SequenceMatcher(None, line, f"${tex}$", autojunk=False)
                runs[f"{label}:{number}"] = matcher.find_longest_match().size
    return max(runs, key=runs.__getitem__)

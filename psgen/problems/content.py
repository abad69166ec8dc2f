"""What a reader is shown, as plain data. Every page, export and prompt is made from these.

A `Question` holds no answer, so nothing made from it alone can leak one. Strings are Markdown,
with TeX between `$` or `$$`.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

Kind = Literal["number", "interval", "choice", "multiple", "formula", "written"]
type PlotKind = Literal["scatter", "residuals", "box", "histogram", "density"]


@dataclass(frozen=True, slots=True)
class Plot:
    """One panel. A box plot, histogram or density shows `x` alone. Labels are plain text."""

    kind: PlotKind
    x: tuple[float, ...]
    y: tuple[float, ...] = ()
    line: tuple[float, float] | None = None  # intercept and slope
    breaks: tuple[float, ...] = ()  # a histogram's bin edges, or a box plot's ticks
    x_label: str = ""
    y_label: str = ""
    title: str = ""


@dataclass(frozen=True, slots=True)
class Figure:
    """Panels shown together, on the same scales where they are of one kind."""

    panels: tuple[Plot, ...]
    alt: str = ""  # without one, the figure is described neutrally from its labels


@dataclass(frozen=True, slots=True)
class Dataset:
    """A student's own data, to be analysed on a computer."""

    file_name: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


type Block = str | Figure | Dataset
type Content = tuple[Block, ...]


class Prompt(NamedTuple):
    """One part of a question, as the student sees it."""

    name: str
    kind: Kind
    text: Content
    marks: Fraction
    instruction: str  # how to answer, such as "Give a fraction, or at least 3 decimal places."
    options: tuple[tuple[str, str], ...] = ()  # letter and text, in printed order


class Question(NamedTuple):
    problem: str
    title: str
    body: Content
    parts: tuple[Prompt, ...]


class Step(NamedTuple):
    """A sentence, then lines of TeX such as `a = formula = numbers = result`; or only one."""

    text: Content
    maths: tuple[str, ...] = ()
    name: str = ""  # the definition that it works out


class Section(NamedTuple):
    title: str  # such as "By Cramer's rule"; empty for steps that every method shares
    steps: tuple[Step, ...]


class Answer(NamedTuple):
    """The key to one part."""

    name: str
    shown: str  # such as "$\\hat\\beta_1 = \\frac{475}{898} \\approx 0.529$"; empty if written
    brief: str  # plain text for a marker's table, such as "475/898 ≈ 0.529" or "B"
    rubric: tuple[tuple[Fraction, str], ...] = ()  # marks, and what earns them


class Solution(NamedTuple):
    answers: tuple[Answer, ...]  # one for each part, in order
    sections: tuple[Section, ...]

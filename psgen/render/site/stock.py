"""Draws a problem's variants beforehand, so that they can be read before Python has loaded."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from psgen.marking.marks import Rules
from psgen.practice.course import Lesson
from psgen.practice.exercise import Exercise
from psgen.problems.content import Figure
from psgen.problems.encoding import encode
from psgen.problems.outline import outline
from psgen.problems.statement import question_of
from psgen.problems.variant import Variant
from psgen.quiz.key import Shelf
from psgen.render.plots import describe, to_svg
from psgen.render.site.homework import Field, fields_for
from psgen.render.site.layout import SitePages, figure_file

_DRAWS_FOR_A_VARIANT = 3  # before the problem is taken to have no more


@dataclass(frozen=True)
class Page:
    name: str  # of its file
    numbers: str  # JSON, from which the browser restores the variant
    html: str


@dataclass
class Stock:
    lesson: Lesson
    title: str
    pages: list[Page] = field(default_factory=list)
    figures: dict[str, tuple[str, str]] = field(default_factory=dict)  # file → alt text, SVG
    fields: list[Field] = field(default_factory=list)  # for a student's own numbers, if it can


@dataclass
class Stocker:
    shelf: Shelf
    rules: Rules
    count: int
    issued: Mapping[str, set[str]]  # by problem, the fingerprints that must not appear

    def __call__(self, lesson: Lesson) -> Stock:
        problem = self.shelf.load(lesson.id)
        stock, seen = Stock(lesson, problem.title), set[str]()
        for seed in range(1, self.count * _DRAWS_FOR_A_VARIANT + 1):
            variant = lesson.variant(problem, seed)
            looks = f"{variant.fingerprint} {variant.scenery}"
            if looks not in seen and variant.fingerprint not in self.issued.get(lesson.id, ()):
                seen.add(looks)
                self._add(stock, variant)
            if len(stock.pages) == self.count:
                break
        return stock

    @cached_property
    def _pages(self) -> SitePages:
        return SitePages({})

    def _add(self, stock: Stock, variant: Variant) -> None:
        exercise = Exercise(variant, self.rules, stock.lesson.methods)
        for figure in set(_figures_in(exercise)):
            file, alt = figure_file(figure), describe(figure)
            stock.figures[file], self._pages.figures[file] = (alt, to_svg(figure)), alt
        if not stock.pages:
            stock.fields = fields_for(variant)
        id = variant.problem.id
        numbers = json.dumps(
            encode({"problem": id, "given": {**variant.given}, "scenery": {**variant.scenery}})
        )
        slug = re.sub(r"[^a-z0-9]+", "-", id.lower()).strip("-")[:60]
        name = f"{slug}-{sha256(numbers.encode()).hexdigest()[:8]}.html"
        stock.pages.append(Page(name, numbers, self._pages.exercise(exercise)))


def _figures_in(exercise: Exercise) -> Iterator[Figure]:
    """Those of the question, and of the solution by any method."""
    variant = exercise.variant
    problem, graph = variant.problem, variant.problem.graph
    question = question_of(variant)
    contents = [question.body, *(part.text for part in question.parts)]
    contents.append(variant.fill(problem.remarks))
    contents += (variant.fill(option.note) for part in problem.parts for option in part.options)
    methods = tuple(exercise.methods)
    for stop in (stop for _, stops in outline(problem, methods) for stop in stops):
        contents.append(variant.fill(graph.definitions[stop.name].routes[stop.route].sentence))
    return (block for content in contents for block in content if isinstance(block, Figure))

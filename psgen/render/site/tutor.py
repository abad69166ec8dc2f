"""What runs in the browser's worker: each request from the page, as JSON in and JSON out."""

import json
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from psgen.errors import InputError
from psgen.expressions.typed import read_number
from psgen.marking.feedback import quoted
from psgen.marking.marks import Rules, Typed
from psgen.practice.exercise import HEADLINES, NO_CHECKPOINTS, OFF, SETTLED, Exercise
from psgen.practice.progress import STANDINGS, Progress
from psgen.practice.reading import preview
from psgen.problems.definitions import File
from psgen.problems.own_numbers import with_numbers
from psgen.problems.parse import parse_problem
from psgen.problems.problem import Problem
from psgen.problems.record import restore
from psgen.render.markup import Typesetter

if TYPE_CHECKING:
    from psgen.render.site.layout import SitePages

type Json = dict[str, Any]


class Tutor:
    """`catalogue` is the site's own JSON. Every `html` in a reply has had users' text escaped."""

    def __init__(self, catalogue: str) -> None:
        self._site: Json = json.loads(catalogue)
        self._lessons: dict[str, Json] = self._site["lessons"]
        credit = {status: Fraction(share) for status, share in self._site["credit"].items()}
        self._rules = Rules(credit, self._site["finished"])
        self._problems: dict[str, Problem] = {}
        self._html = Typesetter().block
        self._exercise: Exercise

    def __call__(self, request: str) -> str:
        name, arguments = json.loads(request)
        action: Callable[..., Json] = getattr(self, name)
        try:
            return json.dumps(action(**arguments))
        except InputError as error:
            cause = str(error).removeprefix(f"{arguments.get('problem')}: ")
            return json.dumps({"refusal": self._html(quoted(cause[0].upper() + cause[1:]))})

    def open(self, problem: str, given: Json, scenery: Json) -> Json:
        lesson = self._lessons[problem]
        marks = lesson["marks"] and Fraction(lesson["marks"])
        variant = restore(self._problem(problem), given, scenery, lesson["places"], marks)
        self._exercise = Exercise(variant, self._rules, lesson["methods"])
        return {"parts": len(variant.asked)}  # works out the key while the student reads

    def open_own(self, problem: str, given: Json) -> Json:
        lesson = self._lessons[problem]
        variant = with_numbers(self._problem(problem), given, lesson["places"])
        exercise = Exercise(variant, self._rules, lesson["methods"])
        try:
            html = self._pages.exercise(exercise, level=2)
        except ArithmeticError as error:
            raise InputError(f"These numbers cannot be used. {error}.") from None
        self._exercise = exercise
        return {"html": html}

    def preview(self, part: str, typed: str | list[str]) -> Json:
        exercise = self._exercise
        return {"html": self._html(preview(exercise.variant, exercise.asked(part), _typed(typed)))}

    def answer(self, part: str, typed: str | list[str]) -> Json:
        marks = [
            {
                "part": mark.name,
                "status": mark.status,
                "settled": mark.status in SETTLED,
                "review": mark.status in OFF and self._exercise.has_working(mark.name),
                "html": self._html(_headed(HEADLINES[mark.status], mark.verdict.feedback)),
            }
            for mark in self._exercise.answer(part, _typed(typed))
        ]
        return {"marks": marks}

    def hint(self, part: str, method: str) -> Json:
        return {"html": self._html(self._exercise.hint(part, method))}

    def checkpoints(self, part: str, method: str) -> Json:
        checkpoints = self._exercise.checkpoints(part, method)
        return self._render("checkpoints", checkpoints=checkpoints, otherwise=NO_CHECKPOINTS)

    def review(self, part: str, values: dict[str, str], method: str) -> Json:
        review = self._exercise.review(part, values, method)
        return {"right": review.right, "off": review.off, "html": self._html(review.message)}

    def solution(self, method: str) -> Json:
        return self._render("solution", solution=self._exercise.solution(method))

    def model_answer(self, part: str) -> Json:
        return self._render("model", solution=self._exercise.model_answer(part))

    def progress(self, kept: str, page: str, visit: str, record: bool) -> Json:
        """The progress to keep, with each problem's standing and the page to do next."""
        try:
            progress = Progress.loads(kept)
        except ValueError:
            progress = Progress()
        if record:
            progress.record(self._exercise, f"{page} {visit}")
        here = self._exercise.variant.problem.id
        problems = {
            id: {
                "standing": (standing := progress.standing(id)),
                "label": STANDINGS[standing],
                "page": self._fresh_page(id, progress, page if id == here else ""),
            }
            for id in self._lessons
        }
        following = problems[progress.choose(list(self._lessons), after=here)]["page"]
        return {"kept": progress.dumps(), "problems": problems, "next": following}

    def warm_up(self) -> Json:
        """Load now what the first answer or solution would otherwise wait for."""
        read_number("1 + 1")
        self._html("$x$")
        return self._render("checkpoints", checkpoints=[], otherwise="")

    def _fresh_page(self, id: str, progress: Progress, current: str) -> str:
        """The one after that on show or, failing that, after the last that was tried."""
        pages: list[str] = self._lessons[id]["pages"]
        attempts = progress.attempts.get(id)
        last = current or (attempts[-1].visit.partition(" ")[0] if attempts else "")
        return pages[(pages.index(last) + 1) % len(pages)] if last in pages else pages[0]

    def _problem(self, id: str) -> Problem:
        if id not in self._problems:
            texts = self._lessons[id]["files"]
            files = {name: File(name, name, self._site["texts"][i]) for name, i in texts.items()}
            self._problems[id] = parse_problem(id, files.get, self._site["notation"])
        return self._problems[id]

    def _render(self, template: str, **values: object) -> Json:
        return {"html": self._pages.render(f"site/{template}.html", **values)}

    @cached_property
    def _pages(self) -> SitePages:
        from psgen.render.site.layout import SitePages  # marking need not wait for Jinja

        return SitePages(self._site["figures"])


def _typed(typed: str | list[str]) -> Typed:
    return typed if isinstance(typed, str) else tuple(typed)


def _headed(headline: str, feedback: str) -> str:
    return f"**{headline}** {feedback}" if headline else feedback

"""What the preview's server answers. Each request reads the problem afresh, so none is stale."""

import json
from collections.abc import Mapping
from hashlib import sha256
from threading import Lock
from urllib.parse import parse_qs, urlsplit

from psgen.authoring.faults import from_error
from psgen.authoring.grading import idle_mistakes
from psgen.authoring.sweep import inspect
from psgen.authoring.targets import Target
from psgen.marking.question import mark_question
from psgen.problems.draw import draw
from psgen.problems.outline import methods_of
from psgen.problems.random_values import DIFFICULTIES, Difficulty
from psgen.problems.statement import question_of
from psgen.problems.variant import Variant
from psgen.problems.working import solution_of
from psgen.render.embedding import read
from psgen.render.pages import Pages
from psgen.resources import TEMPLATES

type Query = Mapping[str, list[str]]


class LivePage:
    """A source for `serving`. The page polls `/version`, and fetches `/view` when that changes."""

    def __init__(self, target: Target, seed: str = "1", difficulty: Difficulty = "fraction"):
        self._target, self._seed, self._difficulty = target, seed, difficulty
        self._pages = Pages()
        self._lock = Lock()  # plots and formulas are laid out one at a time

    def __call__(self, request: str) -> tuple[str, bytes] | None:
        address = urlsplit(request)
        query = parse_qs(address.query, keep_blank_values=True)
        with self._lock:
            match address.path:
                case "/":
                    return "text/html", self._shell(query).encode()
                case "/preview.css":
                    return "text/css", read("base.css", "screen.css", "preview/page.css").encode()
                case "/preview.js":
                    return "text/javascript", read("preview/page.js").encode()
                case "/maths.woff2":
                    return "font/woff2", (TEMPLATES / "maths" / "maths.woff2").read_bytes()
                case "/version" | "/view" | "/marks":
                    return "application/json", json.dumps(self._reply(address.path, query)).encode()
        return None

    def _reply(self, path: str, query: Query) -> Mapping[str, object]:
        try:
            problem = self._target.load()
            if path == "/version":
                return {"version": sha256(repr(problem.files).encode()).hexdigest()}
            variant = draw(problem, *self._choices(query))
            return self._view(variant) if path == "/view" else self._marks(variant, query)
        except Exception as error:  # whatever the author has typed, the page must say so
            flaw = from_error(error, str(self._target.file))
            return {"error": f"{flaw.place}: {flaw.message}"}

    def _choices(self, query: Query) -> tuple[str, Difficulty]:
        chosen = (level for level in DIFFICULTIES if [level] == query.get("difficulty"))
        return query.get("seed", [self._seed])[0], next(chosen, self._difficulty)

    def _shell(self, query: Query) -> str:
        seed, difficulty = self._choices(query)
        return self._pages.render(
            "preview/page.html",
            file=self._target.file.name,
            seed=seed,
            difficulty=difficulty,
            difficulties=DIFFICULTIES,
        )

    def _view(self, variant: Variant) -> Mapping[str, object]:
        flaws = dict.fromkeys([*idle_mistakes(variant.problem), *inspect(variant)])
        if broken := next((flaw for flaw in flaws if flaw.kind == "maths"), None):
            return {"error": f"{broken.place}: {broken.message}"}
        solution = solution_of(variant, methods_of(variant.problem))
        values = {"question": question_of(variant), "solution": solution, "flaws": flaws}
        return {"html": self._pages.render("preview/view.html", **values)}

    def _marks(self, variant: Variant, query: Query) -> Mapping[str, object]:
        answers = {a.name: tuple(query.get(f"answer.{a.name}", [""])) for a in variant.asked}
        marks = (mark for mark in mark_question(variant, answers) if mark.typed.strip())
        return {"marks": {m.name: self._pages.render("preview/mark.html", mark=m) for m in marks}}

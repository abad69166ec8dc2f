"""A student's feedback: what they typed, how it was read, why it got its mark, and the solution."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from psgen.classroom.results import Part, Result, figure
from psgen.files.names import safe_name
from psgen.problems.statement import question_of
from psgen.problems.working import solution_of
from psgen.quiz.key import Key
from psgen.render.embedding import read
from psgen.render.grades import split_feedback
from psgen.render.pages import Heading, Options, Pages, paper_css

STATUS_WORDS = {
    "correct": "Correct",
    "follow-through": "Follows from your earlier work",
    "imprecise": "Imprecise",
    "mistake": "A common mistake",
    "wrong": "Not right",
    "unreadable": "Could not be read",
    "blank": "No answer",
    "unmarked": "Not yet marked",
    "error": "Not yet marked",
    "by-hand": "Marked by hand",
}


@dataclass
class FeedbackPress:
    """Turns results into files. One is sent to each process."""

    key: Key | None  # its sheets are not needed
    pdf: bool
    options: Options

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "media"}

    @cached_property
    def media(self) -> dict[str, tuple[Pages, Callable[[str], bytes]]]:
        """For each format, its pages and what turns one into a file."""
        media = {"html": (Pages(self.options), str.encode)}
        if not self.pdf:
            return dict(media)
        from psgen.render.pdf import Printer

        printer = Printer(paper_css(self.options) + read("grades.css"))
        return {**media, "pdf": (Pages(self.options, printer.maths), printer.write)}

    def __call__(self, result: Result) -> dict[str, bytes] | str:
        """The files by their paths in the output folder or, if psgen fails, a note saying so."""
        try:
            return self._files(result)
        except Exception as error:
            return (
                f"psgen failed to write the feedback on {result.source} ({error!r:.200}). "
                "The marks stand. That is psgen's fault: please report it."
            )

    def _files(self, result: Result) -> dict[str, bytes]:
        if self.key and (sheet := result.sheet):
            key, variants = self.key, self.key.variants(sheet)
            pairs = zip(variants, key.questions, strict=True)
            solutions = [solution_of(variant, terms.methods) for variant, terms in pairs]
            heading = Heading(key.quiz, key.title, "", result.name, result.student, "", sheet.sheet)
        else:
            assert result.variant
            variants, solutions = [result.variant], [solution_of(result.variant)]
            heading = Heading("", "Self-check", student=result.student)
        marked = [list(parts) for _, parts in groupby(result.parts, lambda part: part.question)]
        values = {
            "heading": heading,
            "result": result,
            "solved": list(zip(map(question_of, variants), solutions, marked, strict=True)),
            "words": STATUS_WORDS,
            "why": _why,
            "figure": figure,
        }
        is_owned = result.student and result.sheet
        # No id gets a name with `~`, so a paper that names nobody cannot take a student's.
        stem = safe_name(result.student) if is_owned else f"paper~{result.position + 1}"
        return {
            f"feedback/{stem}.{format}": file(pages.render("feedback.html", **values))
            for format, (pages, file) in self.media.items()
        }


def _why(part: Part) -> str:
    """The page has a line of its own for how the answer was read."""
    return "" if part.status == "blank" else split_feedback(part)[1]

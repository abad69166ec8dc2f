"""One exercise, as a conversation in the terminal."""

import re
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path

from psgen.errors import InputError
from psgen.files.atomic import write_atomically
from psgen.files.delimited import csv_text
from psgen.practice.exercise import HEADLINES, NO_CHECKPOINTS, OFF, SETTLED, Exercise
from psgen.practice.progress import STANDINGS, Progress
from psgen.problems.content import Block, Content, Figure, Prompt, Solution
from psgen.problems.outline import TITLES
from psgen.problems.statement import question_of
from psgen.render.console import Console
from psgen.render.plain import marks_text, part_label
from psgen.render.terminal import content_text, question_text, solution_text, to_text

COMMANDS = "Type an answer, or: hint, check (your working), skip, solution, quit."
_TONES = {"correct": "good", "follow-through": "near", "imprecise": "near"}


class Dialogue:
    """`record` is called whenever there is progress to keep. Plots and data go to `folder`."""

    def __init__(
        self, console: Console, exercise: Exercise, record: Callable[[], None], folder: Path
    ) -> None:
        self.console, self.exercise, self.record, self.folder = console, exercise, record, folder
        self.method = ""

    def run(self, caption: str, has_others: bool) -> bool:
        """Whether the student wants the same problem again."""
        console, question = self.console, question_of(self.exercise.variant)
        parts = tuple(part._replace(text=self._saved(part.text)) for part in question.parts)
        question = question._replace(body=self._saved(question.body), parts=parts)
        console.say(f"\n{question_text(question, console.width)}\n")
        console.say(f"{caption}\n{to_text(COMMANDS, console.width)}", "quiet")
        for index, part in enumerate(question.parts):
            if not self._work_on(part, part_label(index)):
                break
        choices = {"next": "next problem"} if has_others else {}
        choices |= {"again": "again, with new numbers", "solution": "solution", "quit": "quit"}
        while (choice := console.choose("\nWhat now?", choices)) == "solution":
            self._solve()
        if choice == "quit":
            raise EOFError
        return choice == "again"

    def _work_on(self, part: Prompt, label: str) -> bool:
        """Whether to go on to the next part."""
        console, exercise = self.console, self.exercise
        if part.kind == "written":
            console.tell(f"\n{label} is written work. Write it out, then press Enter to compare.")
        while True:
            console.say("")
            reply = console.ask(f"{label} {part.name}: ")
            command = reply.lower()
            if command == "skip":
                return True
            if command == "solution":
                self._solve()
                return False
            if command in ("hint", "?"):
                console.tell(f"Hint: {exercise.hint(part.name, self._method(once=True))}")
                self.record()
            elif command == "check":
                self._check_working(part)
            elif part.kind == "written":
                self._compare(part)
                return True
            elif command in ("", "help"):
                console.tell(COMMANDS, "quiet")
            elif self._mark(part, reply):
                return True

    def _mark(self, part: Prompt, typed: str) -> bool:
        mark = self.exercise.answer(part.name, typed)[0]
        self.record()
        feedback = f"{HEADLINES[mark.status]} {mark.verdict.feedback}"
        self.console.tell(feedback, _TONES.get(mark.status, "bad"))
        if mark.status in OFF:
            check = "“check” to find the slip, " * self.exercise.has_working(part.name)
            self.console.tell(f"Try again, or type {check}“hint”, or “skip” to go on.", "quiet")
        return mark.status in SETTLED

    def _check_working(self, part: Prompt) -> None:
        console, exercise = self.console, self.exercise
        method = self._method() if exercise.has_working(part.name) else ""
        if not (checkpoints := exercise.checkpoints(part.name, method)):
            return console.tell(NO_CHECKPOINTS)
        console.tell("Type your own values. Press Enter for one that you did not find.", "quiet")
        values: dict[str, str] = {}
        for checkpoint in checkpoints:
            console.tell(checkpoint.meaning, "quiet")
            values[checkpoint.name] = console.ask(f"  {to_text(f'${checkpoint.symbol}$')} = ")
            if (review := exercise.review(part.name, values, method)).off:
                break
        console.tell(review.message, "bad" if review.off else "")

    def _compare(self, part: Prompt) -> None:
        model = self.exercise.model_answer(part.name)
        self._show(model._replace(answers=()))
        self.console.say("Mark your own answer:")
        rubric = (f"- {marks_text(marks)}: {text}" for marks, text in model.answers[0].rubric)
        self.console.tell("\n".join(rubric))
        self.record()

    def _solve(self) -> None:
        self._show(self.exercise.solution(self._method()))
        self.record()

    def _show(self, solution: Solution) -> None:
        sections = tuple(
            each._replace(steps=tuple(s._replace(text=self._saved(s.text)) for s in each.steps))
            for each in solution.sections
        )
        self.console.say(
            f"\n{solution_text(solution._replace(sections=sections), self.console.width)}"
        )

    def _method(self, once: bool = False) -> str:
        """Asks where there is a choice, offering the one last used."""
        methods = {method: TITLES[method] for method in self.exercise.methods}
        if len(methods) > 1 and not (once and self.method):
            self.method = self.console.choose("Which method?", methods, self.method)
        return self.method

    def _saved(self, content: Content) -> Content:
        return tuple(block if isinstance(block, str) else self._save(block) for block in content)

    def _save(self, block: Block) -> Block:
        """A line that names the block's file; or the block itself, if it cannot be written."""
        assert not isinstance(block, str)
        digest = sha256(repr(block).encode()).hexdigest()[:8]
        try:
            if isinstance(block, Figure):
                from psgen.render.plots import save

                save(block, path := self.folder / f"plot-{digest}.png")
                lead = f"{content_text((block,))} Open it here:"
            else:
                path = self.folder / digest / re.sub(r"[^\w.-]", "_", block.file_name)
                write_atomically(path, csv_text([block.header, *block.rows]), durable=False)
                lead = f"Your data ({len(block.rows)} rows) is saved as:"
        except InputError:
            return block
        return f"{lead}\n\n```\n{path}\n```"


def standings_text(progress: Progress, ids: Sequence[str]) -> str:
    tried = [id for id in ids if progress.standing(id) != "new"]
    lines = (f"  {STANDINGS[progress.standing(id)]:17}{id}" for id in tried)
    return "\n".join([f"\nYou have tried {len(tried)} of {len(ids)}.", *lines])

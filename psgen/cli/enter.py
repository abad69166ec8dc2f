"""Type in answers or marks from paper sheets.

  psgen enter --marker ta1
  psgen grade entered --out marks

Each entry is saved at once, so you can stop at any time and carry on later.
Each marker has a file of their own, and `psgen grade` merges them.
"""

import re
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent
lazy from getpass import getuser

from psgen.classroom.results import figure, total_of
from psgen.cli import options, output
from psgen.errors import InputError
from psgen.problems.answers import answer_of
from psgen.render.console import Console
from psgen.render.grades import feedback_of, one_line
from psgen.render.terminal import to_text
lazy from psgen.api.enter import Desk, enter
lazy from psgen.classroom.results import Part
lazy from psgen.quiz.key import Sheet

KEYS = """At each part, type the student's answer, or:
  m 1.5   give marks by hand     -   the student left it blank
  Enter   leave it as it is      <   go back one part
Ctrl-C stops. Everything is saved as you go."""
ask = Console().ask


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("key_file", nargs="?", type=Path, metavar="KEY", help="default: the only key file here")
    add("--key", type=Path, metavar="FILE", help="the same as KEY")
    add("--marker", metavar="NAME", help="who is marking (default: your login name)")
    add("--out", type=Path, metavar="FILE", help="default: entered/QUIZ-NAME.json beside the key")
    add("--questions", type=options.words, metavar="1,3", help="ask only for these")
    add("--marks", action="store_true", help="show each key, and ask for marks instead of answers")


def run(args: Namespace) -> int:
    with enter(args.marker or getuser(), args.key or args.key_file, args.out) as desk:
        numbers = [str(number) for number in range(1, len(desk.key.questions) + 1)]
        for word in args.questions or ():
            if word not in numbers:
                raise InputError(f"--questions: `{word}` is not one of 1 to {len(numbers)}.")
        output.print_notes(desk.notes)
        print(f"{one_line(desk.key.title)}\n{KEYS}")
        with suppress(EOFError, KeyboardInterrupt):
            Keyboard(desk, {int(word) for word in args.questions or numbers}, args.marks).run()
        count = output.counted(len(desk), "paper")
        print(f"\n{desk.path} holds {count}." if len(desk) else "\nNothing was entered.")
    return 0


@dataclass
class Keyboard:
    desk: Desk
    questions: set[int]
    by_hand: bool

    def run(self) -> None:
        last = self.desk.last_paper()
        unfinished = last if last and any(p.is_pending for p in self._parts(*last)) else None
        while True:
            hint = f"Enter resumes {unfinished[0].sheet}" if unfinished else "Enter stops"
            typed = ask(f"\nSheet code ({hint}): ")
            if not (typed or unfinished):
                return
            try:
                if paper := self._open(typed) if typed else unfinished:
                    self._paper(*paper)
                    unfinished = None
            except InputError as error:
                print(f"  Sorry: {one_line(str(error))}")

    def _open(self, typed: str) -> tuple[Sheet, str] | None:
        register, sheet = self.desk.register, self.desk.sheet(typed)
        while sheet.kind != "named":
            if not (id := ask("  Student ID (Enter goes back): ")):
                return None
            student = register.find(id)
            if student or not register.students:
                return sheet, student.id if student else id
            if ask("  That id is not on the roster. Keep it? [y/N] ").lower().startswith("y"):
                return sheet, id
        return sheet, sheet.student

    def _parts(self, sheet: Sheet, student: str) -> list[Part]:
        parts = self.desk.parts(sheet, student)
        return [part for part in parts if part.question in self.questions and part.out_of]

    def _paper(self, sheet: Sheet, student: str) -> None:
        known = self.desk.register.students.get(student)
        print(one_line(f"{sheet.sheet}: {student} {known.name if known else ''}"))
        parts = self._parts(sheet, student)
        index = next((i for i, part in enumerate(parts) if part.is_pending), 0)
        while index < len(parts):
            typed, by_hand = self._ask(sheet, parts[index])
            if typed == "<":
                index = max(index - 1, 0)
                continue
            if typed:
                blank = "0" if by_hand else ""
                text = blank if typed == "-" else typed
                try:
                    self.desk.record(sheet, student, parts[index], text, by_hand)
                except InputError as error:
                    print(f"    Not saved: {one_line(str(error))}")
                    continue
                parts = self._parts(sheet, student)
                _show(parts[index])
            if not typed or parts[index].status != "unreadable":
                index += 1
        marks, out_of = total_of(p.marks for p in parts), total_of(p.out_of for p in parts)
        waiting = ", ".join(part.label for part in parts if part.is_pending)
        print(f"  {figure(marks)} of {figure(out_of)}{waiting and f'; not entered: {waiting}'}")

    def _ask(self, sheet: Sheet, part: Part) -> tuple[str, bool]:
        """What was typed, and whether it is marks."""
        variant = self.desk.key.variants(sheet)[part.question - 1]
        asked = next(asked for asked in variant.asked if asked.name == part.name)
        by_hand = self.by_hand or asked.kind == "written"
        if by_hand:
            key = answer_of(variant, asked)
            lines = [f"{figure(marks)}: {text}" for marks, text in key.rubric]
            if key.shown and not lines:
                lines = [f"Key: {key.shown}"]
            for line in lines:
                print(indent(to_text(line, output.width() - 4), "  | "))
        now = f"m {figure(part.marks)}" if part.by_hand else one_line(part.typed, 30) or "-"
        what = f", marks out of {figure(part.out_of)}" if by_hand else ""
        typed = ask(f"  {part.label}{what}{'' if part.is_pending else f' [{now}]'}: ")
        if marks := re.fullmatch(r"[mM] *([\d.,]+)", typed):
            return marks[1], True
        return typed, by_hand


def _show(part: Part) -> None:
    print(f"    {part.status}, {figure(part.marks)}/{figure(part.out_of)}")
    if part.status not in ("blank", "by-hand") and (feedback := feedback_of(part)):
        print(indent(to_text(feedback, output.width() - 4), "    "))
    if part.status == "unreadable":
        print("    Type it again, give marks by hand, or press Enter to leave it for review.")

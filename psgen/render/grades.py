"""Grades for the terminal and as JSON. Like `terminal`, it is on the quickest commands' path."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from textwrap import indent
from typing import Any

from psgen.classroom.results import (
    Concern,
    Grades,
    Part,
    Result,
    State,
    figure,
    state_text,
    total_of,
)
from psgen.marking.feedback import literal
from psgen.render.plain import CONTROL, printable
from psgen.render.terminal import to_text
from psgen.render.text_layout import grid

MAX_IN_FULL = 5  # papers whose feedback the terminal shows
MAX_ROWS = 60  # of a class's table
MAX_LISTED = 20
_CELL = 28

plain_text = lru_cache(maxsize=4096)(to_text)


def one_line(text: str, most: int = 1000) -> str:
    """A user's text with nothing in it that a terminal obeys."""
    text = " ".join(printable(text).split())
    return text if len(text) <= most else text[: most - 1] + "…"


def feedback_of(part: Part) -> str:
    """What the student is told, in Markdown."""
    if not part.by_hand:
        return part.verdict.feedback
    explains = part.verdict.status not in ("blank", "unmarked") and part.marks < part.out_of
    return f"{part.verdict.feedback if explains else ''} {literal(part.by_hand)}".strip()


def split_feedback(part: Part) -> tuple[str, str]:
    """How the answer was read, as plain text, and the Markdown that follows, which many share."""
    whole, read_as = feedback_of(part), part.verdict.read_as
    rest = whole.removeprefix(f"Read as {literal(read_as)}. ") if whole else ""
    return f"Read as {one_line(read_as)}. " if rest != whole else "", rest


def _plain_feedback(part: Part) -> str:
    reading, rest = split_feedback(part)
    return reading + plain_text(rest)


def as_json(grades: Grades) -> dict[str, Any]:
    return {
        "results": [_result_json(result) for result in grades.results],
        "rejected": _reasons(grades.rejected),
        "review": [concern._asdict() for concern in grades.review],
        "skipped": _reasons(grades.skipped),
        "notes": grades.notes,
    }


def _reasons(concerns: Iterable[Concern]) -> list[dict[str, str]]:
    return [{"source": each.source, "reason": each.reason} for each in concerns]


def json_text(record: dict[str, Any]) -> str:
    """JSON may hold some control characters as they are, but it too can reach a terminal."""
    is_short = len(record["results"]) <= MAX_ROWS  # indenting is several times slower
    text = json.dumps(record, indent=1 if is_short else None, ensure_ascii=False)
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _result_json(result: Result) -> dict[str, Any]:
    head: dict[str, Any] = {"student": result.student or None}
    if sheet := result.sheet:
        head = {"student": result.student or sheet.student, "sheet": sheet.sheet}
    answers = [
        {
            "question": part.question,
            "name": part.name,
            "typed": part.typed,
            "status": part.status,
            "marks": None if part.status == "error" else _number(part.marks),
            "out_of": _number(part.out_of),
            "feedback": _plain_feedback(part),
            "read_as": part.verdict.read_as,
            "mistake": plain_text(part.verdict.mistake),
            "problem": part.problem,
        }
        for part in result.parts
    ]
    return head | {
        "marks": _number(result.marks),
        "out_of": _number(result.out_of),
        "complete": result.is_complete,
        "counts": not result.held,
        "held": result.held,
        "source": result.source,
        "answers": answers,
    }


def _number(marks: Fraction) -> int | float:
    return marks.numerator if marks.denominator == 1 else float(marks)


def result_text(result: Result, width: int) -> str:
    """One paper's table, with each part's feedback under its row."""
    who = f"{result.student} {result.name}".strip()
    title = f"sheet {result.sheet.sheet}" if result.sheet else result.parts[0].problem
    score = f"{figure(result.marks)} of {figure(result.out_of)}"
    score += "" if result.is_complete else " so far"
    lines = [f"{one_line(', '.join(filter(None, (who, title))))}: {score}"]
    if result.held:
        lines.append(f"This does not count: {one_line(result.held)}")
    if result.total:
        lines.append(f"The total was set by hand: {one_line(result.total[1])}")
    rows = [
        [part.label if result.sheet else part.name, one_line(part.typed, _CELL), *_outcome(part)]
        for part in result.parts
    ]
    header, *table = grid([["part", "typed", "status", "marks"], *rows], "lllr").split("\n")
    lines.append(f"  {header}")
    for part, row in zip(result.parts, table, strict=True):
        lines.append(f"  {row}")
        says_nothing = part.status == "blank" or (part.status == "unmarked" and not part.typed)
        if not says_nothing and (feedback := feedback_of(part)):
            lines.append(indent(to_text(feedback, width - 6), " " * 6))
    return "\n".join(lines)


def _outcome(part: Part) -> tuple[str, str]:
    marks = f"{'–' if part.is_pending else figure(part.marks)}/{figure(part.out_of)}"
    return part.status, marks if part.out_of else "dropped"


def class_text(grades: Grades) -> str:
    """A row for each student who handed something in, with their marks by question."""
    present = [standing for standing in grades.standings if standing.state != "absent"]
    numbers = range(1, len(grades.key.questions) + 1) if grades.key else range(0)
    rows = [["student", "name", *(f"Q{number}" for number in numbers), "total", ""]]
    for standing in present[:MAX_ROWS]:
        student, state, result, _ = standing
        marks = [_subtotal(result.parts, n) if result else "" for n in numbers]
        total = f"{figure(result.marks)}/{figure(result.out_of)}" if result else ""
        who = (one_line(text, _CELL) for text in (standing.label, student.name))
        rows.append([*who, *marks, total, "" if state == "marked" else state_text(state)])
    lines = [line.rstrip() for line in grid(rows, f"ll{'r' * len(numbers)}rl").split("\n")]
    if len(present) > MAX_ROWS:
        lines.append(f"… and {len(present) - MAX_ROWS:,} more. `--out DIR` writes them all.")
    return "\n".join(lines)


def _subtotal(parts: Sequence[Part], number: int) -> str:
    own = [part for part in parts if part.question == number and part.out_of]
    waiting = not own or any(part.is_pending for part in own)
    return "–" if waiting else figure(total_of(part.marks for part in own))


def summary_text(grades: Grades) -> str:
    states = Counter(standing.state for standing in grades.standings)
    order: tuple[State, ...] = ("marked", "unmarked", "excused", "absent")
    text = ", ".join(f"{states[s]:,} {state_text(s)}" for s in order if states[s]) + "."
    done = [s.result for s in grades.standings if s.state == "marked" and s.result]
    if len(done) > 1:
        mean = total_of(result.marks for result in done) / len(done)
        text += f" The mean is {figure(mean)} of {figure(done[0].out_of)}."
    return text


def listed(title: str, items: Iterable[object], most: int | None = MAX_LISTED) -> Iterator[str]:
    lines = [f"  {one_line(str(item))}" for item in items]
    if lines:
        yield f"{title} ({len(lines):,}):"
        yield from lines[:most]
        if most and len(lines) > most:
            yield f"  … and {len(lines) - most:,} more. `--json` and `--out DIR` list them all."

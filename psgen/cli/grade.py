"""Mark answers: a class's, or your own.

  psgen grade answers.json
  psgen grade responses.csv submissions.zip --out marks --gradebook grades.csv

To check your own work, put this in answers.json:

  {"problem": "slr/coefficients-from-sums",
   "given": {"n": 10, "sum_x": 2, "sum_y": 15, "sum_xx": 180, "sum_xy": 98},
   "answers": {"b1": "0.529", "b0": "626/449"}}
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
lazy from functools import partial

from psgen.cli import options, output
from psgen.errors import InputError
lazy from psgen.api.grade import grade
lazy from psgen.api.problems import Solved, solve_variant
lazy from psgen.classroom.overrides import Override
lazy from psgen.classroom.results import Grades, Result
lazy from psgen.classroom.submission import read_mark
lazy from psgen.problems.working import solution_of
lazy from psgen.render import grades as shown
lazy from psgen.render.terminal import solution_text


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="JSON, CSV, xlsx, a folder or a zip")
    add("--key", type=Path, metavar="FILE", help="default: QUIZ.key.json, beside FILE or here")
    options.add_json(parser)
    add("--solution", action="store_true", help="also show the worked solution")
    options.add_methods(parser)
    options.add_banks(parser)
    add("--own-sheets", action="store_true", help="Moodle's rows answer the students' own sheets")
    options.add_jobs(parser)

    add = parser.add_argument_group("reports").add_argument
    add("--out", type=Path, metavar="DIR", help="write marks, feedback, a review list and a report")
    add("--pdf", action="store_true", help="write feedback as PDF too")
    add("--gradebook", type=Path, metavar="FILE", help="your LMS's download, to fill in")
    add("--column", default="", metavar="NAME", help="its column (default: the quiz's title)")
    add("--points", metavar="N", help="what that column is worth")

    add = parser.add_argument_group("overrides, which are kept for every later run").add_argument
    for flag, words, help in (
        (
            "--override",
            ("ID", "PART", "MARKS"),
            "set the marks for a part such as 1.b0, or `total`",
        ),
        ("--excuse", ("ID",), "excuse a student"),
        ("--accept-late", ("ID",), "let a student's late submission count"),
        ("--sat", ("ID", "CODE"), "say which sheet a student really sat"),
    ):
        add(flag, nargs=len(words), metavar=words, action="append", default=[], help=help)
    add("--reason", default="", metavar="TEXT", help="why; the student sees it")


def run(args: Namespace) -> int:
    grades = grade(
        args.files,
        args.key,
        args.out,
        banks=args.banks,
        overrides=_overrides(args),
        own_sheets=args.own_sheets,
        pdf=args.pdf,
        gradebook=args.gradebook,
        column=args.column,
        points=read_mark(args.points, "--points") if args.points else None,
        jobs=args.jobs,
        watch=output.progress,
    )
    solved = [_solved(result, grades, args) for result in grades.results]
    if args.json:
        record = shown.as_json(grades)
        for result, solutions in zip(record["results"], solved, strict=True):
            if solutions:
                result["solutions"] = [each.as_json() for each in solutions]
        print(shown.json_text(record))
    else:
        print("\n\n".join(_blocks(grades, solved)))
    failures = {p.review for result in grades.results for p in result.parts if p.status == "error"}
    for line in (
        *shown.listed("Not marked", grades.rejected, None),
        *shown.listed("Faults in psgen", sorted(failures)),
    ):
        print(line, file=sys.stderr)
    output.print_notes(map(shown.one_line, grades.notes))
    return 0


def _blocks(grades: Grades, solved: list[list[Solved]]) -> list[str]:
    blocks, width = [], output.width()
    in_full = len(grades.results) <= shown.MAX_IN_FULL
    for result, solutions in zip(grades.results, solved, strict=True):
        if in_full or solutions or not result.sheet:
            blocks.append(shown.result_text(result, width))
            blocks += [solution_text(each.solution, width) for each in solutions]
    if grades.key:
        blocks += [] if in_full else [shown.class_text(grades)]
        blocks.append(shown.summary_text(grades))
    blocks.append("\n".join(shown.listed("To review", grades.review[len(grades.rejected) :])))
    if grades.skipped:
        blocks.append(f"Empty rows passed over: {len(grades.skipped):,}.")
    blocks.append("\n".join(shown.listed("Wrote", grades.files)))
    return list(filter(None, blocks))


def _solved(result: Result, grades: Grades, args: Namespace) -> list[Solved]:
    if not (args.solution or args.methods):
        return []
    if result.variant:
        return [solve_variant(result.variant, args.methods)]
    assert grades.key and result.sheet
    pairs = zip(grades.key.variants(result.sheet), grades.key.questions, strict=True)
    return [Solved(each, solution_of(each, args.methods or terms.methods)) for each, terms in pairs]


def _overrides(args: Namespace) -> list[Override]:
    wanted = bool(args.override or args.excuse or args.accept_late or args.sat)
    if wanted != bool(args.reason.strip()):
        raise InputError('--override, --excuse, --accept-late and --sat go with --reason "…".')
    if not wanted:
        return []
    decided = partial(Override, reason=args.reason)

    def marks_for(id: str, part: str, text: str) -> Override:
        marks = float(read_mark(text, part))
        return decided(student=id, part="" if part.lower() == "total" else part, marks=marks)

    return [
        *(marks_for(*words) for words in args.override),
        *(decided(student=id, excused=True) for (id,) in args.excuse),
        *(decided(student=id, accept_late=True) for (id,) in args.accept_late),
        *(decided(student=id, sheet=code) for id, code in args.sat),
    ]

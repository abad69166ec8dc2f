"""Make each student's sheet and key.

  psgen build quiz.toml

The key file, beside the quiz file, records the numbers handed out. Keep it, and keep it private.
Building again adds late students and changes nobody's numbers.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from psgen.cli import options, output
lazy from psgen.api.build import build


def configure(parser: ArgumentParser) -> None:
    options.add_quiz(parser)
    add = parser.add_argument
    add("--out", type=Path, metavar="DIR", help="default: build/ID beside the quiz file")
    add("--format", type=options.words, default="pdf,html", help="pdf, html or both (the default)")
    add(
        "--large-type",
        metavar="ID",
        action="append",
        default=[],
        help="also make this student's sheet in large type",
    )
    changes = parser.add_mutually_exclusive_group().add_argument
    changes("--update", action="store_true", help="apply corrected problems to the numbers issued")
    changes("--redraw", action="store_true", help="replace everyone's numbers")
    options.add_jobs(parser)


def run(args: Namespace) -> int:
    built = build(
        args.quiz,
        args.out,
        list(dict.fromkeys(args.format)),
        update=args.update,
        redraw=args.redraw,
        large_type=args.large_type,
        jobs=args.jobs,
        watch=output.progress,
    )
    output.print_notes(built.notes)
    print(f"Built {output.counted(built.sheets, 'sheet')} in {built.folder}")
    print("  students/    hand these out")
    if "pdf" in args.format:
        print("  print.pdf    the main sitting's sheets, ready to print")
    print("  instructor/  worked keys, the marker's table and a blank response sheet")
    print(f"Keep {built.key} safe and private: `psgen grade` needs it.")
    return 0

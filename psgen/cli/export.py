"""Write a question bank for Moodle, Canvas or QTI 2.1, with worked solutions.

  psgen export moodle quiz.toml --out quiz1.xml --variants 50
  psgen export canvas quiz.toml --out quiz1.zip

No roster is needed. The numbers on sheets already built are avoided, and the key file stays as it
is. Whatever the system cannot do is turned into the nearest sound thing, and listed.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from psgen.cli import options, output
lazy from psgen.api.export import export_quiz

_NEXT = {
    "moodle": "Import it as Moodle XML. Add a random question from each category, with its marks.",
    "canvas": "Import it under Settings, Import Course Content, as a QTI .zip file.",
    "qti": "Import it as a QTI 2.1 test package.",
}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("target", type=str.lower, choices=list(_NEXT), help="the system to write for")
    options.add_quiz(parser)
    add("--out", type=Path, metavar="FILE", required=True, help=".xml for Moodle, otherwise .zip")
    add("--variants", type=int, default=20, metavar="N", help="of each question (default: 20)")
    options.add_jobs(parser)


def run(args: Namespace) -> int:
    done = export_quiz(
        args.target, args.quiz, args.out, args.variants, jobs=args.jobs, watch=output.progress
    )
    output.print_notes(done.notes)
    print(f"Wrote {done.path}. Each student gets one variant of each of these:")
    width = max(len(name) for name, _, _ in done.pools)
    for name, marks, count in done.pools:
        worth = f"{marks:.4g} mark{'s' * (marks != 1)}"
        print(f"  {name:{width}}  {worth:10}  {output.counted(count, 'variant')}")
    print(_NEXT[args.target])
    return 0

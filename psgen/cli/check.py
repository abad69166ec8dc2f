"""Sweep problems for bad variants. Exits with 1 if it finds any.

  psgen check problems/prediction.md
  psgen check quiz.toml --draws 1000

Each fault is reported once, with the command that shows it.
"""

from argparse import ArgumentParser, Namespace

from psgen.cli import options, output
lazy from psgen.api.check import Fault, check


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path",
        nargs="?",
        help="a problem file, a folder, a quiz.toml, or an id or its start (default: the bank)",
    )
    parser.add_argument(
        "--draws", type=int, default=300, metavar="N", help="of each problem (default: 300)"
    )
    parser.add_argument(
        "--seed", type=int, default=1, metavar="S", help="the first seed (default: 1)"
    )
    parser.add_argument(
        "--difficulty",
        choices=options.DIFFICULTIES,
        help="only this one (default: the quiz's, or else each in turn)",
    )
    options.add_banks(parser)
    options.add_jobs(parser)
    options.add_json(parser)


def run(args: Namespace) -> int:
    checked = check(
        args.path, args.draws, args.seed, args.difficulty, args.banks, args.jobs, output.progress
    )
    if args.json:
        output.print_json(checked.as_json())
    else:
        for fault in checked.faults:
            print(_described(fault))
        found = output.counted(len(checked.faults), "fault") if checked.faults else "No faults"
        problems = output.counted(len(checked.problems), "problem")
        each = " each" if len(checked.problems) > 1 else ""
        print(f"{found} in {problems}, at {output.counted(checked.draws, 'draw')}{each}.")
    return 1 if checked.faults else 0


def _described(fault: Fault) -> str:
    words = ["psgen", "show", fault.problem]
    words += [word for bank in fault.banks for word in ("--bank", bank)]
    words += ["--seed", str(fault.seed), "--difficulty", str(fault.difficulty)]
    command = " ".join(f'"{word}"' if " " in word else word for word in words)
    what = f"{fault.file}:{fault.line}: [{fault.kind}] {fault.message}".replace("\n", " ")
    where = f"in {fault.problem}" if fault.seed is None else command
    return output.harmless(f"{what}\n  {where}\n")

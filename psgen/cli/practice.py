"""Practise in the terminal, with hints, a check of your working and full solutions.

  psgen practice            every topic, with your weak problems brought back
  psgen practice inference  one topic

Progress is kept in your data folder, or in the one that PSGEN_DATA_DIR names.
"""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from psgen.cli import options, output
lazy from psgen.api.practice import practise
lazy from psgen.render.console import Console


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("topic", nargs="?", default="", help="a topic, id or word; or a problem file or folder")
    add("--seed", metavar="S", help="begin with the variant that `psgen show --seed S` prints")
    options.add_difficulty(parser)
    options.add_methods(parser)
    options.add_banks(parser)


def run(args: Namespace) -> int:
    if sys.stdin and sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives `input` its arrow keys; Windows has its own)
    practise(
        args.topic,
        difficulty=args.difficulty,
        methods=args.methods,
        banks=args.banks,
        seed=args.seed,
        console=Console(output.width()),
    )
    return 0

"""Start a quiz: write a working quiz.toml, a roster and one problem to edit.

psgen init my-quiz
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

lazy from psgen.api.init import init


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=".", help="default: this folder")


def run(args: Namespace) -> int:
    for path in init(args.folder):
        print(f"Wrote {path}")
    print(f"Next: psgen build {args.folder / 'quiz.toml'}")
    return 0

"""See a problem's sheet and key in the browser, and try answers, as you edit it.

  psgen preview problems/prediction.md

The page follows the file, and any that it sources, each time you save.
"""

import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
lazy import webbrowser

from psgen.cli import options
lazy from psgen.api.preview import preview


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="FILE", help="a problem file, or an id")
    parser.add_argument("--seed", default="1", metavar="S", help="the first variant (default: 1)")
    options.add_difficulty(parser)
    options.add_banks(parser)
    parser.add_argument("--port", type=int, default=0, help="default: any that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: Namespace) -> int:
    page = preview(args.problem, args.seed, args.difficulty, args.banks, args.port)
    with page as address, suppress(KeyboardInterrupt):
        print(f"Previewing {args.problem} at {address}\nPress Ctrl-C to stop.", flush=True)
        if not args.no_browser:
            webbrowser.open(address)
        while True:
            time.sleep(3600)
    return 0

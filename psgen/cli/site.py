"""Make a practice website: a folder of static files for any web host.

  psgen site --out site --open           the whole bank, and look at it
  psgen site inference --out site        one topic
  psgen site quiz.toml --out site        a quiz's problems, never with its numbers

Answers are marked in the student's browser, and nothing is sent anywhere.
"""

import time
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from contextlib import suppress
from pathlib import Path
lazy import webbrowser

from psgen.api.site import VARIANTS, site
from psgen.cli import options, output
lazy from psgen.files.serve import serving


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", nargs="?", default="", help="a topic, a folder of problems or a quiz file")
    add("--out", type=Path, default="site", metavar="DIR", help="default: site")
    add("--title", default="", help="shown at the top of every page")
    add(
        "--variants", type=int, default=VARIANTS, metavar="N", help="of each (default: %(default)s)"
    )
    add(
        "--homework",
        action=BooleanOptionalAction,
        help="the page that marks a student's own numbers (default: yes, but not for a quiz)",
    )
    add("--pyodide", type=Path, metavar="DIR", help="bundle this copy, so no other host is needed")
    add("--open", action="store_true", help="serve the site on this machine, and open it")
    add("--port", type=int, default=0, metavar="N", help="for --open (default: any free one)")
    options.add_difficulty(parser)
    parser.set_defaults(difficulty=None)
    options.add_methods(parser)
    options.add_banks(parser)
    options.add_jobs(parser)


def run(args: Namespace) -> int:
    built = site(
        args.source,
        args.out,
        title=args.title,
        variants=args.variants,
        homework=args.homework,
        pyodide=args.pyodide,
        difficulty=args.difficulty,
        methods=args.methods,
        banks=args.banks,
        jobs=args.jobs,
        watch=output.progress,
    )
    output.print_notes(built.notes)
    problems = output.counted(built.problems, "problem")
    variants = output.counted(built.variants, "variant")
    print(f"Made a site of {problems} ({variants}) in {built.folder}")
    if args.open:
        _serve(built.folder, args.port)
    else:
        print("Put the whole folder on a web host, or add --open to try it here.")
    return 0


def _serve(folder: Path, port: int) -> None:
    with serving(folder, port) as address, suppress(KeyboardInterrupt):
        print(f"Serving it at {address} until you press Ctrl-C.", flush=True)
        webbrowser.open(address)
        while True:
            time.sleep(60)

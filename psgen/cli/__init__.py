"""The command line. Each command is a module here with `configure(parser)` and `run(args)`.

Only the one that is called is imported, so that every command starts quickly.
"""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from psgen import __version__
from psgen.errors import InputError, Undefined, suggest
from psgen.parallel import prefer_forking
lazy from psgen.cli.output import harmless

COMMANDS = {
    "init": "start a quiz: write quiz.toml, a roster and a problem to edit",
    "build": "make each student's sheet and key",
    "grade": "mark answers: a class's, or your own",
    "enter": "type in answers or marks from paper sheets",
    "solve": "work a problem with your own numbers",
    "show": "print one variant of a problem, with its solution",
    "list": "list the problems in the bank",
    "practice": "practise in the terminal, with hints",
    "site": "make a practice website",
    "fit": "exact least squares on a data file, printed as R prints it",
    "check": "sweep problems for bad variants",
    "preview": "see a problem in the browser as you edit it",
    "export": "write a question bank for Moodle, Canvas or QTI 2.1",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Exit 0 when the job was done, 1 when `check` finds a fault, and 2 for unusable input."""
    if argv is None:  # the process is psgen's own
        _spare_the_collector()
        prefer_forking()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _dispatch(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        print("\npsgen: stopped.", file=sys.stderr)
        return 130
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except (InputError, Undefined) as error:
        return _refuse(str(error))


def _spare_the_collector() -> None:
    """Little of what psgen makes is garbage with cycles, so look for it seldom, and not at exit."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _dispatch(words: Sequence[str]) -> int:
    if not words or words[0] not in COMMANDS:
        if words and not words[0].startswith("-"):
            raise InputError(f"`{words[0]}` is not a command. {suggest(words[0], COMMANDS)}")
        overview = _overview()
        overview.parse_args(words)
        overview.print_help()
        return 0
    command = import_module(f"psgen.cli.{words[0]}")
    parser = argparse.ArgumentParser(
        prog=f"psgen {words[0]}",
        description=command.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.configure(parser)
    status: int = command.run(parser.parse_intermixed_args(words[1:]))
    return status


def _overview() -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="psgen",
        usage="psgen COMMAND …",
        description=f"Generate, solve and mark regression problem sets.\n\ncommands:\n{listing}",
        epilog="`psgen COMMAND --help` says more. To start: psgen init my-quiz",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"psgen {__version__}")
    return parser


def _refuse(message: str) -> int:
    print(f"psgen: {harmless(message)}", file=sys.stderr)
    return 2

"""Options that several commands share."""

from argparse import ArgumentParser
from pathlib import Path

from psgen.parallel import all_cores

DIFFICULTIES = ["integer", "decimal", "fraction"]


def words(text: str) -> list[str]:
    return text.lower().replace("centered", "centred").replace(",", " ").split()


def add_quiz(parser: ArgumentParser) -> None:
    parser.add_argument(
        "quiz", nargs="?", type=Path, default="quiz.toml", help="the quiz file (default: quiz.toml)"
    )


def add_banks(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--bank",
        dest="banks",
        metavar="DIR",
        type=Path,
        action="append",
        default=[],
        help="a folder of your own problems, searched before the built-in bank",
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print only JSON")


def add_methods(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--method",
        dest="methods",
        metavar="M",
        type=words,
        action="extend",
        default=[],
        help="cramer, substitution, elimination, inverse or centred; several with commas",
    )


def add_difficulty(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--difficulty",
        choices=DIFFICULTIES,
        default="fraction",
        help="what kind of number the answers are (default: fraction)",
    )


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=int, default=all_cores(), metavar="N", help="processes (default: all cores)"
    )

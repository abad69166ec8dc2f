"""Work a problem with your own numbers, step by step.

  psgen solve slr/coefficients-from-sums n=10 sum_x=2 sum_y=15 sum_xx=180 sum_xy=98

Give a list as x=1,2,3. With no numbers, psgen says which ones the problem needs.
"""

import re
from argparse import ArgumentParser, Namespace

from psgen.cli import options, output
from psgen.errors import InputError
lazy from psgen.api.problems import solve
lazy from psgen.render.terminal import solution_text


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("problem", help="an id from `psgen list`, or a problem file")
    parser.add_argument("numbers", nargs="*", metavar="name=value", help="the given values")
    options.add_methods(parser)
    options.add_banks(parser)
    options.add_json(parser)


def run(args: Namespace) -> int:
    solved = solve(args.problem, _named(args.numbers), args.methods, args.banks)
    if args.json:
        output.print_json(solved.as_json())
    else:
        print(solution_text(solved.solution, output.width()))
    return 0


def _named(words: list[str]) -> dict[str, str]:
    """Reads `n=10 x=1, 2, 3`, however the shell split it."""
    before, *pieces = re.split(r"([A-Za-z][\w.]*)\s*=", " ".join(words))
    if before.strip():
        raise InputError(
            f"`{before.strip()}` has no name. Give each number as name=value, as in n=10."
        )
    names = pieces[::2]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"`{name}` is given twice.")
    return {name: value.strip(" ,") for name, value in zip(names, pieces[1::2], strict=True)}

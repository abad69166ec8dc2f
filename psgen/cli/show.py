"""Print one variant of a problem, with its worked solution.

psgen show slr/coefficients-from-sums --seed 7
"""

from argparse import ArgumentParser, Namespace

from psgen.cli import options, output
lazy from psgen.api.problems import show
lazy from psgen.render.terminal import question_text, solution_text


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("problem", help="an id from `psgen list`, or a problem file")
    parser.add_argument("--seed", default="1", metavar="S", help="which variant (default: 1)")
    parser.add_argument("--no-solution", action="store_true", help="print the question alone")
    options.add_difficulty(parser)
    options.add_methods(parser)
    options.add_banks(parser)
    options.add_json(parser)


def run(args: Namespace) -> int:
    solved = show(args.problem, args.seed, args.difficulty, args.methods, args.banks)
    if args.json:
        output.print_json(solved.as_json())
        return 0
    print(question_text(solved.question, output.width()))
    if not args.no_solution:
        print(f"\n{solution_text(solved.solution, output.width())}")
    return 0

"""List the problems in the bank, or those with a word in their id or title.

psgen list inference
"""

from argparse import ArgumentParser, Namespace

from psgen.cli import options, output
lazy from psgen.api.problems import list_problems


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("word", nargs="?", default="", help="a word to look for")
    options.add_banks(parser)
    options.add_json(parser)


def run(args: Namespace) -> int:
    titles = list_problems(args.word, args.banks)
    if args.json:
        output.print_json([{"id": id, "title": title} for id, title in titles.items()])
        return 0
    column = max(map(len, titles), default=0)
    lines = [f"{id:{column}}  {title}" for id, title in titles.items()]
    print("\n".join(lines) or f"No problem has `{args.word}` in its id or title.")
    return 0

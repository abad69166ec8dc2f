"""Fit a linear model to a data file by exact least squares, and print it as R does."""

import argparse
import sys
from pathlib import Path
lazy import json

lazy from psgen.api.fit import fit_figure, fit_file, fit_json
lazy from psgen.regression.printouts import anova_text, summary_text
lazy from psgen.render.plots import save


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="a CSV, TSV or .xlsx file with named columns")
    parser.add_argument("formula", help='an R formula in quotes, such as "Hwt ~ Bwt + Sex"')
    parser.add_argument("--json", action="store_true", help="print unrounded values as JSON")
    parser.add_argument(
        "--plot", type=Path, metavar="FILE", help="also draw the fit, as .svg, .png or .pdf"
    )


def run(args: argparse.Namespace) -> int:
    model = fit_file(args.data, args.formula)
    if args.plot:
        save(fit_figure(model), args.plot)
    if args.json:
        print(json.dumps(fit_json(model), indent=2))
    else:
        print(summary_text(model, data_name=args.data.stem) + anova_text(model), end="")
    if model.sigma == 0:
        print("The fit is perfect: with no residual there is no t, F or p.", file=sys.stderr)
    return 0

"""Time `psgen fit` on 100,000 rows with 5 predictors, and the drawing of a student's plot."""

import random
import tempfile
from pathlib import Path
from time import process_time

from psgen.api.fit import fit_file
from psgen.problems.content import Figure, Plot
from psgen.regression.printouts import anova_text, summary_text
from psgen.render.plots import to_svg

ROWS, PREDICTORS, PLOTS = 100_000, 5, 300


def time_fit(rng: random.Random, digits: int) -> float:
    lines = [",".join(["y", *(f"x{j}" for j in range(PREDICTORS))])]
    for _ in range(ROWS):
        x = [rng.gauss(50, 10) for _ in range(PREDICTORS)]
        lines.append(",".join(f"{value:.{digits}g}" for value in [rng.gauss(sum(x), 5), *x]))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        path.write_text("\n".join(lines))
        start = process_time()
        model = fit_file(path, "y ~ .")
        summary_text(model), anova_text(model)
        return process_time() - start


def time_plot(rng: random.Random) -> float:
    def draw() -> None:
        x, y = (tuple(rng.gauss(0, 1) for _ in range(60)) for _ in "xy")
        to_svg(Figure((Plot("scatter", x, y, line=(0, 1), x_label="x", y_label="y"),)))

    draw()  # imports NumPy
    start = process_time()
    for _ in range(PLOTS):
        draw()
    return (process_time() - start) / PLOTS


if __name__ == "__main__":
    rng = random.Random(1)
    for digits in (4, 15):
        print(f"fit, {ROWS:,} rows of {digits}-digit values: {time_fit(rng, digits):.2f} s of CPU")
    print(f"scatter plot of 60 points: {1000 * time_plot(rng):.1f} ms of CPU")

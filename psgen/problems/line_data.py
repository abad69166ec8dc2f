"""Draws the answer first: a line, then whole-number data whose least-squares line it is.

Floats only scatter the points. The two sums that fix the line are then set exactly.
"""

from collections.abc import Mapping, Sequence
from math import ceil, floor, sqrt
from operator import mul
from random import Random

from psgen.errors import Undefined, suggest
from psgen.expressions.budget import spend
from psgen.expressions.numbers import rational
from psgen.expressions.values import Value, elements
from psgen.expressions.vectors import whole
from psgen.problems.random_values import Draw, Rejected, difficulty

MAX_POINTS = 200
TRIES = 60
DENOMINATORS = {"integer": (1,), "decimal": (2, 4, 5, 10, 20), "fraction": tuple(range(2, 21))}

# The values that x may take; the ranges of y, the line, and the t statistic that sets the scatter.
DEFAULTS: Mapping[str, Value] = {
    "x": tuple(range(1, 13)),
    "y": (-1000, 1000),
    "slope": (-4, 4),
    "intercept": (-5, 20),
    "t": (3, 7),
}


def line_data(draw: Draw, n: Value, setting: Value = None, **choices: Value) -> Value:
    """A list of `x` and `y`. A setting's fields, and then `choices`, replace the DEFAULTS."""
    for name in choices.keys() - DEFAULTS.keys():
        raise Undefined(f"`line_data` takes no `{name}`. {suggest(name, DEFAULTS)}")
    wanted = {**DEFAULTS, **(setting or {}), **choices}
    pool, sizes = [whole(x) for x in elements(wanted["x"])], [whole(size) for size in elements(n)]
    if min(sizes) < 3 or max(sizes) > MAX_POINTS:
        raise Undefined(f"`line_data` makes 3 to {MAX_POINTS} points")
    ranges = {name: _range_of(wanted[name]) for name in DEFAULTS if name != "x"}
    rng, level = draw.random, difficulty(draw)
    size, t = rng.choice(sizes), rng.uniform(*ranges["t"])
    for _ in range(TRIES):
        spend(10 * size + len(pool))
        x = _x_values(rng, pool, size, whole_mean=level != "fraction")
        line = x and _line(rng, x, DENOMINATORS[level], ranges)
        y = line and _y_values(rng, x, *line, t)
        if y and ranges["y"][0] <= min(y) and max(y) <= ranges["y"][1]:
            return {"x": tuple(x), "y": tuple(y)}
    raise Rejected(f"`line_data` finds no {level} line within its ranges; widen them")


def _range_of(values: Value) -> tuple[float, float]:
    ends = sorted([float(rational(value)) for value in elements(values)])
    return ends[0], ends[-1]


def _x_values(rng: Random, pool: Sequence[int], n: int, whole_mean: bool) -> list[int]:
    x = rng.sample(pool, n) if 2 * len(pool) >= 3 * n else rng.choices(pool, k=n)
    if whole_mean:
        rest = sum(x[1:])
        if not (fitting := [value for value in pool if (rest + value) % n == 0]):
            return []
        x[0] = rng.choice(fitting)
    return sorted(x) if len(set(x)) >= min(3, len(set(pool))) and len(set(x)) > 1 else []


def _line(
    rng: Random,
    x: list[int],
    denominators: Sequence[int],
    ranges: Mapping[str, tuple[float, float]],
) -> tuple[int, int, int] | None:
    """The a, p and q of an intercept a/q and a slope p/q such that Σy and Σxy are whole.

    That needs q to share a factor with Δ = nΣx² − (Σx)².
    """
    n, sum_x, sum_xx = len(x), sum(x), sum(map(mul, x, x))
    delta = n * sum_xx - sum_x**2
    if not (possible := [q for q in denominators if delta % q == 0]):
        return None
    q = rng.choice(possible)

    def numerators(name: str) -> range:
        return range(ceil(ranges[name][0] * q), floor(ranges[name][1] * q) + 1)

    if not (slopes := numerators("slope")) or not (intercepts := numerators("intercept")):
        return None
    p, start = rng.choice(slopes), rng.randrange(len(intercepts))
    if p in (0, q, -q) or (q > 1 and p % q == 0):
        return None
    for a in intercepts[start : start + q]:
        if a and (n * a + p * sum_x) % q == 0 and (a * sum_x + p * sum_xx) % q == 0:
            return a, p, q
    return None


def _y_values(rng: Random, x: list[int], a: int, p: int, q: int, t: float) -> list[int]:
    n, sum_x, sum_xx = len(x), sum(x), sum(map(mul, x, x))
    sum_y, sum_xy = (n * a + p * sum_x) // q, (a * sum_x + p * sum_xx) // q

    # Residuals orthogonal to both columns, sized so that the slope's t is near the one wanted.
    centred = [value - sum_x / n for value in x]
    sxx, noise = sum(map(mul, centred, centred)), [rng.gauss() for _ in x]
    mean, tilt = sum(noise) / n, sum(map(mul, centred, noise)) / sxx
    noise = [e - mean - tilt * c for e, c in zip(noise, centred, strict=True)]
    intercept, slope = a / q, p / q
    scale = abs(slope) * sqrt(sxx * (n - 2) / sum(map(mul, noise, noise))) / t
    y = [round(intercept + slope * value + scale * e) for value, e in zip(x, noise, strict=True)]

    # Undo what rounding did to Σy, and then to Σxy by moving a unit from one point to another.
    gap = sum_y - sum(y)
    for i in rng.sample(range(n), abs(gap)):
        y[i] += 1 if gap > 0 else -1
    while gap := sum_xy - sum(map(mul, x, y)):
        spend(n)
        i = rng.randrange(n)
        steps = [x[i] - value for value in x]
        left, up, down = min(
            *[(abs(gap - step), i, j) for j, step in enumerate(steps)],
            *[(abs(gap + step), j, i) for j, step in enumerate(steps)],
        )
        if left >= abs(gap) and rng.random() < 0.25:
            return []
        y[up], y[down] = (y[up] + 1, y[down] - 1) if up != down else (y[up], y[down])
    return y if q * sum(map(mul, y, y)) != a * sum_y + p * sum_xy else []  # never a perfect fit

"""R's random functions. Each takes the draw first; a problem file leaves that out."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal, get_args

from psgen.errors import Undefined
from psgen.expressions.budget import spend
from psgen.expressions.numbers import add, multiply, rational, subtract
from psgen.expressions.values import Value, broadcast, check_length, vector
from psgen.expressions.vectors import whole

Difficulty = Literal["integer", "decimal", "fraction"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
_GRAIN = 10**6  # a continuous value is drawn to six places


@dataclass
class Draw:
    random: Random
    difficulty: Difficulty
    heeded: bool = False  # whether anything drawn so far depends on the difficulty


class Rejected(Exception):
    """This draw will not do; the message says why."""


def difficulty(draw: Draw) -> str:
    draw.heeded = True
    return draw.difficulty


def sample(draw: Draw, x: Value, size: Value = None, replace: bool = False) -> Value:
    pool = x if type(x) is tuple else (x,) if isinstance(x, str) else range(1, whole(x) + 1)
    count = _count(len(pool) if size is None else size)
    if replace:
        return vector(tuple(draw.random.choices(pool, k=count)))
    if count > len(pool):
        raise Undefined(f"it takes {count} from {len(pool)} values without `replace = TRUE`")
    return vector(tuple(draw.random.sample(pool, count)))


def runif(draw: Draw, n: Value, min: Value = 0, max: Value = 1) -> Value:
    shares = (draw.random.randrange(_GRAIN) for _ in range(_count(n)))
    return _scaled(tuple(shares), min, broadcast(subtract, max, min))


def rnorm(draw: Draw, n: Value, mean: Value = 0, sd: Value = 1) -> Value:
    scores = (round(draw.random.gauss() * _GRAIN) for _ in range(_count(n)))
    return _scaled(tuple(scores), mean, sd)


def normal_scores(draw: Draw, n: Value, sd: Value) -> Value:
    """Whole numbers in random order, one from each of n equally likely slices of N(0, sd²).

    Unlike `rnorm`'s, such a sample always looks normal, as one in a plot question must.
    """
    from statistics import NormalDist

    count, normal = _count(n), NormalDist(0, float(rational(sd)))
    slices = draw.random.sample(range(count), count)
    shares = ((k + draw.random.uniform(0.2, 0.8)) / count for k in slices)
    return vector(tuple(round(normal.inv_cdf(share)) for share in shares))


def _count(n: Value) -> int:
    if (count := check_length(whole(n))) < 0:
        raise Undefined("it cannot draw a negative count of values")
    spend(5 * count)
    return count


def _scaled(grains: tuple[int, ...], origin: Value, scale: Value) -> Value:
    def one(grain: int, origin: Value, scale: Value) -> Value:
        return add(origin, multiply(scale, Fraction(grain, _GRAIN)))

    return broadcast(one, vector(grains), origin, scale)

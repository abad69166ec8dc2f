"""Values known only to lie between extremes, and the windows that answers open on them."""

from collections.abc import Iterable, Mapping
from decimal import Context, Decimal
from functools import cache
from itertools import chain

from psgen.expressions.display import decimal_places
from psgen.expressions.numbers import NUMBER_TYPES, REALS, Number, real
from psgen.expressions.precision import figures
from psgen.expressions.values import Value, elements, is_number

type Spread = tuple[Value, ...]  # one value, or the extremes between which a value lies
type Spreads = Mapping[str, Spread]
type Window = tuple[tuple[Decimal, Decimal], ...]  # an open interval for each element of an answer

NOISELESS = Context(prec=28, Emax=REALS.Emax, Emin=REALS.Emin)
HALF = Decimal("0.5")
HAIR = Decimal("1e-15")  # of a unit: settles an exact tie, whatever the last digits are


def extremes(values: list[Value]) -> Spread:
    """The least and the greatest; of vectors, those that are so in some element."""
    if len(values) == 1:
        return (values[0],)
    if NUMBER_TYPES.issuperset(map(type, values)):
        least, most = min(values), max(values)
        return (least,) if least == most else (least, most)
    rows = list(map(elements, values))
    if len(set(map(len, rows))) > 1 or not NUMBER_TYPES.issuperset(map(type, chain(*rows))):
        return tuple(value for i, value in enumerate(values) if value not in values[:i])
    columns = zip(*rows, strict=True)
    chosen = {column.index(pick(column)) for column in columns for pick in (min, max)}
    return tuple(map(values.__getitem__, sorted(chosen)))


def meets(spread: Spread, window: Window, slack: bool = False) -> bool:
    """Whether the spread reaches into the window. `slack` allows for bounds that are too tight."""
    first = spread[0]
    if len(window) == 1 and type(first) is Decimal and not (slack and len(spread) > 1):
        return bool(window[0][0] < max(spread) and min(spread) < window[0][1])
    if len(elements(first)) != len(window):
        return False
    columns = zip(*spread, strict=False) if type(first) is tuple else [spread]
    for values, (low, high) in zip(columns, window, strict=False):
        if not is_number(values[0]):
            return False
        least, most = min(values), max(values)
        if slack:
            margin = Decimal(most - least) / 16
            least, most = least - margin, most + margin
        if most <= low or least >= high:
            return False
    return True


def around(value: Value, reach: Decimal) -> Window:
    if type(value) is Decimal:
        return ((value - reach, value + reach),)
    return tuple([(end - reach, end + reach) for end in elements(value)])


def rounded_too_far(value: Number, places: int, fewest: int = 0) -> tuple[Decimal, Decimal] | None:
    """What rounds to this value at fewer places, keeping two significant figures, if anything."""
    if (shown := decimal_places(value, places)) is not None:
        for coarse in range(max(shown, fewest), places):
            if figures(value, coarse) >= 2:
                half = unit(coarse) * (HALF + HAIR)
                return real(value) - half, real(value) + half
    return None


def widened(window: Window, share: Decimal, size: Decimal = Decimal(0)) -> Window:
    """By a share of its values' size, or of `size` if that is more, and by thrice its own width."""
    margin = share * max(size, *(abs(high) for _, high in window))
    return tuple(
        (low - margin - 3 * (high - low), high + margin + 3 * (high - low)) for low, high in window
    )


def without_noise(spread: Spread) -> Spread:
    """Routes that agree differ in their last digits; this makes them equal."""
    return tuple([NOISELESS.plus(v) if type(v) is Decimal else v for v in spread])


def distinct(spreads: Iterable[Spread]) -> list[Spread]:
    kept, seen = [], []
    for spread in spreads:
        if (clean := without_noise(spread)) not in seen:
            seen.append(clean)
            kept.append(spread)
    return kept


def middle(spread: Spread) -> Value:
    return (spread[0] + spread[1]) / 2 if spread[1:] and type(spread[0]) is Decimal else spread[0]


@cache
def unit(places: int) -> Decimal:
    return Decimal(1).scaleb(-places)

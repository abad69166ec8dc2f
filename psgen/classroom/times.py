"""Read times of submission, and recognise answers that a spreadsheet turned into dates."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache

lazy from dateutil.parser import parse

MAX_TIME_LENGTH = 80

_NUMERIC_DAY = r"(\d\d?)([-/.]) ?\d\d?\2 ?(?:\d\d){1,2}"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_SHOWN_AS_DATE = (
    rf"(?i)(?:{_NUMERIC_DAY}|\d{{4}}[-/]\d\d?[-/]\d\d?|\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d{{2,4}})?"
    rf"|{_MONTH}[-./ ]+\d{{1,4}}(?:, \d{{4}})?)(?:[ T]\d\d?:[\d:]+(?: [AP]M)?)?"
)


@dataclass(frozen=True)
class When:
    """A time as written, with each instant that it may mean.

    `3/4/2026 9:23` has two readings, month first and then day first, unless its column settles the
    order. A day alone reads as its start and its end. Text that is no time has no reading.
    """

    text: str
    readings: tuple[datetime, ...]


def read_times(column: Sequence[str]) -> list[When | None]:
    """The times in one column, which share an order of day and month. An empty cell is None."""
    readings = {text: _readings(text) for text in set(column)}
    orders = {"month", "day"}.intersection(*filter(None, readings.values()))

    def when(text: str) -> When:
        kept = [times for order, times in readings[text].items() if order in orders or not orders]
        return When(text, tuple(dict.fromkeys(t for times in kept for t in times)))

    return [None if text in ("", "-") else when(text) for text in column]


def plain_date(cell: str) -> str:
    """`3-Apr` as `2000-04-03`, and any cell that is no date as it is. 2000 stands for no year."""
    if not _shown_as_date(cell):
        return cell
    day = _parse(cell, 2000)
    return day.date().isoformat() if day else cell


def _shown_as_date(cell: str) -> bool:
    return 5 <= len(cell) <= MAX_TIME_LENGTH and bool(re.fullmatch(_SHOWN_AS_DATE, cell))


def _readings(text: str) -> dict[str, tuple[datetime, ...]]:
    """What the text means if the month comes first, and if the day does, where that is possible."""
    if len(text) > MAX_TIME_LENGTH:
        return {}
    if re.match(r"\d{4}-\d\d-\d\d[ T]\d", text):
        with suppress(ValueError):
            return dict.fromkeys(("month", "day"), (datetime.fromisoformat(text),))
    if re.fullmatch(r"[3-6]\d{4}[.,]\d+", text):  # a spreadsheet's count of days, unformatted
        since = timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
        return dict.fromkeys(("month", "day"), (datetime(1899, 12, 30) + since,))
    # A class shares a few days, so a day is parsed apart from its clock time, and only once.
    day, *clock = re.split(r"[ ,T]+(?=\d\d?:\d\d)", " ".join(text.split()), maxsplit=1)
    clocks = [time.min, time.max]
    if clock:
        # dateutil reads GMT+1 as POSIX does, an hour behind; Google means an hour ahead.
        if not (parsed := _parse(re.sub(r"(GMT|UTC)(?=[-+])", "", clock[0]), 2000)):
            return {}
        clocks = [parsed.timetz()]
    return {
        order: tuple(datetime.combine(each, clock) for clock in clocks)
        for order, each in _days(day).items()
    }


@lru_cache(maxsize=1024)
def _days(text: str) -> dict[str, date]:
    if numeric := re.fullmatch(_NUMERIC_DAY, text):
        orders = ("day",) if numeric[2] == "." else ("month", "day")
        days = {order: _parse(text.replace(" ", ""), 2000, order == "day") for order in orders}
        return {o: d.date() for o, d in days.items() if d and getattr(d, o) == int(numeric[1])}
    day = _parse(text, 1)
    return dict.fromkeys(("month", "day"), day.date()) if day and 1970 < day.year < 2999 else {}


def _parse(text: str, year: int, day_first: bool = False) -> datetime | None:
    try:
        # A zone known only by its letters, such as EST, is the instructor's own.
        parsed = parse(
            text, default=datetime(year, 1, 1), dayfirst=day_first, tzinfos=lambda _, offset: offset
        )
        parsed.utcoffset()  # refuses an impossible zone
    except ValueError, ArithmeticError:
        return None
    return parsed

"""What each LMS's gradebook download looks like, and what its upload needs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from psgen.errors import InputError, suggest
from psgen.files.tables import Table
from psgen.quiz.roster import plain


@dataclass(frozen=True)
class Lms:
    name: str
    signature: frozenset[str]  # plain headers, one of which gives the LMS away
    identity: frozenset[str]  # plain headers of the other columns that an upload keeps
    item: str  # a marks column's header, with its `title` and perhaps its `kind` and `points`
    new_item: str  # the header that makes a new column, if an upload can
    upload: str
    excused: str = ""
    closing: str = ""  # the plain header of a column that must come last

    def match_item(self, header: str) -> re.Match[str] | None:
        return re.fullmatch(self.item, header, re.IGNORECASE)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CANVAS = Lms(
    "Canvas",
    signature=_words("sisloginid sisuserid"),
    identity=_words("student lastname firstname id integrationid rootaccount section"),
    item=r"(?P<title>.+) \(\d+\)",
    new_item="{title}",
    upload="In Canvas, open Grades and choose Import.",
    excused="EX",
)
BRIGHTSPACE = Lms(
    "Brightspace",
    signature=_words("endoflineindicator"),
    identity=_words("orgdefinedid username"),
    item=r"(?P<title>.+) Points Grade(?: <(?:.*MaxPoints:(?P<points>[\d.,]+))?.*>)?",
    new_item="{title} Points Grade",
    upload="In Brightspace, open Grades and choose Import.",
    closing="endoflineindicator",
)
BLACKBOARD = Lms(
    "Blackboard",
    signature=_words("lastaccess availability"),
    identity=_words("lastname firstname username studentid"),
    item=r"(?P<title>.+?)(?: \[Total Pts: (?:up to )?(?P<points>[\d.,]+) ?(?P<kind>.*)\])? ?\|\d+",
    new_item="",  # a column made by an upload holds text and is worth no points
    upload="In Blackboard's Grade Center, choose Work Offline, then Upload.",
)
MOODLE = Lms(
    "Moodle",
    signature=_words("lastdownloadedfromthiscourse idnumber"),
    identity=_words("firstname lastname surname username emailaddress"),
    item=r"(?:[^:]+: )?(?P<title>.+) \((?P<kind>Real|Percentage|Letter)\)",
    new_item="{title}",
    upload="In Moodle, open Grades, then Import. Identify users by e-mail address or ID number, "
    "and map the marks column to its grade item.",
    closing="lastdownloadedfromthiscourse",
)


def recognise(name: str, header: Sequence[str]) -> Lms:
    names = set(map(plain, header))
    for lms in (CANVAS, BRIGHTSPACE, BLACKBOARD, MOODLE):
        if lms.signature & names:
            return lms
    raise InputError(
        f"{name}: this is not a gradebook from Canvas, Moodle, Brightspace or Blackboard. "
        "Download the gradebook in English, and leave its columns as they are."
    )


def find_column(table: Table, lms: Lms, wanted: str, must_exist: bool) -> int | None:
    """The marks column with this header or title."""
    items = {i: match for i, name in enumerate(table.header) if (match := lms.match_item(name))}
    found = [i for i in items if _same(table.header[i], wanted)] or [
        i
        for i, item in items.items()
        # Moodle puts the activity's kind first, and a title may hold a colon of its own.
        if any(_same(t, wanted) for t in (item["title"], item.string[: item.end("title")]))
        and (lms is not MOODLE or item["kind"].lower() == "real")
    ]
    if len(found) > 1:
        names = " and ".join(f"`{table.header[i]}`" for i in found)
        raise InputError(f"{table.name}: {names} both fit `{wanted}`. Name the column in full.")
    if not found and must_exist:
        titles = suggest(wanted, (item["title"] for item in items.values()))
        raise InputError(
            f"{table.name}: there is no column `{wanted}`. Create it in {lms.name} and download "
            f"the gradebook again, or name another. {titles}".strip()
        )
    kind = items[found[0]].groupdict().get("kind") if found else None
    if kind and kind.lower() not in ("real", "score"):
        raise InputError(
            f"{table.name}: `{table.header[found[0]]}` does not show points. "
            f"Make {lms.name} show it as a score, and download the gradebook again."
        )
    return found[0] if found else None


def _same(first: str, second: str) -> bool:
    """Alike but for case and punctuation: `Quiz 1.1` is `quiz1-1`, and is not `Quiz 11`."""
    words = [re.findall(r"\d+|[^\W\d_]+", text.casefold()) for text in (first, second)]
    return words[0] == words[1]

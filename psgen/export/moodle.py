"""Moodle XML: a category for each pool, holding cloze questions or essays."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from html import escape
from math import gcd, lcm
from posixpath import basename

from psgen.export.html import WITH_TEX, Page
from psgen.export.model import Blank, Item, Pool, Written
from psgen.export.packing import numeral, xml
from psgen.export.tasks import Limits
from psgen.render.plain import marks_text
from psgen.render.terminal import to_text

LIMITS = Limits()

_SLOT = re.compile("\0(\\d+)\0")
_LIKE_A_GAP = re.compile(r"\{(?=\d*:|#)")
_SPACED = '<span style="display: inline-block; margin: 0.3em 0">{}</span>'  # or fractions touch


def write_item(item: Item) -> Written:
    asking, solving, guiding = (
        Page(WITH_TEX, lambda path: f"@@PLUGINFILE@@/{basename(path)}") for _ in range(3)
    )
    essay = item.blanks[0].is_essay
    text = asking.question(item, lambda number, _: "" if essay else f"\0{number - 1}\0")
    if not essay:
        gaps = list(map(_gap, item.blanks, weights(item)))
        text = _SLOT.sub(lambda slot: gaps[int(slot[1])], _LIKE_A_GAP.sub("&#123;", text))
    fields = {
        "questiontext": (text, _encoded(asking)),
        "generalfeedback": (solving.solution(item), _encoded(solving)),
    }
    if essay:
        fields["graderinfo"] = (guiding.rubric(item), {})
    return Written(
        item.ident, xml("moodle-question.xml", item=item, essay=essay, fields=fields), {}
    )


def package(ident: str, title: str, pools: Sequence[Pool]) -> bytes:
    pieces = [b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n']
    for pool in pools:
        names = (title, f"{pool.name} ({marks_text(pool.marks)})")
        path = "/".join(name.strip("/ ").replace("/", "//") for name in names)
        pieces += [xml("moodle-category.xml", path=path), *(item.xml for item in pool.items)]
    return b"".join([*pieces, b"</quiz>\n"])


def weights(item: Item) -> list[int]:
    """A gap's weight must be whole: its marks, or else the least numbers in their proportions."""
    marks = [blank.marks for blank in item.blanks]
    scale = lcm(*(each.denominator for each in marks))
    whole = [each.numerator * scale // each.denominator for each in marks]
    return whole if scale == 1 else [each // gcd(*whole) for each in whole]


def _gap(blank: Blank, weight: int) -> str:
    kind = "NUMERICAL" if blank.bands else "MULTIRESPONSE" if blank.select_all else "MULTICHOICE_V"
    answers = (
        _credit(*credit.as_integer_ratio()) + answer + (feedback and f"#{feedback}")
        for credit, answer, feedback in _answers(blank)
    )
    return f"{{{weight}:{kind}:{'~'.join(answers)}}}"


def _answers(blank: Blank) -> Iterator[tuple[Fraction, str, str]]:
    for band in blank.bands:
        middle, tolerance = (band.low + band.high) / 2, (band.high - band.low) / 2
        yield band.credit, f"{numeral(middle)}:{numeral(tolerance)}", _pop_up(band.feedback)
    if blank.otherwise:
        yield blank.otherwise, "*", ""
    for choice in blank.choices:
        cancels_all = blank.select_all and not choice.right
        credit = Fraction(-1) if cancels_all else choice.credit
        yield credit, _SPACED.format(_typeset(choice.text)), _typeset(choice.feedback)


@lru_cache(64)
def _credit(top: int, bottom: int) -> str:
    """Always written, so that an option may itself begin with `=` or `%`."""
    return "=" if top == bottom else f"%{numeral(Fraction(100 * top, bottom))}%"


@lru_cache(4096)
def _typeset(markdown: str) -> str:
    return _quoted(WITH_TEX.inline(markdown))


@lru_cache(4096)
def _pop_up(markdown: str) -> str:
    """Moodle shows a number's feedback in a pop-up, where it typesets no TeX."""
    return _quoted(escape(to_text(markdown), quote=False).replace("\n", "<br>"))


def _quoted(html: str) -> str:
    r"""Moodle decodes a gap's entities once, then `\}` and `\#`. It has no escape for `~`."""
    html = re.sub(r"\\\Z", "&#92;", html.replace("~", "&#126;"))
    return html.replace("&", "&amp;").replace("#", r"\#").replace("}", r"\}")


def _encoded(page: Page) -> dict[str, str]:
    return {basename(path): b64encode(data).decode() for path, data in page.files.items()}

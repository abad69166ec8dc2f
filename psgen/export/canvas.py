"""QTI 1.2 as Canvas reads it: one quiz, with a group for each pool and one blank to an item."""

from collections.abc import Sequence

from psgen.errors import InputError
from psgen.export.html import WITH_TEX, Page
from psgen.export.model import Item, Pool, Written
from psgen.export.packing import xml, zipped
from psgen.export.tasks import Limits

LIMITS = Limits(one_blank=True, decimals=4, rewards_ticking_all=True)

_LONGEST_TEXT = 16 * 1024  # the importer puts an apology in place of a longer one


def write_item(item: Item) -> Written:
    page = Page(WITH_TEX, lambda path: f"%24IMS-CC-FILEBASE%24/{path}")
    (blank,) = item.blanks
    text = page.question(item, lambda *_: "")
    if len(text) > _LONGEST_TEXT:
        raise InputError(
            f"{item.name}, {item.title}: its text is {len(text):,} characters of HTML, and Canvas "
            f"discards one of over {_LONGEST_TEXT:,}. Shorten it, or give its table by `dataset()`."
        )
    written = xml(
        "canvas-item.xml",
        item=item,
        kind="essay" if blank.is_essay else "numerical" if blank.bands else "multiple_choice",
        text=text,
        solution=page.solution(item),
        # Canvas gives full credit to every number that is listed.
        ranges=[band for band in blank.bands if band.credit == 1],
        choices=blank.choices,
        phrase=_phrase,
    )
    return Written(item.ident, written, page.files)


def package(ident: str, title: str, pools: Sequence[Pool]) -> bytes:
    files = {path: data for pool in pools for i in pool.items for path, data in i.files.items()}
    values = {"ident": ident, "title": title, "pools": pools}
    return zipped(
        {
            "imsmanifest.xml": xml("canvas-manifest.xml", files=files, **values),
            f"{ident}/assessment_meta.xml": xml("canvas-settings.xml", **values),
            f"{ident}/{ident}.xml": xml("canvas-quiz.xml", **values),
            **files,
        }
    )


def _phrase(markdown: str) -> str:
    """Canvas sheds a tag that has no attribute, and would then show `<` as `&lt;`."""
    return f'<span class="phrase">{WITH_TEX.inline(markdown)}</span>'

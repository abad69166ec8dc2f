"""IMS QTI 2.1: a test with a section for each pool, and a file for each item."""

from collections.abc import Sequence

from psgen.export.html import WITH_MATHML, Page
from psgen.export.model import Blank, Item, Pool, Written
from psgen.export.packing import xml, zipped
from psgen.export.tasks import Limits

LIMITS = Limits()


def write_item(item: Item) -> Written:
    page = Page(WITH_MATHML, str)
    notes = dict.fromkeys(
        (task.letter, each.feedback)
        for task in item.tasks
        for blank in task.blanks
        for each in (blank.bands or blank.choices)
        if each.feedback
    )
    written = xml(
        "qti-item.xml",
        item=item,
        essay=item.blanks[0].is_essay,
        blanks=[(task.letter, blank) for task in item.tasks for blank in task.blanks],
        text=page.question(item, _interaction),
        solution=page.solution(item),
        notes={note: f"NOTE{number}" for number, note in enumerate(notes, 1)},
        inline=WITH_MATHML.inline,
    )
    return Written(item.ident, written, page.files)


def package(ident: str, title: str, pools: Sequence[Pool]) -> bytes:
    items = [item for pool in pools for item in pool.items]
    return zipped(
        {
            "imsmanifest.xml": xml("qti-manifest.xml", ident=ident, items=items),
            f"{ident}.xml": xml("qti-test.xml", ident=ident, title=title, pools=pools),
            **{f"{item.ident}.xml": item.xml for item in items},
            **{path: data for item in items for path, data in item.files.items()},
        }
    )


def _interaction(number: int, blank: Blank) -> str:
    return xml(
        "qti-interaction.xml", number=number, blank=blank, inline=WITH_MATHML.inline
    ).decode()

"""What the writers share: the XML layouts, numbers as text, and zip files."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from io import BytesIO
lazy from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from psgen.expressions.numbers import REALS, real, round_to
from psgen.render.plain import printable
from psgen.resources import TEMPLATES

_MARK_PLACES = 7  # as many as Moodle stores


def numeral(value: Decimal | Fraction | int) -> str:
    """With no exponent, no trailing zero and no sign on 0."""
    number = value if isinstance(value, Decimal) else real(round_to(value, _MARK_PLACES))
    return f"{number.normalize(REALS):f}" if number else "0"


def _cdata(text: str) -> Markup:
    """For Moodle, whose XML reader drops a space that stands between two entities."""
    return Markup(f"<![CDATA[{text.replace(']]>', ']]]]><![CDATA[>')}]]>")


_LAYOUTS = Environment(
    loader=FileSystemLoader(TEMPLATES / "export"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_LAYOUTS.filters.update(cdata=_cdata, numeral=numeral, printable=printable)


def xml(layout: str, **values: object) -> bytes:
    """Every value is escaped, HTML too, unless the layout says that it is `safe`."""
    return _LAYOUTS.get_template(layout).render(values).encode()


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes, at any time and on any system."""
    with ZipFile(whole := BytesIO(), "w") as archive:
        for path, data in files.items():
            entry = ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a readable file
            archive.writestr(entry, data, ZIP_DEFLATED, compresslevel=2)
    return whole.getvalue()

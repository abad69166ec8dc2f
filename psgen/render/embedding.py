"""What a page carries inside itself: styles, scripts, the maths font, figures and data files."""

import csv
import io
from base64 import b64encode
from functools import cache, lru_cache
from hashlib import sha256

from markupsafe import Markup

from psgen.problems.content import Dataset, Figure
from psgen.resources import TEMPLATES


def read(*names: str) -> str:
    return "".join((TEMPLATES / name).read_text("utf-8") for name in names)


@cache
def assets(*names: str) -> Markup:
    """A web page's head: the base styles, any named `.css` and `.js` files, and a policy.

    The policy lets nothing else run, and nothing at all be loaded or sent.
    """
    font = _address("font/woff2", (TEMPLATES / "maths" / "maths.woff2").read_bytes())
    css = read("base.css", "screen.css", *(name for name in names if name.endswith(".css")))
    css += f'@font-face {{ font-family: "psgen maths"; src: url({font}) }}'
    script = read(*(name for name in names if name.endswith(".js")))
    policy = (
        f"default-src 'none'; style-src {_hash(css)}; script-src {_hash(script)}; "
        "font-src data:; img-src data:; base-uri 'none'; form-action 'none'"
    )
    head = f'<meta http-equiv="Content-Security-Policy" content="{policy}"/>\n<style>{css}</style>'
    return Markup(head + (script and f'\n<script type="module">{script}</script>'))


@lru_cache(32)  # a sheet's figures come again in its key
def image(figure: Figure) -> Markup:
    from psgen.render.plots import describe, to_svg

    source = _address("image/svg+xml", to_svg(figure).encode())
    return Markup('<img class="figure" alt="{}" src="{}"/>').format(describe(figure), source)


def csv_address(dataset: Dataset) -> str:
    file = io.StringIO()
    csv.writer(file).writerows([dataset.header, *dataset.rows])
    return _address("text/csv", file.getvalue().encode())


def _address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"

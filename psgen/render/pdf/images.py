"""Formulas in the form that WeasyPrint asks of an image: a size, and a way to draw."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Any

from psgen.render.pdf.maths.embedding import FONT_NAME, embed
from psgen.render.pdf.maths.formula import Formula
from psgen.render.pdf.maths.lines import set_lines

SCHEME = "maths:"
# A formula's depth is rounded up to whole steps, and set by a class where there is one:
# WeasyPrint shares the work of styling between like elements, unless they have a `style`.
STEP = 0.175  # ems
CLASSES = range(24)
# A clipped image is drawn after the text, out of reading order. In a table, a width given as a
# percentage would let the column squeeze the formula to nothing.
FIT = "img { overflow: visible; max-width: 100% } td img, th img { max-width: 90vw }"


def placeholder(tex: str, display: bool, measure: float) -> str:
    """An image whose address holds the formula. In text, it is lowered so that baselines meet."""
    address = f"{SCHEME}{display:d}/{measure:g}/{tex.encode().hex()}"
    steps = _steps(_formula(address))
    if measure:
        return f'<img src="{address}" class="lines"/>'
    lowered = f'class="lower{steps}"' if steps in CLASSES else f'style="{_lower(steps)}"'
    return f'<img src="{address}" {lowered}/>'


@lru_cache(maxsize=1024)
def _formula(address: str) -> Formula:
    display, measure, tex = address.removeprefix(SCHEME).split("/")
    return set_lines(bytes.fromhex(tex).decode(), display == "1", float(measure))


def stylesheet() -> str:
    rules = (f".lower{steps} {{ {_lower(steps)} }}" for steps in CLASSES)
    return f"{FIT} .lines {{ display: block }} {''.join(rules)}"


def _steps(formula: Formula) -> int:
    return ceil(formula.depth / STEP)


def _lower(steps: int) -> str:
    return f"vertical-align: {-steps * STEP:.3f}em"


@dataclass
class FormulaImage:
    formula: Formula

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[float, ...]:
        width, height = self.formula.width, self.formula.height + _steps(self.formula) * STEP
        return width * font_size, height * font_size, width / height

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        em = width / self.formula.width
        stream.set_color(style["color"])
        stream.stream.append(
            f"{em:.3f} 0 0 {-em:.3f} 0 {self.formula.height * em:.3f} cm {self.formula.drawing}"
        )


class Images(dict[str, Any]):
    """One document's image cache, which already holds every formula."""

    def __contains__(self, address: object) -> bool:
        return str(address).startswith(SCHEME) or super().__contains__(address)

    def __missing__(self, address: str) -> FormulaImage:
        image = self[address] = FormulaImage(_formula(address))
        return image

    def embed_font(self, pdf: Any) -> None:
        """Add the glyphs that the formulas drew to a finished PDF."""
        formulas = [image.formula for image in self.values() if isinstance(image, FormulaImage)]
        if glyphs := frozenset().union(*(formula.glyphs for formula in formulas)):
            resources = _follow(pdf, _follow(pdf, pdf.page_references[0])["Resources"])
            _follow(pdf, resources["Font"])[FONT_NAME] = embed(glyphs, pdf)


def _follow(pdf: Any, reference: bytes) -> Any:
    return pdf.objects[int(reference.split()[0])]

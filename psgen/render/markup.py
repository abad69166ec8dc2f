"""Markdown with TeX to well-formed XHTML. It holds no raw HTML, link, image or style."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from psgen.render import tables, wrapping
from psgen.render.mathml import to_mathml
from psgen.render.plain import printable
from psgen.render.shapes import TERM, by_shape
from psgen.render.wrapping import JOINT

type Maths = Callable[[str, bool], str]
"""Turns TeX into an inline element: in display style if the flag is set, otherwise text style."""

type PaperMaths = Callable[[str, bool, float], str]
"""Also takes pieces with `wrapping.JOINT` between them, and a width at which to wrap them, or 0."""

# Until it is typeset, a formula stands between two NULs, after a letter that gives its style.
_FORMULA = re.compile("\0([DT])([^\0]*)\0")
_FORMULA_AND_STOP = re.compile("(\0T[^\0]*\0)([.,;:?!)]*)")
_LINE = re.compile('<span class="line"[^>]*>\0D(.*?)\0</span>', re.DOTALL)
_WHOLE = re.compile('<span class="whole">\0T([^\0]*)\0([^<]*)</span>')


class Typesetter:
    """Makes HTML whose formulas are set by `maths`, or as MathML by default.

    Given the `width` of a page in characters, it folds the tables that are wider.
    """

    def __init__(self, maths: Maths = to_mathml, width: int | None = None) -> None:
        def with_maths(layout: Callable[[str], str]) -> Callable[[str], str]:
            def convert(source: str) -> str:
                html = tables.fold(layout(source), width) if width else layout(source)
                return self._set(html)

            # MathML copies its numbers. Other output, such as a box of some width, may not.
            return by_shape(convert) if maths is to_mathml and not width else convert

        self._maths = maths
        self._block = with_maths(_block)
        self._inline = with_maths(_inline)
        self._line = with_maths(_line)

    def block(self, markdown: str) -> Markup:
        """Paragraphs, lists, tables, code and displayed formulas."""
        return Markup(self._block(markdown))

    def inline(self, markdown: str) -> Markup:
        """A phrase, with no paragraph around it."""
        return Markup(self._inline(markdown))

    def line(self, tex: str) -> Markup:
        """A displayed formula, which wraps with a hanging indent."""
        return Markup(self._line(tex))

    def _set(self, html: str) -> str:
        return _FORMULA.sub(lambda found: self._maths(found[2], found[1] == "D"), html)


class PaperTypesetter(Typesetter):
    """Every box costs time to print. So a displayed formula is one box, which breaks its own lines
    at `measure` ems, and a formula in text takes in the stop that follows it.
    """

    def __init__(self, maths: PaperMaths, width: int, measure: float) -> None:
        super().__init__(lambda tex, display: maths(tex, display, 0), width)
        self._lines = lambda found: maths(found[1].replace("\0\0D", JOINT), True, measure)

    def _set(self, html: str) -> str:
        html = _WHOLE.sub(lambda found: f"\0T{found[1]}{JOINT}\\text{{{found[2]}}}\0", html)
        return super()._set(_LINE.sub(self._lines, html))


def _formula(tex: str, style: str) -> str:
    return "".join(f"\0{style}{piece}\0" for piece in wrapping.split(tex))


def _displayed(tex: str) -> str:
    """A line that may have to scroll can be reached by keyboard."""
    wide = max(map(wrapping.width, wrapping.split(tex))) > wrapping.PIECE_WIDTH
    focus = ' tabindex="0"' if wide else ""
    return f'<span class="line"{focus}>{_formula(tex, "D")}</span>'


def _keep_stops(html: str) -> str:
    """No line may start with the full stop that follows a formula."""
    return _FORMULA_AND_STOP.sub(
        lambda found: f'<span class="whole">{found[0]}</span>' if found[2] else found[0], html
    )


def _adjust(state: StateCore) -> None:
    """Put headings below the page's own, and align cells by class, as the page allows no style."""
    for token in state.tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
        elif style := token.attrs.pop("style", ""):
            token.attrs["class"] = str(style).removeprefix("text-align:")


def _rule(render: Callable[[str], str]) -> Callable[..., str]:
    def rule(_renderer: object, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return render(tokens[index].content)

    return rule


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["link", "image", "autolink", "reference"])
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    parser.core.ruler.push("adjust", _adjust)
    parser.add_render_rule("math_inline", _rule(lambda tex: _formula(tex, "T")))
    parser.add_render_rule("math_inline_double", _rule(_displayed))
    parser.add_render_rule("math_block", _rule(_displayed))
    parser.add_render_rule("table_open", lambda *_: '<div class="scroll" tabindex="0"><table>')
    parser.add_render_rule("table_close", lambda *_: "</table></div>")
    return parser


_MARKDOWN = _parser()


def _render_block(markdown: str) -> str:
    html = _MARKDOWN.render(printable(markdown)).strip()
    return _keep_stops(html).replace("<pre>", '<pre tabindex="0">')


def _render_inline(markdown: str) -> str:
    return _keep_stops(_MARKDOWN.renderInline(printable(markdown)))


def _render_line(tex: str) -> str:
    return _displayed(printable(tex))


_block, _inline = by_shape(_render_block), by_shape(_render_inline)
_line = by_shape(_render_line, TERM)

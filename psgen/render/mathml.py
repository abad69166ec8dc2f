"""TeX to MathML that is well formed, holds nothing but mathematics, and suits MathML Core."""

import re
from functools import partial
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from psgen.errors import InputError
from psgen.render.mathml_repairs import repair
from psgen.render.plain import CONTROL
from psgen.render.shapes import STAND_IN, TERM, by_shape

MAX_FORMULA_LENGTH = 20_000
MAX_FORMULA_DEPTH = 40

_TOKEN = re.compile(r"\\begin\s*\{[^{}]*\}|\\[a-zA-Z]+|\\.|[{}%]", re.DOTALL)
_NUMBER = r"[0-9]++(?:\.[0-9]++)?+"
_TERM = rf"-?(?:{_NUMBER}|\\frac\{{-?{_NUMBER}\}}\{{-?{_NUMBER}\}})"
_FACTOR = rf"(?:{_TERM}|\({_TERM}\)|\\left\({_TERM}\\right\))(?:\^\{{[0-9]++\}})?+"
_ARITHMETIC = re.compile(  # numbers and signs alone, which always typeset
    rf"(?:\{{\}})?+(?:{_FACTOR}|[-+= ]|\\(?:times|div|approx|pm) )++"
)
_ENVIRONMENT = re.compile(
    r"\{(([pbBvV]|small)?matrix|array|cases|aligned|align\*|split|gathered)\}"
)
_REFUSED = re.compile(
    r"\\(href|style|class|unicode|rule|[a-z]*color(box)?|def|(re)?new(command|environment)"
    r"|DeclareMathOperator)"
)
_REWRITES = (
    (re.compile(r"(\\(?:begin|end))\{aligned\}"), r"\1{split}"),
    (re.compile(r"(\\(?:begin|end))\{gathered\}"), r"\1{displaylines}"),
    # In a group of their own, a matrix's brackets stretch to it and take a power as one.
    (re.compile(r"\\begin\{\w*matrix\*?\}"), r"{\g<0>"),
    (re.compile(r"\\end\{\w*matrix\*?\}"), r"\g<0>}"),
    (re.compile(r"\\\\\[[0-9.]+[a-z]{2}\]"), r"\\\\"),
)
_LAYOUT_ATTRIBUTES = re.compile(
    r"xmlns|display(style)?|scriptlevel|math(variant|size)|accent|form|fence|separator|stretchy"
    r"|largeop|movablelimits|(min|max)size|[lr]space|width|height|depth|line(thickness|break)"
    r"|notation|(row|column)(align|spacing|lines)"
)
_ARGUMENTS = dict.fromkeys(("mfrac", "mroot", "msub", "msup", "mover", "munder"), 2) | {
    "msubsup": 3,
    "munderover": 3,
}


class _Fault(Exception):
    """What is wrong with a formula, as the end of a sentence."""


def to_mathml(tex: str, display: bool = False) -> str:
    """One `<math>` element. Raises `InputError` for TeX that does not typeset."""
    return _block(tex) if display else _inline(tex)


def check_tex(tex: str) -> None:
    """Raises what `to_mathml` would. Plain arithmetic, as most working is, needs no parsing."""
    if len(tex) > MAX_FORMULA_LENGTH or not _ARITHMETIC.fullmatch(tex):
        to_mathml(tex)


def _convert(tex: str, display: str) -> str:
    try:
        _check_source(tex)
        math = _parse(tex, display)
        repair(math)
        _check_tree(math)
    except _Fault as fault:
        quoted = CONTROL.sub("?", tex if len(tex) < 200 else f"{tex[:200]}…")
        raise InputError(f"The formula `{quoted}` cannot be typeset: {fault}.") from None
    if display == "inline":
        del math.attrib["display"]
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _term(tex: str) -> str:
    """The elements of a number or a fraction, as they stand in a row."""
    return _alone(tex).partition("<mrow>")[2].removesuffix("</mrow></math>")


_alone = by_shape(partial(_convert, display="inline"))
_inline = by_shape(_alone, TERM, f"<mn>{STAND_IN}</mn>", _term)
_block = by_shape(by_shape(partial(_convert, display="block")), TERM, f"<mn>{STAND_IN}</mn>", _term)


def _check_source(tex: str) -> None:
    if len(tex) > MAX_FORMULA_LENGTH:
        raise _Fault(f"it is over {MAX_FORMULA_LENGTH:,} characters long. Split it")
    depth = 0
    for token in _TOKEN.findall(tex):
        depth += (token == "{") - (token == "}")
        if depth < 0:
            raise _Fault("a `}` has no `{`")
        if depth > MAX_FORMULA_DEPTH:
            raise _Fault(f"its braces are nested over {MAX_FORMULA_DEPTH} deep")
        if token == "%":
            raise _Fault("`%` would hide the rest of it. Write `\\%`")
        if token.startswith(r"\begin") and not _ENVIRONMENT.search(token):
            raise _Fault(f"`{token}` is not a known environment")
        if _REFUSED.fullmatch(token):
            raise _Fault(f"`{token}` is not allowed. Formulas have no links, styles or macros")
    if depth:
        raise _Fault("a `{` has no `}`")


def _parse(tex: str, display: str) -> Element:
    for pattern, replacement in _REWRITES:
        tex = pattern.sub(replacement, tex)
    try:
        return convert_to_element(tex if tex.strip() else "{}", display=display)
    except Exception as error:  # the library's errors share no base class
        raise _Fault(
            "check that each command, `^` and `_` has its argument, "
            "each `\\left` its `\\right`, and each `\\begin` its `\\end`"
        ) from error


def _check_tree(math: Element) -> None:
    """The library passes on what it does not understand, so look for that in its output."""
    for element in math.iter():
        text = element.text or ""
        if element.tag != "mtext" and re.match(r"\\.", text):
            raise _Fault(f"`{text}` is not a known command")
        if element.tag == "mi" and text in ("{", "}", "$", "\\"):
            raise _Fault(f"`{text}` is out of place")
        if CONTROL.search(text):
            raise _Fault("it holds a control character")
        if len(element) != _ARGUMENTS.get(element.tag, len(element)):
            raise _Fault("a command, `^` or `_` lacks an argument")
        for name, value in element.items():
            plain = name == "xmlns" or re.fullmatch(r"[-+. a-zA-Z0-9]*", value)
            if not (plain and _LAYOUT_ATTRIBUTES.fullmatch(name)):
                raise _Fault(f"it sets `{name}` in a way that is not supported")

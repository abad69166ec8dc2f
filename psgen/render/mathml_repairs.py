"""Changes to latex2mathml's tree, so that browsers and ziamath space and draw it as TeX would."""

import re
import unicodedata
from contextlib import suppress
from xml.etree.ElementTree import Element

_ENTITY = re.compile(r"&#x([0-9A-Fa-f]{4,5});")
_ROWS = frozenset(("math", "mrow", "mstyle", "mtd", "msqrt", "mpadded", "mphantom", "menclose"))
_SCRIPTS = frozenset(("msub", "msup", "msubsup", "munder", "mover", "munderover"))
_SIGNS = frozenset("+−±∓")
_ORDINARY = frozenset("∞∂∇⊤∅′")
_TIGHT = frozenset("|‖/.!?")
_CLOSING = frozenset(")]}⟩⌋⌉!…⋯")
_FENCES = frozenset("()[]{}|‖")
_ACCENTS = {"^": "ˆ", "¯": "¯", "~": "˜", "˙": "˙", "―": "‾"}
_WIDE_ACCENTS = _ACCENTS | {"^": "\u0302", "~": "\u0303", "¯": "‾"}
_STYLES = {
    "bold": "BOLD",
    "italic": "ITALIC",
    "bold-italic": "BOLD ITALIC",
    "double-struck": "DOUBLE-STRUCK",
    "script": "SCRIPT",
    "sans-serif": "SANS-SERIF",
    "monospace": "MONOSPACE",
}


def repair(math: Element) -> None:
    """Repair a `<math>` element in place."""
    for element in math.iter():
        if element.text:
            _repair_token(element)
    for element in list(math.iter()):
        if element.tag in _ROWS:
            _space_row(element)
        elif element.tag == "mover" and len(element) == 2 and element[1].text in _ACCENTS:
            _place_accent(element)


def _repair_token(token: Element) -> None:
    text = _ENTITY.sub(lambda match: chr(int(match[1], 16)), token.text or "")
    if token.tag == "mtext":
        text = re.sub(r"\\([%&$#_{\xa0])", r"\1", text)
    elif text in _ORDINARY:
        token.tag = "mi"
        token.set("mathvariant", "normal")
    elif len(text) == 1 and (text in ":;…" or unicodedata.category(text) in ("Sm", "Ps", "Pe")):
        if token.tag == "mi" and text in ("{", "}") and token.text == text:
            return  # a stray brace, which is reported later
        token.tag = "mo"
    elif token.tag == "mo" and text.isalpha() and "movablelimits" not in token.attrib:
        token.tag = "mi"  # \operatorname
        token.set("mathvariant", "normal")
    elif re.fullmatch(r"\.[0-9]+", text):
        token.tag = "mn"
    elif re.fullmatch("[Α-Ω%]", text) and "mathvariant" not in token.attrib:
        token.set("mathvariant", "normal")
    # MathML Core knows only mathvariant="normal"; other styles are letters of their own.
    if token.tag != "mtext" and (style := _STYLES.get(token.get("mathvariant", ""))):
        text = "".join(_styled(character, style) for character in text)
        del token.attrib["mathvariant"]
    token.text = text


def _styled(character: str, style: str) -> str:
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(character, ""))
    for styled in (f"MATHEMATICAL {style} {name}", f"{style} {name}"):
        with suppress(KeyError):
            return unicodedata.lookup(styled)
    return character


def _space_row(row: Element) -> None:
    """Tell a sign from a subtraction, and close the gaps that TeX does not leave."""
    after_value, open_bar = False, False
    children = list(row)
    for child, following in zip(children, [*children[1:], None], strict=False):
        text = child.text or ""
        if child.tag == "mspace":
            if child.get("width", "").startswith("negative"):
                row.remove(child)
            continue
        if child.tag != "mo":
            base = child[0] if child.tag in _SCRIPTS and len(child) else child
            after_value = base.tag != "mo" or base.text in _FENCES
            if _is_function(base) and following is not None and _starts_operand(following):
                row.insert(list(row).index(following), Element("mspace", width="0.167em"))
            continue
        if text in _SIGNS:
            child.set("form", "infix" if after_value else "prefix")
        if text in _TIGHT or len(children) == 1 or (text in _SIGNS and not after_value):
            child.attrib.update(lspace="0", rspace="0")
        if text == "∑":  # it has no limits, so it stays the size of the text
            child.attrib.update(largeop="false", lspace="0.1em" if after_value else "0")
        if text == ":":
            child.attrib.update(lspace="0.1em", rspace="0.278em")
        open_bar ^= text in ("|", "‖")
        after_value = text in _CLOSING or (text in ("|", "‖") and not open_bar)


def _is_function(token: Element) -> bool:
    return token.tag == "mi" and len(token.text or "") > 1


def _starts_operand(element: Element) -> bool:
    first = next((each for each in element.iter() if each.text), None)
    return first is not None and first.tag in ("mi", "mn")


def _place_accent(mover: Element) -> None:
    accent = mover[1]
    wide = accent.text == "―" or len("".join(mover[0].itertext())) > 1
    mover.set("accent", "true")
    accent.text = (_WIDE_ACCENTS if wide else _ACCENTS)[accent.text or ""]
    accent.attrib = {"stretchy": "true" if wide else "false"}

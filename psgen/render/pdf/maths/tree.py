"""MathML made ready for ziamath, which takes less for granted than a browser does."""

from xml.etree.ElementTree import Element, SubElement, fromstring

from psgen.render.pdf.maths.spacing import LARGE_OPERATORS, SCRIPTED

MAX_DEPTH = 100  # of elements; a fraction in a fraction adds two

_TOKENS = frozenset(("mi", "mn", "mo", "mtext"))
_ROWS = frozenset(("math", "mrow", "mtd"))
_MATRIX_BRACKETS = frozenset("()[]{}|‖∥")
_TAKE_LIMITS = frozenset(("lim", "min", "max", "inf", "sup", "argmin", "argmax"))
_BESIDE = {"munder": "msub", "mover": "msup", "munderover": "msubsup"}
_WIDE_ACCENTS = {"ˆ": "\u0302", "˜": "\u0303", "‾": "―", "¯": "―"}  # the forms that can stretch


def parse(mathml: str) -> Element:
    math = fromstring(mathml)
    for element in math.iter():
        element.tag = element.tag.rpartition("}")[2]
    _prepare(math, math.get("display") == "block")
    return math


def _prepare(element: Element, display: bool, depth: int = 0) -> None:
    """State each element's style, and leave all spacing to the row that holds it."""
    if depth > MAX_DEPTH:
        raise ValueError("it is nested too deeply. Split it.")
    display = element.attrib.setdefault("displaystyle", str(display).lower()) == "true"
    if element.tag == "mstyle" or (element.tag in _TOKENS and not element.text):
        element.tag = "mrow"
    elif element.tag in _TOKENS:
        element.attrib.update(lspace="0", rspace="0")
        element.attrib.setdefault("stretchy", "false")
        if element.text == "~" and element.tag == "mo":
            element.text = "∼"
    elif element.tag in SCRIPTED:
        _place_scripts(element, display)
    elif [child.tag for child in element] == ["mo", "mtable", "mo"]:
        for bracket, form in ((element[0], "prefix"), (element[2], "postfix")):
            if bracket.text in _MATRIX_BRACKETS and "stretchy" not in bracket.attrib:
                bracket.attrib.update(stretchy="true", fence="true", form=form)
    elif element.tag == "msqrt" and not len(element):
        SubElement(element, "mrow")
    if element.tag in _ROWS and any(child.get("linebreak") == "newline" for child in element):
        _stack_lines(element)
    for position, child in enumerate(element):
        smaller = element.tag == "mfrac" or (element.tag in SCRIPTED and position > 0)
        in_matrix = child.tag == "mtable"  # unless it says otherwise, as `aligned` does
        _prepare(child, display and not smaller and not in_matrix, depth + 1)


def _place_scripts(element: Element, display: bool) -> None:
    base, script = element[0], element[1]
    if base.text in LARGE_OPERATORS and not display:
        element.tag = _BESIDE.get(element.tag, element.tag)
    elif display and element.tag == "msub" and base.text in _TAKE_LIMITS:
        element.tag = "munder"
    elif element.tag == "mover" and script.get("stretchy") == "true":
        script.text = _WIDE_ACCENTS.get(script.text or "", script.text)


def _stack_lines(row: Element) -> None:
    """A row with line breaks becomes a table of one column."""
    table = Element("mtable", displaystyle=row.attrib["displaystyle"])
    line = SubElement(SubElement(table, "mtr"), "mtd")
    for child in row:
        if child.get("linebreak") == "newline":
            line = SubElement(SubElement(table, "mtr"), "mtd")
        else:
            line.append(child)
    row[:] = [table]

"""TeX's spaces between the atoms of a row (The TeXbook, chapter 18)."""

import re
from enum import Enum, auto
from xml.etree.ElementTree import Element

THIN, MEDIUM, THICK = 3 / 18, 4 / 18, 5 / 18
SCRIPTED = frozenset(("msub", "msup", "msubsup", "munder", "mover", "munderover"))
LARGE_OPERATORS = frozenset("∑∏∐∫∬∭∮⋂⋃")


class Atom(Enum):
    ORDINARY = auto()
    NAME = auto()  # log, se: the MathML already has the space that follows
    OPERATOR = auto()
    BINARY = auto()
    RELATION = auto()
    OPEN = auto()
    CLOSE = auto()
    PUNCTUATION = auto()


_SYMBOLS = {
    Atom.OPERATOR: re.compile(f"[{''.join(sorted(LARGE_OPERATORS))}]|[a-zA-Z]{{2}}.*"),
    Atom.BINARY: re.compile("[-+−±∓×÷·⋅*∗∘∙•∩∪∧∨⊕⊖⊗⊙∖⋆]"),
    Atom.RELATION: re.compile("[=<>:∈-∍∝∣-∦∼-≋≍-⊋⊢-⊥⟂←-⇿⟵-⟿⩽⩾]+"),
    Atom.OPEN: re.compile(r"[(\[{⟨⌊⌈]"),
    Atom.CLOSE: re.compile(r"[)\]}⟩⌋⌉!]"),
    Atom.PUNCTUATION: re.compile("[,;]"),
}
_VALUES = (Atom.ORDINARY, Atom.NAME, Atom.CLOSE)


def gaps(row: list[Element], in_script: bool) -> list[float]:
    """The space in ems before each element."""
    spaces = []
    previous = None
    for element in row:
        if element.tag == "mspace":
            spaces.append(0.0)
            continue
        atom = _atom(element)
        if atom is Atom.BINARY and (previous not in _VALUES or element.get("form") == "prefix"):
            atom = Atom.ORDINARY  # a sign, as in "= −3"
        spaces.append(_gap(previous, atom, in_script) if previous else 0.0)
        previous = atom
    return spaces


def _atom(element: Element) -> Atom:
    while element.tag in SCRIPTED:
        element = element[0]
    text = element.text or ""
    if element.tag == "mi" and len(text) > 1 and text.islower():
        return Atom.NAME
    if element.tag != "mo":
        return Atom.ORDINARY
    if element.get("fence") == "true":
        return Atom.OPEN if element.get("form") == "prefix" else Atom.CLOSE
    return next((atom for atom, like in _SYMBOLS.items() if like.fullmatch(text)), Atom.ORDINARY)


def _gap(left: Atom, right: Atom, in_script: bool) -> float:
    if left is Atom.OPEN or right in (Atom.CLOSE, Atom.PUNCTUATION):
        return 0
    if Atom.RELATION in (left, right):
        return 0 if in_script or left is right else THICK
    if Atom.BINARY in (left, right):
        return 0 if in_script else MEDIUM
    if left is Atom.PUNCTUATION:
        return 0 if in_script else THIN
    if right in (Atom.OPERATOR, Atom.NAME) or (left is Atom.OPERATOR and right is not Atom.OPEN):
        return THIN
    return 0

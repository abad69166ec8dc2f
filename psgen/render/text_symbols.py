"""The Unicode characters that stand for TeX's symbols, accents and scripts."""

import unicodedata
from contextlib import suppress

ACCENTS = {
    r"\hat": "\u0302",
    r"\widehat": "\u0302",
    r"\bar": "\u0304",
    r"\overline": "\u0305",
    r"\tilde": "\u0303",
    r"\widetilde": "\u0303",
    r"\dot": "\u0307",
    r"\vec": "\u20d7",
}
FONTS: tuple[str, ...] = (
    r"\mathbf",
    r"\mathit",
    r"\mathsf",
    r"\mathtt",
    r"\mathcal",
    r"\mathbb",
    r"\mathrm",
)
FONTS += (r"\boldsymbol", r"\bm", r"\boxed", r"\underline")
MATRIX_FENCES = {
    "pmatrix": ("(", ")"),
    "bmatrix": ("[", "]"),
    "vmatrix": ("|", "|"),
    "cases": ("{", ""),
}

_NAMED = """
    sum Σ  prod Π  times ×  cdot ·  div ÷  pm ±  mp ∓  approx ≈  ne ≠  neq ≠  le ≤  leq ≤  ge ≥
    geq ≥  lt <  gt >  sim ~  equiv ≡  in ∈  to →  rightarrow →  leftarrow ←  gets ←
    Rightarrow ⇒  implies ⇒  iff ⇔  leftrightarrow ↔  infty ∞  partial ∂  dots …  ldots …  cdots ⋯
    vdots ⋮  top T  intercal T  prime ′  ast *  mid ∣  vert |  lvert |  rvert |  | ‖  colon :
    varepsilon ε  lambda λ  Lambda Λ
""".split()  # noqa: SIM905
_SYMBOLS = {rf"\{name}": text for name, text in zip(_NAMED[::2], _NAMED[1::2], strict=True)}
_SYMBOLS |= {"-": "−", "'": "′", "~": " ", r"\quad": "  ", r"\qquad": "    "}
_SYMBOLS |= dict.fromkeys((r"\ ", r"\;", r"\:"), " ")
_SILENT = ("style", "limits", "hline", "big", "bigl", "bigr", "Big", "Bigl", "Bigr", ",", "!")
_FUNCTIONS = ("log", "ln", "exp", "det", "min", "max", "Pr")
_ROLES = {
    **dict.fromkeys("=≈≠<>≤≥~≡∈→←⇒⇔↔∣", "relation"),
    **dict.fromkeys("+−±∓", "sign"),
    **dict.fromkeys("×·÷", "times"),
    **dict.fromkeys(",;:", "comma"),
    **dict.fromkeys("ΣΠ", "sum"),
    "/": "slash",
}
_SCRIPTS = {
    "^": dict(zip("0123456789+−()niT*′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵀ*′", strict=True)),
    "_": dict(zip("0123456789+−=(),.aehijkmnpx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎,.ₐₑₕᵢⱼₖₘₙₚₓ", strict=True)),
}


def symbol(token: str) -> str:
    """The text for one token. An unknown command is shown by its name."""
    if token in _SYMBOLS or not token.startswith("\\"):
        return _SYMBOLS.get(token, token)
    name = token[1:]
    if name.endswith(_SILENT):
        return ""
    if name in _FUNCTIONS or not name.isalpha():
        return name
    with suppress(KeyError):
        return unicodedata.lookup(f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name}")
    from latex2mathml.symbols_parser import convert_symbol

    return chr(int(code, 16)) if (code := convert_symbol(token)) else name


def role(text: str) -> str:
    """How a symbol is spaced."""
    if text.isspace():
        return "space"
    return _ROLES.get(text, "name" if len(text) > 1 and text.isalpha() else "value")


def accented(text: str, command: str) -> str:
    """A bar covers every letter; any other accent sits on the middle one."""
    mark = ACCENTS[command]
    if command in (r"\bar", r"\overline"):
        return "".join(character + mark for character in text)
    middle = (len(text) + 1) // 2 if text.isalpha() else 1
    return text[:middle] + mark + text[middle:]


def script(mark: str, text: str) -> str:
    """A superscript (`^`) or subscript (`_`), in small characters where Unicode has them."""
    if mark == "_" and len(text) > 1 and set(text) <= set("xy"):
        return text  # Sxx and Sxy alike, since there is no small y
    small = _SCRIPTS[mark]
    is_word = text.isalpha() and len(text) > 2
    if not is_word and all(character in small for character in text):
        return "".join(small[character] for character in text)
    return mark + (text if text.isalpha() else f"({text})")

"""Unicode and LaTeX, rewritten in the one plain notation that the readers share.

`β̂₁ ≈ \\frac{a}{2}` becomes `betahat_1 = ((a)/(2))`.
"""

import re
import unicodedata
from itertools import groupby

from psgen.errors import Unreadable

MAX_CHARACTERS = 500

_SYMBOLS = {
    "-": "‐‑‒–—―−⁃˗➖ー",
    "*": "×∗⋆✕✖⨯",
    "·": "⋅∙•",
    "/": "÷⁄∕",
    "^": "ˆ",
    ".": "٫。",
    ",": "٬،、",
    "%": "٪",
    "'": "‘’`",
    "|": "∣",
    "=": "≈≃≅≐≒∼~→⇒",
    "<": "≤⩽≦≪",
    ">": "≥⩾≧≫",
    "±": "∓",
    " ": "$€£¥₹",
    " in ": "∈",
    " sqrt ": "√",
    "Σ": "∑",
    "Δ": "∆",
}
_TRANSLATION = {ord(old): new for new, olds in _SYMBOLS.items() for old in olds}
_COMMANDS = {
    "": "left right big Big bigl bigr Bigl Bigr bigg Bigg biggl biggr displaystyle limits boxed",
    " ": "quad qquad",
    "*": "cdot times ast",
    "/": "div",
    "=": "approx simeq sim cong",
    "<": "le leq leqslant lt ll",
    ">": "ge geq geqslant gt gg",
    "±": "pm mp",
    "|": "vert lvert rvert mid",
    "...": "dots ldots",
    "Σ": "sum Sigma",
    "\\frac ": "frac dfrac tfrac cfrac",
    "\\bar ": "bar overline",
    "\\hat ": "hat widehat",
    " epsilon": "varepsilon",
}
_COMMAND = {name: new for new, names in _COMMANDS.items() for name in names.split()}
_QUOTES = "'\"“”"
_ONE_SYMBOL = r"[A-Za-z]{3,}|pi|mu|[A-Za-z]"  # TeX takes one letter, or the name of a Greek one
_SCRIPTS = {"<super>": "^{%s}", "<sub>": "_{%s}", "<fraction>": "\\frac{%s}"}


def plain(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"The answer is too long. The limit is {MAX_CHARACTERS} characters.")
    if not text.isascii():
        text = _without_unicode(text)
    text = text.translate(_TRANSLATION)
    if "\\" in text:
        text = _without_latex(text)
    if _NEEDS_TIDYING.search(text):
        for pattern, replacement in _TIDYING:
            text = re.sub(pattern, replacement, text)
    text = " ".join(text.split()).rstrip(".,; ")
    if text.startswith(tuple(_QUOTES)):  # a spreadsheet marks text with a leading apostrophe
        text = text.strip(_QUOTES).rstrip(". ").lstrip()
    if not text.isprintable():
        raise Unreadable("The answer holds a character that cannot be shown. Type it again.")
    return text


_NEEDS_TIDYING = re.compile(r"[Σ{<>=]|\*\*|\+ ?/|hat|bar|_ ")
_TIDYING = (
    (r"Σ(?:\s*_(?:\{\s*[ij1][^{}]*\}|[ij1](?:=1)?)(?:\s*\^(?:\{\w\}|\w))?)?", " sum "),
    (r"\{([,.])\}", r"\1"),
    (r"\s*_\{\s*(\w+)\s*\}", r"_\1 "),
    (r"(?<![A-Za-z_])(hat|bar)\( ?([A-Za-z]+)(\w*) ?\)", r" \2\1\3"),
    (r"(?<=[^\W_])[-_ ](hat|bar)(?![A-Za-z])", r"\1"),
    (r"_ +", "_"),
    (r"\*\*", "^"),
    (r"\+ ?/ ?-", "±"),
    (r"!=", "≠"),
    (r"==+>?|=>(?= )", "="),
    (r"([<>])[<>]?=", r"\1"),
)


def _without_unicode(text: str) -> str:
    pieces = []
    for script, group in groupby(text.translate(_TRANSLATION), _script):
        run = unicodedata.normalize("NFKD", "".join(group))
        pieces.append(_SCRIPTS.get(script, "%s") % run.replace("⁄", "}{"))
    text = "".join(pieces).replace("=\u0338", "≠").replace("\u0302", "hat")
    text = re.sub(r"\^(\{\d+\})/_(\{\d+\})", r"\\frac\1\2", text)  # ³⁄₄
    return "".join(map(_spelt_out, re.sub(" ?[\u0304\u0305]", "bar", text)))


def _script(character: str) -> str:
    return unicodedata.decomposition(character).partition(" ")[0]


def _spelt_out(character: str) -> str:
    if character.isascii() or character == "Σ":
        return character
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""  # invisible
    match unicodedata.name(character, "").lower().replace("lamda", "lambda").split():
        case ["greek", size, "letter", name]:
            return " " + (name.title() if size == "capital" else name)
    return character


def _without_latex(text: str) -> str:
    text = re.sub(r"\\(?:text\w*|math\w+|operatorname|mbox)\s*\{([^{}]*)\}", r"\1", text)
    text = re.sub(r"\\[()\[\],;:> ]", " ", text.replace("\\!", ""))
    text = re.sub(r"\\([%{}_|])", r"\1", text)
    text = re.sub(r"\\([A-Za-z]+)", lambda m: _COMMAND.get(m[1], " " + m[1]), text)
    text = re.sub(r"\\(hat|bar) +\{\s*([A-Za-z]+)\s*((?:_\{\w+\}|_?\w+)?)\s*\}", r" \2\1\3", text)
    text = re.sub(rf"\\(hat|bar) +({_ONE_SYMBOL})", r" \2\1", text)
    while root := re.search(r"sqrt\s*\[([^][]+)\]", text):
        radicand, rest = _argument(text[root.end() :])
        text = f"{text[: root.start()]}(({radicand})^(1/({root[1]}))){rest}"
    return _without_fractions(text)


def _without_fractions(text: str) -> str:
    while (start := text.rfind("\\frac ")) >= 0:
        top, rest = _argument(text[start + len("\\frac ") :])
        bottom, rest = _argument(rest)
        is_mixed = (
            re.fullmatch(r"[0-9]+/[0-9]+", f"{top}/{bottom}")
            and int(top) < int(bottom)
            and re.search(r"(?<![\w.,^/])\d+ *$", text[:start])
        )
        fraction = f" {top}/{bottom} " if is_mixed else f"(({top})/({bottom}))"
        text = text[:start] + fraction + rest
    return text


def _argument(text: str) -> tuple[str, str]:
    """The group in braces, or else the one digit or name, that starts the text; and the rest."""
    if bare := re.match(rf"\s*(\d|{_ONE_SYMBOL})", text):
        return bare[1], text[bare.end() :]
    text, level = text.lstrip(), 0
    for position, character in enumerate(text if text.startswith("{") else ""):
        level += (character == "{") - (character == "}")
        if not level:
            return text[1:position].strip(), text[position + 1 :]
    raise Unreadable("Put each part of a fraction or a root in braces, as in \\frac{1}{2}.")

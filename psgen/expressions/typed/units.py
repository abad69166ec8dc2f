"""Units that may follow a number. They are listed, as `2 million` and `2x` must not read as 2."""

import re

_UNITS = """
    mg kg gram kilogram kilo tonne ton lb pound oz ounce mm cm km metre meter centimetre centimeter
    kilometre kilometer inch inches ft foot feet yd yard mi mile ml litre liter gallon ha hectare
    acre ms sec second min minute hr hour day week month yr year mph mpg kph kwh kw hp kcal calorie
    mmhg bpm ppm degree deg dollar euro usd eur gbp unit point pt mark df people person student
""".split()  # noqa: SIM905
_WORD = rf"(?:(?i:(?:{'|'.join(_UNITS)})s?)|° ?[CF]?)"
_SQUARED = r"(?:\^(?:[23]|\{[23]\})| squared)?"
_UNIT = (
    rf"(?<=[\d)}}])(?: ?{_WORD}| (?:sq|square|squared) {_WORD}| [gmshL]){_SQUARED}"
    rf"(?:(?: ?/ ?| per )(?:{_WORD}|[gmshL]){_SQUARED})?$"
)
_PRECISION = re.compile(
    r" (?:\(|(?=to ))(?:(?:rounded )?to )?\d ?"
    r"(?:d\.? ?p|s\.? ?f|decimal places|places|sig\w*\.? fig\w*)\.?\)?$",
    re.IGNORECASE,
)


def without_unit(text: str) -> str:
    """`12.4 kg` and `12.4 (1 d.p.)` as `12.4`, and `5 percent` as `5%`."""
    if not re.search(r"[A-Za-z°]\W*[23]?\}?$", text):
        return text
    return re.sub(r" ?per ?cent$", "%", re.sub(_UNIT, "", _PRECISION.sub("", text)))

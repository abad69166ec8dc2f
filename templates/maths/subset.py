"""Remake `maths.woff2`, the part of ziamath's STIX Two Math that each web page carries."""

from importlib.resources import files
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

RANGES = "20-7E,A0,AF,B1,B7,D7,2C6,2DC,302,303,305,393,394,3A3,2016,2026,2032,203E,210E,"
RANGES += "1D434-1D467,1D6FC-1D716"  # italic Latin and Greek
SYMBOLS = "→⇒←∈∑−∗√∞∣∼≈≠≤≥⊤⋅⋯⋮𝐀𝐇𝐈𝐗𝐘𝐛𝐞𝐱𝐲𝜷𝜺"

font = TTFont(str(files("ziamath.fonts") / "STIXTwoMath-Regular.ttf"), recalcTimestamp=False)
# Browsers apply these to single letters too, which drops the 1 of β₁ below the 0 of H₀.
font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
font["MATH"].table.MathConstants.SuperscriptBaselineDropMax.Value = 380
subsetter = subset.Subsetter(
    subset.Options(hinting=False, layout_features=[], name_IDs=[0, 1, 13, 14])
)
subsetter.populate(unicodes=subset.parse_unicodes(RANGES), text=SYMBOLS)
subsetter.subset(font)
font.flavor = "woff2"
font.save(Path(__file__).with_name("maths.woff2"))

"""The maths font inside a PDF: only the glyphs used, each with the text that it stands for."""

import io
import struct
from functools import lru_cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

import pydyf
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

FONT_NAME = "Maths"
ASCENT, DESCENT = 762, -238

type Glyphs = frozenset[tuple[int, str]]  # each glyph's index in the font, and its text


def embed(glyphs: Glyphs, pdf: Any) -> bytes:
    """Add a font whose character codes are glyph indices to `pdf`, and return its reference."""

    def add(item: Any) -> bytes:
        pdf.add_object(item)
        return bytes(item.reference)

    texts = dict(sorted(glyphs))
    program, positions, widths = _subset(tuple(texts))
    name = subset_name("STIXTwoMath-Regular", program)
    descriptor = {
        "Type": "/FontDescriptor",
        "FontName": name,
        "Flags": 4,  # symbolic
        "FontBBox": pydyf.Array([-1000, -2000, 4000, 3000]),
        "ItalicAngle": 0,
        "Ascent": ASCENT,
        "Descent": DESCENT,
        "CapHeight": 657,
        "StemV": 80,
        "FontFile2": add(pydyf.Stream([program], {"Length1": len(program)}, compress=True)),
    }
    outlines = {
        "Type": "/Font",
        "Subtype": "/CIDFontType2",
        "BaseFont": name,
        "CIDSystemInfo": "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
        "CIDToGIDMap": add(pydyf.Stream([positions], compress=True)),
        "W": widths,
        "FontDescriptor": add(pydyf.Dictionary(descriptor)),
    }
    font = {
        "Type": "/Font",
        "Subtype": "/Type0",
        "BaseFont": name,
        "Encoding": "/Identity-H",
        "DescendantFonts": pydyf.Array([add(pydyf.Dictionary(outlines))]),
        "ToUnicode": add(pydyf.Stream(_to_unicode(texts), compress=True)),
    }
    return add(pydyf.Dictionary(font))


def subset_name(font: str, program: bytes) -> str:
    """The PDF name of a part of a font: six capitals that tell it from other parts, then `+`."""
    tag = "".join(chr(ord("A") + byte % 26) for byte in sha256(program).digest()[:6])
    return f"/{tag}+{font}"


def _to_unicode(texts: dict[int, str]) -> list[str]:
    return [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange",
        *(
            f"1 beginbfchar\n<{index:04x}> <{text.encode('utf-16-be').hex()}>\nendbfchar"
            for index, text in texts.items()
        ),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]


@lru_cache(maxsize=1)
def _source() -> Any:
    return TTFont(io.BytesIO((files("ziamath.fonts") / "STIXTwoMath-Regular.ttf").read_bytes()))


@lru_cache(maxsize=64)
def _subset(indices: tuple[int, ...]) -> tuple[bytes, bytes, str]:
    """A TrueType file of these glyphs, each index's position in it, and PDF's list of widths."""
    source = _source()
    names = [source.getGlyphName(index) for index in (0, *indices)]
    builder = FontBuilder(source["head"].unitsPerEm)
    builder.updateHead(created=source["head"].created, modified=source["head"].modified)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({})
    builder.setupGlyf({name: _outline(name) for name in names})
    builder.setupHorizontalMetrics({name: source["hmtx"][name] for name in names})
    builder.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT)
    builder.setupNameTable({"copyright": source["name"].getDebugName(0)})
    builder.setupPost(keepGlyphNames=False)
    builder.save(program := io.BytesIO())

    positions = bytearray(2 * (indices[-1] + 1))
    widths = []
    for position, index in enumerate(indices, start=1):
        struct.pack_into(">H", positions, 2 * index, position)
        widths.append(f"{index} [{source['hmtx'][names[position]][0]}]")
    return program.getvalue(), bytes(positions), f"[{' '.join(widths)}]"


@lru_cache(maxsize=1024)
def _outline(name: str) -> Any:
    """A glyph with no hints and no reference to another glyph."""
    glyph_set = _source().getGlyphSet()
    glyph_set[name].draw(recording := DecomposingRecordingPen(glyph_set))
    recording.replay(pen := TTGlyphPen(None))
    return pen.glyph()

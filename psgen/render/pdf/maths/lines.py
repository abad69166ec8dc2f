"""A formula's pieces, set side by side and continued on further lines with a hanging indent."""

from psgen.render.pdf.maths.formula import Formula, typeset
from psgen.render.wrapping import JOINT

INDENT, LINE_GAP = 2, 0.2  # ems


def set_lines(tex: str, display: bool, measure: float) -> Formula:
    """Lines of at most `measure` ems where the pieces allow, or one line if it is 0."""
    pieces = [typeset(piece, display) for piece in tex.split(JOINT)]
    if len(pieces) == 1:
        return pieces[0]
    lines = _lines(pieces, measure)
    drawings, width, depth = [], 0.0, 0.0
    for number, line in enumerate(lines):
        x = INDENT if number else 0.0
        drop = depth + LINE_GAP + max(piece.height for piece in line) if number else 0
        for piece in line:
            drawings.append(f"q 1 0 0 1 {x:.3f} {-drop:.3f} cm {piece.drawing} Q")
            x += piece.width
        width, depth = max(width, x), drop + max(piece.depth for piece in line)
    height = max(piece.height for piece in lines[0])
    glyphs = frozenset().union(*(piece.glyphs for piece in pieces))
    return Formula(width, height, depth, "\n".join(drawings), glyphs)


def _lines(pieces: list[Formula], measure: float) -> list[list[Formula]]:
    lines, used = [pieces[:1]], pieces[0].width
    for piece in pieces[1:]:
        if measure and used + piece.width > measure:
            lines.append([])
            used = INDENT
        lines[-1].append(piece)
        used += piece.width
    return lines

"""PDF output: `Printer` turns pages into documents, and `join` binds documents for printing."""

from psgen.render.pdf.binding import join
from psgen.render.pdf.printer import Printer

__all__ = ["Printer", "join"]

"""Binding many documents into one file for a two-sided printer."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO


def join(documents: Iterable[Path | BinaryIO], out: BinaryIO) -> None:
    """Write the documents to `out` in order, each starting on a fresh leaf."""
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter()
    for path in documents:
        with PdfReader(path) as reader:  # closing frees it, though the writer keeps a reference
            for page in reader.pages:
                writer.add_page(page)
        writer.reset_translation(reader)
        if len(writer.pages) % 2:
            writer.add_blank_page()
    writer.compress_identical_objects()  # most sheets embed the very same fonts
    writer.write(out)

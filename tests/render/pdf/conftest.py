import shutil
import subprocess

import pytest

from psgen.errors import InputError
from psgen.render.pdf import Printer

CSS = "@page { size: 300pt 200pt; margin: 20pt } body, p { margin: 0; font-size: 10pt }"


@pytest.fixture(scope="session")
def new_printer():
    def make():
        try:
            return Printer(CSS)
        except InputError:
            pytest.skip("Pango is not installed")

    return make


@pytest.fixture(scope="session")
def printer(new_printer):
    return new_printer()


@pytest.fixture(scope="session")
def poppler():
    """Runs one of poppler's tools on a PDF's bytes, which it must read without complaint."""
    if not shutil.which("pdftotext"):
        pytest.skip("poppler is not installed")

    def run(pdf, *command):
        done = subprocess.run(command, input=pdf, capture_output=True, check=True)
        assert not done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def text_of(poppler):
    return lambda pdf: poppler(pdf, "pdftotext", "-enc", "UTF-8", "-raw", "-", "-").decode()


@pytest.fixture(scope="session")
def picture(printer, poppler):
    """The first page of some HTML, at four pixels to the point."""
    from io import BytesIO

    from PIL import Image

    def draw(html):
        return Image.open(
            BytesIO(poppler(printer.write(html), "pdftoppm", "-r", "288", "-l", "1", "-"))
        )

    return draw

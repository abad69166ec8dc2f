import io
import os
import platform
import re
import subprocess
import sys
from base64 import b64encode

import pytest
from PIL import ImageChops
from pypdf import PdfReader

from psgen.errors import InputError
from psgen.render.pdf import Printer, pango
from psgen.render.wrapping import JOINT

SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="30">'
    '<text y="20">plotted</text></svg>'
)


def ink(image):
    """The left, top, right and bottom of what is drawn, in points."""
    return [edge / 4 for edge in ImageChops.invert(image.convert("L")).getbbox()]


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, check=True, env=os.environ | environment)


def test_formulas_read_in_order_with_the_text(printer, text_of):
    slope = printer.maths(r"b = -\frac{475}{898} \approx -0.529", True)
    text = text_of(printer.write(f"<p>So {slope} here.</p>"))
    assert "".join(text.split()) == "Sob=−475898≈−0.529here."
    assert {"475", "898", "−0.529"} <= set(text.split())


def test_a_formula_stands_on_the_baseline_of_its_text(printer, picture):
    for tex in (
        "1",
        r"1\vphantom{\frac{1}{2}}",
        r"1\phantom{\begin{matrix}" + r"1\\" * 9 + r"1\end{matrix}}",
    ):
        page = picture(f"<p>1<span style='margin-left: 50pt'>{printer.maths(tex, True)}</span></p>")
        text, maths = (ink(page.crop((x, 0, x + 200, 800))) for x in (0, 200))
        assert maths[1::2] == pytest.approx(text[1::2], abs=0.3)


def test_a_formula_takes_the_size_and_colour_of_its_text(printer, picture):
    formula = printer.maths(r"\frac{12}{34}", True)
    small = ink(picture(formula))
    page = picture(f"<p style='font-size: 30pt; color: red'>{formula}</p>")
    large = ink(page)
    assert large[2] - large[0] == pytest.approx(3 * (small[2] - small[0]), abs=1.5)
    assert page.getextrema()[0] == (255, 255)  # no black anywhere


def test_a_wide_formula_shrinks_to_the_line(printer, picture, text_of):
    formula = printer.maths("+".join(["1234"] * 30), True)
    assert ink(picture(formula))[::2] == pytest.approx([20, 280], abs=1)
    assert text_of(printer.write(formula)).count("1234") == 30


def test_formulas_wrap_and_keep_their_size_in_tables(printer, picture):
    formula = printer.maths("{}= 123456", True)
    left, top, right, bottom = ink(picture(formula * 12))
    assert right <= 280 and bottom - top > 15
    alone = ink(picture(formula))
    row = f"<td>{formula}</td><td style='color: white'>{'word ' * 40}</td>"
    left, _, right, _ = ink(picture(f"<table><tr>{row}</tr></table>"))
    assert right - left == pytest.approx(alone[2] - alone[0], abs=0.5)


def test_a_determinant_has_unbroken_bars(printer, picture):
    page = picture(printer.maths(r"\begin{vmatrix}1\\2\\3\\4\\5\end{vmatrix}", True)).convert("L")
    left, top, right, bottom = (round(4 * edge) for edge in ink(page))
    assert bottom - top > 4 * 50
    for x in (left + 1, right - 2):
        assert page.crop((x, top + 2, x + 1, bottom - 2)).getextrema()[1] < 128


def test_output_is_the_same_on_every_run_and_nothing_is_logged(printer):
    code = (
        "import logging, sys; from psgen.render.pdf import Printer; p = Printer('');"
        "sys.stdout.buffer.write(p.write('<title>Quiz é</title>' + p.maths('x_1^2 = 10', True)));"
        "assert not logging.root.handlers"
    )
    first, second = (python(code, PYTHONHASHSEED=seed) for seed in "12")
    assert first.stdout == second.stdout and not first.stderr
    assert PdfReader(io.BytesIO(first.stdout)).metadata.title == "Quiz é"


def test_output_does_not_depend_on_earlier_documents(printer, new_printer):
    html = f"<p><b>Find</b> {printer.maths('y = 17', False)}</p>"
    printer.write(f"<p>Other <i>words</i> {printer.maths('y = 99', False)}</p>")
    assert printer.write(html) == new_printer().write(html)


def test_only_our_fonts_are_needed_for_european_text(printer):
    page = PdfReader(
        io.BytesIO(printer.write("Nguyễn <b>Łukasz</b> <i>Ωμέγα <b>Жук</b></i>"))
    ).pages[0]
    names = {
        font["/BaseFont"].split("+")[1]
        for font in (each.get_object() for each in page["/Resources"]["/Font"].values())
    }
    assert len(names) == 4 and all(name.startswith("psgen serif") for name in names)


def test_characters_without_a_font_are_recorded(new_printer):
    printer = new_printer()
    printer.write("<p>Plain \U0010fffd</p>")
    assert printer.missing == {"\U0010fffd"}


def test_a_page_loads_data_addresses_but_no_files(printer, text_of, tmp_path):
    (plot := tmp_path / "plot.svg").write_text(SVG)
    (sheet := tmp_path / "style.css").write_text("p::after { content: 'styled' }")
    data = f"data:image/svg+xml;base64,{b64encode(SVG.encode()).decode()}"
    assert text_of(printer.write(f'{SVG}<br><img src="{data}">')).count("plotted") == 2
    html = f'<link rel=stylesheet href="{sheet.as_uri()}"><p>only<img src="{plot.as_uri()}"></p>'
    assert text_of(printer.write(html)).split() == ["only"]


def test_importing_the_package_loads_no_heavy_library():
    loaded = python("import sys, psgen.render.pdf; print(*sys.modules)").stdout.decode().split()
    assert not {"weasyprint", "ziamath", "pypdf", "fontTools"} & set(loaded)


@pytest.mark.parametrize(
    ("system", "release", "advice"),
    [
        ("Linux", {"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "apt install libpango"),
        ("Linux", {"ID": "fedora"}, "dnf install pango"),
        ("Linux", {"ID": "arch"}, "pacman -S pango"),
        ("Linux", {"ID": "alpine"}, "apk add"),
        ("Linux", {"ID": "nixos"}, "first_steps.html"),
        ("Darwin", {"ID": ""}, "brew install"),
        ("Windows", {"ID": ""}, "msys2"),
    ],
)
def test_missing_pango_gives_the_install_command(monkeypatch, capsys, system, release, advice):
    def fail(name):
        print("WeasyPrint could not import some external libraries.")
        raise OSError("cannot load library")

    monkeypatch.setattr(pango, "import_module", fail)
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)
    with pytest.raises(InputError, match=advice):
        Printer("")
    assert not capsys.readouterr().out


def test_a_worker_process_leaves_no_temporary_files(printer, tmp_path):
    code = (
        "from concurrent.futures import ProcessPoolExecutor\n"
        "keep = 'import builtins, psgen.render.pdf as pdf; builtins.kept = pdf.Printer(\"\")'\n"
        "with ProcessPoolExecutor(1) as pool: pool.submit(exec, keep, {}).result()"
    )
    python(code, TMPDIR=str(tmp_path))
    assert not list(tmp_path.iterdir())


def test_a_displayed_formula_breaks_its_lines_at_the_measure(printer, picture, text_of):
    html = printer.maths(JOINT.join(f"{{}}+ {1000 + i}" for i in range(20)), True, 15)
    left, top, right, bottom = ink(picture(html))
    assert 110 < right - left <= 150 and bottom - top > 50
    numbers = re.findall("[0-9]+", text_of(printer.write(html)))
    assert numbers == [str(1000 + i) for i in range(20)]


def test_blocks_share_the_rest_of_their_page(printer, picture):
    def room(shares, colour):
        return f"<div style='flex-grow: {shares}; border: 1pt solid {colour}'></div>"

    overleaf = "<p style='break-before: page'>Next</p>"
    assert ink(picture(room(1, "white") + room(3, "black") + overleaf))[1::2] == pytest.approx(
        [61, 180], abs=0.5
    )


@pytest.mark.parametrize(("anchor", "share"), [("start", 0), ("middle", 0.5), ("end", 1)])
def test_a_label_stands_at_its_anchor(picture, anchor, share):
    svg = SVG.replace("<text", f'<text x="100" text-anchor="{anchor}"')
    left, _, right, _ = ink(picture(svg))
    assert left + share * (right - left) == pytest.approx(20 + 75, abs=1.5)


def test_a_label_with_a_character_that_no_font_has_is_still_drawn(picture):
    svg = SVG.replace("<text", '<text x="100" text-anchor="end"').replace("tt", "t\U0010fffdt")
    assert ink(picture(svg))[2] == pytest.approx(20 + 75, abs=1.5)

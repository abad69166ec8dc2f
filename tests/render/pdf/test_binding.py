import io

from psgen.render.pdf import join


def bound(printer, folder, sheets):
    paths = [folder / f"{number}.pdf" for number in range(len(sheets))]
    for path, pages in zip(paths, sheets, strict=True):
        html = (f"<p style='break-before: page'>{page}</p>" for page in pages)
        path.write_bytes(printer.write("".join(html)))
    join(iter(paths), out := io.BytesIO())
    return out.getvalue()


def test_every_sheet_starts_on_a_fresh_leaf(printer, text_of, tmp_path):
    sheets = [["a"], ["b", "c"], ["d", "e", "f"], [printer.maths("g=7", False)]]
    pdf = bound(printer, tmp_path, sheets)
    pages = ["".join(page.split()) for page in text_of(pdf).split("\f")[:-1]]
    assert pages == ["a", "", "b", "c", "d", "e", "f", "", "g=7", ""]


def test_sheets_share_fonts_and_keep_their_own_numbers(printer, text_of, tmp_path):
    numbers = [str(number) for number in range(100, 200, 7)]
    sheets = [[f"Find {printer.maths(number, False)}"] for number in numbers]
    pdf = bound(printer, tmp_path, sheets)
    assert text_of(pdf).split()[1::2] == numbers
    assert pdf.count(b"/Length1") == 2  # font files: one for text, one for formulas


def test_different_subsets_of_a_font_have_different_names(printer, poppler, tmp_path):
    pdf = bound(printer, tmp_path, [["abc"], ["xyz"], ["cab"]])
    rows = poppler(pdf, "pdffonts", "-").splitlines()[2:]
    assert len({row.split()[0] for row in rows}) == 2

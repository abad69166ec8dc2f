from io import BytesIO
from zipfile import ZipFile

from openpyxl import Workbook

from psgen.files.workbooks import read_sheets


def test_a_formula_gives_its_saved_result_or_else_its_own_text():
    book = Workbook()
    book.active.append(["=3/4", "=1/2", "=T(1)", None, 5])
    book.save(plain := BytesIO())
    with ZipFile(plain) as old, ZipFile(saved := BytesIO(), "w") as new:
        for name in old.namelist():
            xml = old.read(name).replace(b"<v />", b"<v/>").replace(b"<v></v>", b"<v/>")
            xml = xml.replace(b"1/2</f><v/>", b"1/2</f><v>0.5</v>")
            new.writestr(name, xml.replace(b"><f>T(1)", b' t="str"><f>T(1)'))
    assert read_sheets("a.xlsx", saved.getvalue()) == {"Sheet": [["=3/4", "0.5", "", "", "5"]]}

"""Other people's readers parse every problem. `pip install --group readers` gets them."""

import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from psgen.quiz.bank import Bank

IDS = Bank().ids()


def test_moodle_xml_parser(exported):
    reader = pytest.importorskip("moodle_xml_parser.parser")
    bank = exported("moodle", *IDS, count=1)
    ours = [item for (item,) in bank.pools if item.gaps[0].mark]
    theirs = reader.parse_file(str(bank.path))["cloze"]
    assert [question.name for question in theirs] == [item.name for item in ours]
    for question, item in zip(theirs, ours, strict=True):
        # It takes TeX's braces for gaps too, so only the numerical ones are compared.
        weights = [gap.sub_grade for gap in question.gaps if ":NUMERICAL:" in gap.raw_content]
        assert weights == [gap.out_of for gap in item.gaps if not gap.options]


def test_pyslet_reads_qti_2_1(exported):
    reader = pytest.importorskip("pyslet.qtiv2.xml")
    bank = exported("qti", *IDS, count=1)
    found = {}
    with ZipFile(bank.path) as archive:
        for name in (name for name in archive.namelist() if name.startswith("item")):
            document = reader.QTIDocument()
            document.read(src=archive.read(name))
            found[document.root.title] = len(document.root.ResponseDeclaration)
    assert found == {item.name: len(item.gaps) for (item,) in bank.pools}


def test_pyslet_reads_qti_1_2(exported):
    reader = pytest.importorskip("pyslet.qtiv1.xml")
    bank = exported("canvas", *IDS, count=1)
    with ZipFile(bank.path) as archive:
        (name,) = (name for name in archive.namelist() if "/quiz_" in name)
        document = reader.QTIDocument()
        document.read(src=archive.read(name))
    (root,) = document.root.Assessment.SectionMixin
    titles = [item.title for group in root.SectionItemMixin for item in group.SectionItemMixin]
    assert titles == [item.name for (item,) in bank.pools]


def test_qti2latex_finds_canvass_keys(exported, tmp_path):
    pytest.importorskip("qti2latex")
    if not shutil.which("pandoc"):
        pytest.skip("pandoc is not on the PATH")
    bank = exported("canvas", "slr/residuals", count=1)
    package = bank.path.rename(tmp_path / "quiz.zip")
    command = [
        Path(sys.executable).with_name("qti2latex"),
        package,
        "--answer-key",
        "-o",
        "key.tex",
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    (variant,) = bank.variants.values()
    latex = (tmp_path / "key-answerkey.tex").read_text("utf-8")
    assert all(f"{float(asked.key):g}" in latex for asked in variant.asked)

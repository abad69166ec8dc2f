from itertools import permutations

import pytest

from psgen.errors import InputError
from psgen.files.text import decode, read_text

WESTERN = ["Zoë Ångström", "Núñez", "O’Dwyer", "é", "x² × €", "id,name\r\n1,"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_text_survives_each_encoding(encoding):
    pieces = WESTERN if encoding == "cp1252" else [*WESTERN, "王小明", "x² −3", "１２.４０"]
    for text in ["", *pieces, *map(" ".join, permutations(pieces, 2))]:
        assert decode(text.encode(encoding)) == text


def test_one_accent_at_the_end_of_a_long_file():
    text = "1,a\n" * 100_000 + "2,Zoë"
    assert decode(text.encode("cp1252")) == text


def test_line_endings_become_one_kind(tmp_path):
    (tmp_path / "a").write_bytes(b"a\r\nb\rc\n")
    assert read_text(tmp_path / "a") == "a\nb\nc\n"


def test_unusable_files_are_named(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * 11)
    (tmp_path / "binary").write_bytes(b"\x00\x81\xff")
    causes = {"absent": "no such file", "": "folder", "big": "limit", "binary": "not text"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=f"{name}: .*{cause}"):
            read_text(tmp_path / name, limit=10)

import pytest

from psgen.errors import InputError
from psgen.files.output import OutputFolder


def run(folder, files, edition=""):
    with OutputFolder(folder, "test", edition) as out:
        for name, text in files.items():
            out.write(name, text)


def listing(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_text()
        for p in folder.rglob("[!.]*")
        if p.is_file()
    }


def test_only_our_own_stale_files_are_deleted(tmp_path):
    run(tmp_path, {"s/a": "1", "s/b": "1", "s/c": "1"})
    (tmp_path / "s/c").write_text("annotated")
    (tmp_path / "s/notes").write_text("mine")
    run(tmp_path, {"s/a": "2"})
    assert listing(tmp_path) == {"s/a": "2", "s/c": "annotated", "s/notes": "mine"}


def test_someone_else_s_file_is_never_replaced(tmp_path):
    (tmp_path / "a").write_text("mine")
    with pytest.raises(InputError, match="did not write this file"):
        run(tmp_path, {"a": "1"})
    assert listing(tmp_path) == {"a": "mine"}


def test_files_of_the_same_edition_stay(tmp_path):
    run(tmp_path, {"a.pdf": "1"}, "first")
    run(tmp_path, {"a.html": "1"}, "first")
    assert listing(tmp_path).keys() == {"a.pdf", "a.html"}
    run(tmp_path, {"a.html": "2"}, "second")
    assert listing(tmp_path) == {"a.html": "2"}


def test_a_run_that_stops_halfway_is_finished_by_the_next(tmp_path):
    run(tmp_path, {"a": "1", "b": "1"})
    with pytest.raises(KeyboardInterrupt), OutputFolder(tmp_path, "test") as out:
        out.write("a", "2")
        out.write("c", "2")
        raise KeyboardInterrupt
    run(tmp_path, {"a": "3", "b": "3"})
    assert listing(tmp_path) == {"a": "3", "b": "3"}

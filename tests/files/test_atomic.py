import errno
import os
import subprocess
import sys

import pytest

from psgen.errors import InputError
from psgen.files.atomic import locked, write_atomically

START = "import sys, pathlib; from psgen.files.atomic import *; p = pathlib.Path(sys.argv[1])\n"


def run(code, path):
    command = [sys.executable, "-c", START + code, str(path)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "new" / "key.json"
    write_atomically(path, "Zoë\n")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"key\.json: .*No space"):
        write_atomically(path, b"other")
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == "Zoë\n".encode()


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / "key.json"
    path.touch(0o600)
    write_atomically(path, "new")
    assert path.stat().st_mode & 0o777 == 0o600


def test_runs_at_once_lose_no_update(tmp_path):
    path = tmp_path / "count"
    path.write_text("0")
    add = "for _ in range(25):\n with locked(p): write_atomically(p, str(int(p.read_text()) + 1))"
    for process in [run(add, path) for _ in range(3)]:
        process.communicate()
    assert path.read_text() == "75"


def test_the_next_run_removes_a_killed_ones_draft_and_no_other(tmp_path):
    die = "os.replace = lambda *_: os._exit(1); write_atomically(p, 'new')"
    for name in ("key.json", "key.json.other"):
        run(die, tmp_path / name).communicate()
    assert len(list(tmp_path.glob("*.tmp"))) == 2
    with locked(tmp_path / "key.json"):
        [left] = tmp_path.glob("*.tmp")
    assert "other" in left.name


def test_a_killed_run_frees_its_lock(tmp_path):
    path = tmp_path / "key.json"
    with run("with locked(p): print(flush=True); input()", path) as holder:
        holder.stdout.readline()
        with pytest.raises(InputError, match="another psgen run"), locked(path, wait=0):
            pass
        holder.kill()
    with locked(path, wait=5):
        write_atomically(path, "mine")
    assert path.read_text() == "mine"

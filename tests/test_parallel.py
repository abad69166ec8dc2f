import subprocess
import sys
from multiprocessing import get_all_start_methods

import pytest

from psgen.parallel import parallel_map

QUIZ = """id = "q"
versions = 26
spares = 6
seed = 1
notation = { rss = "SSE" }
""" + "".join(
    f'[[question]]\nproblem = "{id}"\n'
    for id in (
        "slr/coefficients-from-sums",
        "slr/fit-from-sums",
        "slr/residuals",
        "inference/slope-test",
    )
)
RUN = """
import multiprocessing, sys
import psgen
method, jobs = sys.argv[1], int(sys.argv[2])
multiprocessing.set_start_method(method)
psgen.build("quiz.toml", formats=["html"], jobs=jobs)
psgen.export_quiz("moodle", "quiz.toml", "bank.xml", 30, jobs=jobs)
print("concurrent.futures.process" in sys.modules)
"""


def made(folder, method, jobs):
    """The files that a build and an export write."""
    folder.mkdir(exist_ok=True)
    (folder / "quiz.toml").write_text(QUIZ)
    command = [sys.executable, "-c", RUN, method, str(jobs)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.stdout.strip() == str(jobs > 1), done.stderr
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("alone")
    return folder, made(folder, "spawn", 1)


@pytest.mark.parametrize("method", get_all_start_methods())
def test_processes_write_the_same_files_as_one_does(method, alone, tmp_path):
    assert made(tmp_path, method, 2) == alone[1]


def test_a_rebuild_works_out_the_telltales_that_the_draw_passed_on(alone):
    folder, first = alone
    assert b"telltales" in next(v for k, v in first.items() if k.name == "markers-table.csv")
    again = made(folder, "spawn", 1)
    assert all(again[name] == first[name] for name in first if name.parts[0] == "build")


@pytest.mark.parametrize("count", [0, 1, 7, 701])
def test_every_item_comes_back_once_and_in_order(count):
    assert list(parallel_map(str, range(count), 2)) == list(map(str, range(count)))

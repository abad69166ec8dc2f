import csv
import io
import re
from pathlib import Path

import pytest

from psgen.api.problems import show
from psgen.cli import main

LINE = "slr/coefficients-from-sums"


@pytest.fixture
def practise(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PSGEN_DATA_DIR", str(tmp_path / "data"))

    def run(*replies, topic=LINE):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in replies)))
        assert main(["practice", str(topic), "--seed", "1"]) == 0
        return capsys.readouterr().out

    return run


def test_practice_with_no_input_at_all_ends_cleanly(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PSGEN_DATA_DIR", str(tmp_path))
    monkeypatch.setattr("sys.stdin", None)
    assert main(["practice", LINE]) == 0
    assert "You have tried 0 of 1" in capsys.readouterr().out


def test_a_wrong_answer_is_diagnosed_traced_hinted_and_mended(practise):
    values = show(LINE, 1).variant.values
    added = values["n"] * values["sum_xy"] + values["sum_x"] * values["sum_y"]
    out = practise(
        *(1 / values["b1"], "check", "cramer", values["D"], added, "hint", "hint"),
        *(values["b1"], values["b0"], "solution", "elim", "again", "quit"),
    )
    expected = [
        "slope is upside down",
        "Your Δ₁ is the first that is off",
        "Hint: For the slope",
        "Correct.",
        "To remove β̂₀",
        "Least-squares line from the sums",
        f"Needs practice   {LINE}",
    ]
    assert re.search(".*".join(map(re.escape, expected)), out, re.DOTALL)


def test_progress_lasts_from_run_to_run(practise):
    answers = show(LINE, 1).answers.values()
    assert "Right last time" in practise(*answers)
    assert "Secure" in practise(*answers)
    assert f"{LINE}, seed" not in practise(topic="slr")


def test_ctrl_c_ends_it_cleanly_and_keeps_progress(practise, monkeypatch):
    replies = ["99"]

    def interrupted(prompt):
        if replies:
            return replies.pop()
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupted)
    assert "Needs practice" in practise()


def test_a_damaged_progress_file_is_set_aside(practise, tmp_path):
    (folder := tmp_path / "data").mkdir()
    (folder / "progress.json").write_bytes(b'{"attem\xff')
    assert "starts afresh" in practise("99")
    assert [path.read_bytes() for path in folder.glob("*.damaged")] == [b'{"attem\xff']
    assert "Needs practice" in practise()


def test_practice_goes_on_where_nothing_can_be_saved(practise, tmp_path):
    (tmp_path / "data").write_text("a file, not a folder")
    out = practise("99", "98")
    assert out.count("Progress will not be saved") == 1
    assert "Needs practice" in out


def test_a_plot_and_a_data_set_are_saved_and_named(practise):
    plot = re.search(r"\S+\.png", practise(topic="model/line-assumptions"))[0]
    assert Path(plot).read_bytes().startswith(b"\x89PNG")
    data = re.search(r"(?m)^  (\S+\.csv)$", practise(topic="data/cats"))[1]
    assert {"Bwt", "Hwt"} <= set(next(csv.reader(Path(data).read_text().splitlines())))


def test_written_work_is_compared_with_a_model_and_its_rubric(practise, tmp_path):
    (problem := tmp_path / "why.md").write_text(
        "# Why\n## why: Explain. [1 mark, written]\n- [1] Says so.\n## Solution\nIt just is.\n"
    )
    before, after = practise("my words", topic=problem).split("my words")
    assert "It just is." in after and "1 mark: Says so." in after
    assert "It just is." not in before


def test_an_unknown_topic_is_refused_with_the_nearest(capsys):
    assert main(["practice", "inferance"]) == 2
    assert "Did you mean `inference`?" in capsys.readouterr().err

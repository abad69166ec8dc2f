"""Time `psgen export` on 100 variants of the example quiz, start-up included.

Any arguments are another program's command for the same job, to be timed in the same run.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

QUIZ = Path(__file__).parent.parent / "docs" / "example" / "quiz.toml"
VARIANTS, RUNS = 100, 3


def timed(command: list[str]) -> tuple[float, float]:
    """Wall and CPU seconds."""
    before, start = os.times(), perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


if __name__ == "__main__":
    peer = timed(sys.argv[1:]) if sys.argv[1:] else None
    if peer:
        print(f"peer    {peer[0]:5.2f} s, {peer[1]:5.2f} s of CPU")
    with tempfile.TemporaryDirectory() as folder:
        for target in ("moodle", "canvas", "qti"):
            words = f"-m psgen export {target} --variants {VARIANTS}".split()
            command = [sys.executable, *words, str(QUIZ), "--out", str(Path(folder, target))]
            wall, cpu = min(timed(command) for _ in range(RUNS))
            ratio = f", {peer[0] / wall:.1f} times as fast" if peer else ""
            print(f"{target:7} {wall:5.2f} s, {cpu:5.2f} s of CPU{ratio}")

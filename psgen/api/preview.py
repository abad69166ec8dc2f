"""An author's live page."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path

from psgen.authoring.live import LivePage
from psgen.authoring.targets import targets_of
from psgen.errors import InputError
from psgen.files.serve import serving
from psgen.problems.random_values import Difficulty


def preview(
    problem: str | Path,
    seed: int | str = 1,
    difficulty: Difficulty = "fraction",
    banks: Iterable[Path] = (),
    port: int = 0,
) -> AbstractContextManager[str]:
    """Serve a problem's sheet, key and marking on loopback, for the length of a `with` block.

    with psgen.preview("problems/prediction.md") as address:
        ...
    """
    target, *others = targets_of(problem, [Path(bank) for bank in banks])
    if others:
        raise InputError(
            f"{problem}: this names {len(others) + 1} problems. Preview one, such as {target.file}."
        )
    return serving(LivePage(target, str(seed), difficulty), port)

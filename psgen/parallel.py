"""Spreads a large job over the machine's cores. The results do not depend on how many it has."""

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol
lazy import signal
lazy from concurrent.futures import ProcessPoolExecutor
lazy from multiprocessing import get_context, parent_process
lazy from threading import Thread

MAX_WORKERS = 16
_LARGEST_CHUNK = 50
_LONGEST_RUN = 100

_job: Callable[[Any], Any]
_start_method: str | None = None  # Python's own choice


class Watcher(Protocol):
    """Passes on the results of a long job as they come, as a progress bar does."""

    def __call__[Item](self, items: Iterable[Item], total: int, label: str) -> Iterable[Item]: ...


def unwatched[Item](items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    return items


def meanwhile(chore: Callable[[], object]) -> Watcher:
    """Does a chore once a job is under way, when this process would otherwise only wait."""

    def watch[Item](items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
        for index, item in enumerate(items):
            if index == 0:
                chore()
            yield item

    return watch


def prefer_forking() -> None:
    """A forked worker starts with all that is loaded and cached. That is safe only on Linux, and
    only where no other program's threads may be running: in a process that is psgen's own."""
    global _start_method
    if sys.platform == "linux":
        _start_method = "fork"
        os.register_at_fork(before=gc.freeze)  # what was loaded before a large job is no garbage


def all_cores() -> int:
    return min(os.process_cpu_count() or 1, MAX_WORKERS)


def parallel_map[Item, Result](
    job: Callable[[Item], Result], items: Sequence[Item], jobs: int, fewest: int = 1, alike: int = 1
) -> Iterator[Result]:
    """`map`, in up to `jobs` processes that each get at least `fewest` items.

    The job must pickle. It is sent to each process once, so it may keep caches. If the items
    come in runs of `alike` that fill the same caches, a run goes to one process where it can.
    """
    workers = min(jobs, len(items) // fewest)
    if workers < 2:
        yield from map(job, items)
        return
    pool = ProcessPoolExecutor(
        workers, get_context(_start_method), initializer=_start, initargs=(job,)
    )
    try:
        for results in pool.map(_run, _chunks(items, workers, alike)):
            yield from results
    finally:
        pool.shutdown(cancel_futures=True)


def _chunks[Item](items: Sequence[Item], workers: int, alike: int) -> Iterator[Sequence[Item]]:
    """Ever smaller, so that few are sent and yet the workers finish together."""
    start = 0
    while left := len(items) - start:
        usual = min(left // (3 * workers), _LARGEST_CHUNK)
        size = max(1, usual, min(alike, left // workers, _LONGEST_RUN))
        yield items[start : start + size]
        start += size


def _start(job: Callable[[Any], Any]) -> None:
    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    gc.freeze()  # what the parent made lives on, so searching it would only copy its pages
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    Thread(target=leave_with_parent, daemon=True).start()


def _run(chunk: Sequence[Any]) -> list[Any]:
    return list(map(_job, chunk))

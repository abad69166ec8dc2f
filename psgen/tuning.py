"""Two decorators that spare CPython needless work in a large job."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps

_FRAME_SLOTS = 2**15  # CPython rounds its chunk up to twice this, and later calls use the rest


@contextmanager
def collector_paused() -> Iterator[None]:
    """A layout's many objects all live to its end, so looking for garbage among them is waste."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def with_deep_stack[**Arguments, Result](
    function: Callable[Arguments, Result],
) -> Callable[Arguments, Result]:
    """CPython keeps frames in 16 kB chunks, and asks the system for one whenever a call crosses
    an edge: thousands of times in a recursive layout. One huge frame gets it a large chunk."""

    def call(*args: Arguments.args, **named: Arguments.kwargs) -> Result:
        return function(*args, **named)

    call.__code__ = call.__code__.replace(co_stacksize=_FRAME_SLOTS)
    return wraps(function)(call)

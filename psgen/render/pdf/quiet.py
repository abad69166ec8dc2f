"""Keeping ziafont from switching on the whole program's logging."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def logging_untouched() -> Iterator[None]:
    """ziafont calls `logging.debug`, which sends every log to the terminal if no handler is set."""
    logging.root.addHandler(handler := logging.NullHandler())
    try:
        yield
    finally:
        logging.root.removeHandler(handler)

"""A cap on the work that one job, such as a draw, may do for a problem.

Work is counted and not timed, so a problem is taken or refused alike on every machine. A step is
about one operation on one small number.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps

from psgen.errors import InputError

MAX_STEPS = 5_000_000


_left: ContextVar[list[int] | None] = ContextVar("steps left", default=None)


class _Exhausted(Exception):
    """Not an `ArithmeticError`, which would pass for a step with no value."""


def spend(steps: int) -> None:
    """Count work, before doing it where that can be. Outside a budgeted job it is free."""
    if left := _left.get():
        left[0] -= steps
        if left[0] < 0:
            raise _Exhausted


def budgeted[**Arguments, Result](
    job: Callable[Arguments, Result], times: int = 1
) -> Callable[Arguments, Result]:
    """For a job whose first argument is a problem, its id or a variant. Inner jobs share it."""

    @wraps(job)
    def run(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        if _left.get():
            return job(*arguments, **options)
        token = _left.set([times * MAX_STEPS])
        try:
            return job(*arguments, **options)
        except _Exhausted:
            cause = f"needs over the limit of {times * MAX_STEPS:,} steps of work"
            fix = "Use shorter vectors, fewer definitions, or conditions that pass over fewer draws"
        except RecursionError:
            cause, fix = "is nested too deeply", "Use fewer or simpler definitions in a chain"
        except ValueError as error:
            if "int_max_str_digits" not in str(error):  # Python's own limit has no class of its own
                raise
            cause, fix = "has a number too large to print", "Use smaller numbers"
        finally:
            _left.reset(token)
        problem = getattr(arguments[0], "problem", arguments[0])
        raise InputError(f"{getattr(problem, 'id', problem)}: it {cause}. {fix}.")

    return run


def amply_budgeted[**Arguments, Result](
    job: Callable[Arguments, Result],
) -> Callable[Arguments, Result]:
    """For marking: several near misses in a row can take a long search, even of a sound problem."""
    return budgeted(job, times=20)

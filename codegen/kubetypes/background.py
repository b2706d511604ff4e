"""Runs one piece of work on a second core.

A forked process needs no input sent to it. `multiprocessing` would do the same, but
importing it costs a good part of what a usual run gains.
"""

import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn, TypeVar

from .errors import UserError

T = TypeVar("T")

_may_fork = False


def allow_forking() -> None:
    """Only the command does, since a program that calls us may not survive a fork."""
    global _may_fork
    _may_fork = sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1


@contextmanager
def in_background(work: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Gives a function that returns the work's result, or raises its error.

    The work must change nothing in memory that its caller needs.
    """
    if not _may_fork or threading.active_count() > 1:
        yield work
        return
    reading, writing = os.pipe()
    try:
        child = os.fork()
    except OSError:
        child = None  # Nothing is sent, so the work is done here.
    if child == 0:
        os.close(reading)
        _send_result(work, writing)
    os.close(writing)

    def result() -> T:
        try:
            value, error = pickle.load(pipe)
        except (EOFError, pickle.UnpicklingError):
            return work()
        if error:
            raise error
        found: T = value
        return found

    with open(reading, "rb") as pipe:
        try:
            yield result
        except BaseException:
            # It must not outlast a run that failed. One that succeeded has its result.
            pipe.close()
            if child:
                os.waitpid(child, 0)
            raise


def _send_result(work: Callable[[], object], writing: int) -> NoReturn:
    """A bug sends nothing, so that the caller meets it too, with its traceback."""
    try:
        try:
            outcome: object = work(), None
        except (UserError, OSError) as error:
            outcome = None, error
        with open(writing, "wb") as pipe:
            pickle.dump(outcome, pipe)
    finally:
        os._exit(0)

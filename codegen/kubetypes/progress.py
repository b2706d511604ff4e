"""How a stage tells the user what it is doing, and what it left out."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[str], None]

_CLEAR_LINE = "\r\x1b[K"
_QUIET_SECONDS = 0.3
_QUIET_UNTIL = time.monotonic() + _QUIET_SECONDS


def progress(step: str) -> None:
    """One line on a terminal, once a run has gone on for a moment."""
    # A download may stall before any other step is reported.
    is_due = time.monotonic() > _QUIET_UNTIL or step.startswith("fetching")
    if is_due and sys.stderr.isatty():
        from shutil import get_terminal_size

        line = _CLEAR_LINE + step[: get_terminal_size().columns - 1]
        print(line, end="", file=sys.stderr, flush=True)


@contextmanager
def progress_line() -> Iterator[Progress]:
    """One line on a terminal, once a run has gone on for a moment."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    import shutil

    start, width = time.monotonic(), shutil.get_terminal_size().columns - 1

    def show(step: str) -> None:
        # A download may stall before any other step is reported.
        if time.monotonic() - start > _QUIET_SECONDS or step.startswith("fetching"):
            print(_CLEAR_LINE + step[:width], end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)


def notify(text: str) -> None:
    """Unlike progress, a note stays on the screen and reaches logs."""
    print(
        f"{_CLEAR_LINE * sys.stderr.isatty()}Note: {text}", file=sys.stderr, flush=True
    )

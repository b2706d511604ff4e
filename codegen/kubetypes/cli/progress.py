"""One line of progress on a terminal, once a run has gone on for a moment."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..progress import CLEAR_LINE, Progress

_QUIET_SECONDS = 0.3


@contextmanager
def progress_line() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    import shutil

    start, width = time.monotonic(), shutil.get_terminal_size().columns - 1

    def show(step: str) -> None:
        # A download may stall before any other step is reported.
        if time.monotonic() - start > _QUIET_SECONDS or step.startswith("fetching"):
            print(CLEAR_LINE + step[:width], end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        print(CLEAR_LINE, end="", file=sys.stderr, flush=True)

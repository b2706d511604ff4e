"""How a stage tells the user what it is doing, and what it left out."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

_CLEAR_LINE = "\r\x1b[K"
_QUIET_UNTIL = time.monotonic() + 0.3


def progress(step: str) -> None:
    """One line on a terminal, once a run has gone on for a moment."""
    # A download may stall before any other step is reported.
    is_due = time.monotonic() > _QUIET_UNTIL or step.startswith("fetching")
    if is_due and sys.stderr.isatty():
        from shutil import get_terminal_size

        shown = step if step.isprintable() else ascii(step)  # It may name any file.
        line = _CLEAR_LINE + shown[: get_terminal_size().columns - 1]
        print(line, end="", file=sys.stderr, flush=True)


def counting(step: str, items: Sequence[T]) -> Iterator[T]:
    """Gives the items, and shows how far the step has come."""
    for number, item in enumerate(items):
        if number % 100 == 0:
            progress(f"{step} {number:,}/{len(items):,}")
        yield item


def clear_progress() -> None:
    if sys.stderr.isatty():
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)


def notify(text: str) -> None:
    """Unlike progress, a note stays on the screen and reaches logs."""
    clear_progress()
    print(f"Note: {text}", file=sys.stderr, flush=True)

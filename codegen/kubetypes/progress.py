"""How a stage tells the user what it is doing, and what it left out."""

import sys
from collections.abc import Callable

Progress = Callable[[str], None]

CLEAR_LINE = "\r\x1b[K"


def notify(text: str) -> None:
    """Unlike progress, a note stays on the screen and reaches logs."""
    print(
        f"{CLEAR_LINE * sys.stderr.isatty()}Note: {text}", file=sys.stderr, flush=True
    )

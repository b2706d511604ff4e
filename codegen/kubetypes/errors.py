"""The exceptions that reach users, and a way to list names in their messages."""

from collections.abc import Iterable


class UserError(Exception):
    """Bad input or usage. The message names the file, the place and the remedy."""


class DamagedFile(UserError):
    """A lock or manifest of ours that was edited or merged. `--force` replaces it."""


class NotFound(UserError):
    """The server or the mirror was reached, and has no such file."""


def listing(names: Iterable[str], most: int = 8) -> str:
    """Names for a message, cut short where there are many."""
    ordered = sorted(names)
    rest = f" and {len(ordered) - most} more" if len(ordered) > most else ""
    return ", ".join(ordered[:most]) + rest

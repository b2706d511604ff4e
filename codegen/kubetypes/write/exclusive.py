"""Makes runs that write to the same folder take turns."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..errors import UserError
from .commit import make_folders, remove_empty_folders


@contextmanager
def exclusive(folders: Iterable[Path]) -> Iterator[None]:
    """Creates the folders, and removes the new ones again if they stay empty."""
    with ExitStack() as stack:
        for folder in sorted({folder.resolve() for folder in folders}):
            while not _acquire(folder, stack):
                pass
        yield


def _acquire(folder: Path, stack: ExitStack) -> bool:
    """Locks the folder itself, so that no lock file is left and a kill releases it."""
    try:
        created = make_folders(folder)
    except OSError as error:
        problem = f"cannot create the folder {folder}: {error.strerror}"
        raise UserError(f"{problem}; choose another output folder") from None
    if sys.platform != "win32":
        import fcntl

        try:
            descriptor = os.open(folder, os.O_RDONLY)
        except FileNotFoundError:
            return False
        stack.callback(os.close, descriptor)
        with suppress(OSError):  # Some network file systems have no locks.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        if os.fstat(descriptor).st_nlink == 0:
            return False  # The run before this one failed, and removed it.
    stack.callback(remove_empty_folders, created)
    return True

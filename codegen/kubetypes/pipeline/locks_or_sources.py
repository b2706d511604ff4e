"""Reads arguments that may each be a lock, a package, a release or a source."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..errors import UserError
from ..lock import Lock
from ..sources.files import read_file, read_limited
from ..sources.source import STDIN, Source, kubernetes_source
from .find_lock import find_lock


@contextmanager
def locks_or_sources(arguments: Sequence[str]) -> Iterator[list[Lock | Source]]:
    """The sources can be read until the context ends."""
    with ExitStack() as stack:
        yield [_lock_or_source(argument, stack) for argument in arguments]


def _lock_or_source(argument: str, stack: ExitStack) -> Lock | Source:
    if argument != STDIN and not os.path.exists(argument):
        release = kubernetes_source(argument)
        return release if release.version else Source(argument)
    path = Path(argument)
    if argument == STDIN or not (path.is_file() or path.is_dir()):
        path = stack.enter_context(_saved(argument))
    return find_lock(path) or Source(str(path))


@contextmanager
def _saved(pipe: str) -> Iterator[Path]:
    """A pipe, such as <(git show ...), cannot be looked at and then read."""
    from tempfile import TemporaryDirectory

    shown = "<stdin>" if pipe == STDIN else pipe
    with TemporaryDirectory(prefix="kubetypes-") as folder:
        path = Path(folder, "input")
        is_stdin = pipe == STDIN
        path.write_bytes(
            read_limited(sys.stdin.buffer, shown) if is_stdin else read_file(Path(pipe))
        )
        try:
            yield path
        except UserError as error:
            raise UserError(str(error).replace(str(path), shown)) from None

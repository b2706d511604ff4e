"""The schemas that `explain`, `graph` and `validate` look in."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ..config.load import DEFAULT_FILE, load_config
from ..errors import UserError
from ..graph import Graph
from ..locations import EMBEDDED_LOCK
from ..lock import Lock, read_lock
from ..progress import Progress
from ..sources.source import Source
from .find_lock import last_lock
from .locks_or_sources import locks_or_sources


def graphs_to_inspect(
    origins: Sequence[str],
    config: Path | None,
    package: str | None,
    progress: Progress,
) -> list[Graph]:
    def normalised(sources: Sequence[Source]) -> Lock:
        from .lock_from_sources import lock_from_sources

        return lock_from_sources(sources, None, None, progress)

    locks = locks_to_inspect(origins, config, package, progress, normalised)
    return [lock.full_graph for lock in locks]


def locks_to_inspect(
    origins: Sequence[str],
    config: Path | None,
    package: str | None,
    progress: Progress,
    read: Callable[[Sequence[Source]], Lock],
) -> list[Lock]:
    """`read` makes one lock of the origins that are sources."""
    if origins and (config or package):
        raise UserError("--from takes the config's place; drop --config and --package")
    if origins:
        with locks_or_sources(origins) as things:
            locks = [thing for thing in things if isinstance(thing, Lock)]
            if sources := [thing for thing in things if not isinstance(thing, Lock)]:
                locks.append(read(sources))
    elif config or package or DEFAULT_FILE.exists():
        packages = load_config(config or DEFAULT_FILE).select(package)
        locks = [last_lock(found, progress) for found in packages]
    else:
        locks = [read_lock(EMBEDDED_LOCK)]
    return locks

"""The schemas that `explain`, `graph` and `validate` look in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ..config.core import folder_of_core
from ..config.load import DEFAULT_FILE, load_config
from ..config.package import Package
from ..errors import UserError
from ..graph import Graph
from ..locations import EMBEDDED_LOCK
from ..lock import Lock, read_lock
from ..progress import Progress
from ..sources.source import Source
from .find_lock import core_lock, last_lock, package_at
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
        packages = [package_at(path) for path in map(Path, origins) if path.is_dir()]
    elif config or package or DEFAULT_FILE.exists():
        packages = load_config(config or DEFAULT_FILE).select(package)
        locks = [last_lock(found, progress) for found in packages]
    else:
        return [read_lock(EMBEDDED_LOCK)]
    return [*locks, *_other_cores(packages, progress)]


def _other_cores(packages: Sequence[Package], progress: Progress) -> Iterator[Lock]:
    """A dependent's kinds include its core's, if that can be found."""
    seen = {package.output.resolve() for package in packages}
    for dependent in (package for package in packages if package.core):
        with suppress(UserError):
            if (folder := folder_of_core(dependent).resolve()) not in seen:
                seen.add(folder)
                yield from filter(None, [core_lock(dependent, progress)])

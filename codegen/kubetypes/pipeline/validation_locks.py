"""The schemas that `validate` looks in: those that `explain` would, but not normalised.

Validation needs no class and no name, and making those is most of a generation's work.
"""

from collections.abc import Sequence
from pathlib import Path

from ..locations import EMBEDDED_LOCK
from ..lock import Lock, read_head, read_lock
from ..progress import Progress
from ..sources.source import Source, kubernetes_source
from .locks_to_inspect import locks_to_inspect


def validation_locks(
    origins: Sequence[str],
    kubernetes: str | None,
    config: Path | None,
    package: str | None,
    progress: Progress,
) -> list[Lock]:
    """`kubernetes` takes the place of any other release."""

    def read(sources: Sequence[Source], release: Source | None = None) -> Lock:
        from .read_sources import read_sources

        base, custom = read_sources(sources, release, None, progress)
        return base._replace(graph={**base.graph, **custom})

    locks = locks_to_inspect(origins, config, package, progress, read)
    if kubernetes:
        chosen = read([], kubernetes_source(kubernetes))
        return [*(_for_release(lock, chosen) for lock in locks), chosen]
    # `include` cuts a lock to what a program uses, but manifests have other kinds too.
    embedded = read_head(EMBEDDED_LOCK)
    if any(lock.release == embedded.release and _is_cut(lock) for lock in locks):
        locks.append(read_lock(EMBEDDED_LOCK))
    return locks


def _for_release(lock: Lock, release: Lock) -> Lock:
    """With its own built-in types only as parts of its custom ones."""
    graph = {
        id_: struct if struct.home else struct._replace(kind=None)
        for id_, struct in lock.graph.items()
    }
    return lock._replace(
        graph=graph, versions=release.versions, spec_release=release.spec_release
    )


def _is_cut(lock: Lock) -> bool:
    return "version.v1.Info" not in lock.graph  # Nothing refers to it.

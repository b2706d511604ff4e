"""`kubetypes diff`: reads each side into a lock, and compares the two."""

from collections.abc import Sequence

from ..errors import UserError
from ..lock import Lock
from ..normalise.prune import reachable
from ..progress import Progress
from ..report.changes import Report
from ..schemas.release import KUBERNETES
from ..sources.manifests import Manifest
from ..sources.source import STDIN, Source, kubernetes_source
from .against import with_effects
from .lock_changes import lock_changes
from .lock_from_sources import lock_from_sources
from .locks_or_sources import locks_or_sources


def diff(
    sides: tuple[str, str],
    kubernetes: Sequence[str],
    include: Sequence[str],
    progress: Progress,
    against: Sequence[Manifest] | None = None,
) -> Report:
    """`kubernetes` holds nothing, one release for both sides, or one for each."""
    if len(kubernetes) > 2:
        raise UserError(
            "give --kubernetes once for both sides, or twice: old, then new"
        )
    if sides == (STDIN, STDIN):
        raise UserError("only one side can be standard input; save the other to a file")
    releases: list[Source | None] = [*map(kubernetes_source, kubernetes)] or [None]
    with locks_or_sources(sides) as (first, second):
        if kubernetes and all(
            isinstance(s, Lock) or s.version for s in (first, second)
        ):
            raise UserError("both sides have their own Kubernetes; drop --kubernetes")
        if isinstance(first, Lock) and isinstance(second, Lock):
            old, new = first, second
        elif isinstance(first, Lock):
            assert isinstance(second, Source)
            old, new = _beside(first, second, releases[-1], progress)
        elif isinstance(second, Lock):
            new, old = _beside(second, first, releases[0], progress)
        else:
            old = lock_from_sources([first], releases[0], None, progress)
            new = lock_from_sources([second], releases[-1], old, progress)
    report = lock_changes(old, new, include)
    if against is None:
        return report
    return with_effects(report, against, [old], [new], progress)


def _beside(
    lock: Lock, source: Source, kubernetes: Source | None, progress: Progress
) -> tuple[Lock, Lock]:
    """A lock and a source, without the differences that come only of being those."""
    own_release = kubernetes_source(lock.versions.get(KUBERNETES, ""))
    if kubernetes is None and own_release.version:
        kubernetes = own_release
    other = lock_from_sources([source], kubernetes, lock, progress)
    roots = [id_ for id_, struct in other.graph.items() if struct.home]
    if not roots:
        # Kubernetes alone says nothing of the lock's CRDs.
        built_in = {id_: s for id_, s in lock.graph.items() if not s.home}
        return lock._replace(graph=built_in), other
    if other.versions.get(KUBERNETES) == own_release.version:
        # What the lock lacks of its own release was left out, and is not new.
        kept = reachable(other.graph, [*roots, *lock.graph.keys() & other.graph.keys()])
        other = other._replace(graph={id_: other.graph[id_] for id_ in kept})
    return lock, other

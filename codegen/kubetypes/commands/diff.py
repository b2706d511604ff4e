"""`kubetypes diff`: loads each side, and compares the facts that both of them hold."""

from collections.abc import Sequence

from ..errors import UserError
from ..graph import Graph, reachable
from ..graph.go_facts import with_comparable_enums
from ..normalise.prune import IncludeIndex
from ..progress import Progress
from ..report.changes import Report, Sort, moves_between
from ..report.compare import compare
from ..schemas import SchemaSet
from ..schemas.load import completed, opened
from ..schemas.sources import normalised, read_sources
from ..sources.source import KUBERNETES, STDIN, Source, kubernetes_source
from .against import Against, with_effects

_DEPRECATIONS = Sort.VERSION_DEPRECATED, Sort.FIELD_DEPRECATED
_REMEDY = "To compare them, give both releases' sources to kubetypes diff."
_NO_RULES = (
    "CEL rules were not compared, as a side lacks them (cel = false, or an older lock)."
)
_NO_DEPRECATIONS = "Deprecations were not compared, as an older lock lacks them."


def diff(
    sides: tuple[str, str],
    kubernetes: Sequence[str],
    include: Sequence[str],
    progress: Progress,
    against: Against | None = None,
) -> Report:
    """`kubernetes` holds nothing, one release for both sides, or one for each."""
    if len(kubernetes) > 2:
        raise UserError(
            "give --kubernetes once for both sides, or twice: old, then new"
        )
    if sides == (STDIN, STDIN):
        raise UserError("only one side can be standard input; save the other to a file")
    releases: list[Source | None] = [*map(kubernetes_source, kubernetes)] or [None]
    with opened(sides) as (old, new):
        if kubernetes and all(
            isinstance(s, SchemaSet) or s.version for s in (old, new)
        ):
            raise UserError("both sides have their own Kubernetes; drop --kubernetes")
        if isinstance(old, Source):
            if isinstance(new, Source):
                old = _read(old, releases[0], None, progress)
                new = _read(new, releases[-1], old, progress)
            else:
                new, old = _comparable(new, old, releases[0], progress)
        elif isinstance(new, Source):
            old, new = _comparable(old, new, releases[-1], progress)
    report = changes_between(old, new, include)
    if against is None:
        return report
    before, after = (completed([side], None, [], progress) for side in (old, new))
    return with_effects(report, against, before, after, progress)


def _read(
    source: Source, release: Source | None, like: SchemaSet | None, progress: Progress
) -> SchemaSet:
    return normalised(read_sources([source], release, progress, like=like), like)


def _comparable(
    stored: SchemaSet, source: Source, kubernetes: Source | None, progress: Progress
) -> tuple[SchemaSet, SchemaSet]:
    """Cuts a lock and a source to the types that both could have."""
    own_release = kubernetes_source(stored.versions.get(KUBERNETES, stored.release))
    if kubernetes is None and own_release.version:
        kubernetes = own_release
    other = _read(source, kubernetes, stored, progress)
    roots = [id_ for id_, struct in other.graph.items() if struct.home]
    if not roots:
        # Kubernetes alone says nothing of the lock's CRDs.
        built_in = {id_: s for id_, s in stored.graph.items() if not s.home}
        return stored._replace(graph=built_in), other
    if other.versions.get(KUBERNETES) == own_release.version:
        # What the lock lacks of its own release was left out, and is not new.
        kept = reachable(other.graph, [*roots, *stored.graph.keys() & other.graph])
        graph = {id_: other.graph[id_] for id_ in kept}
        other = other._replace(
            graph=graph, lacks=other.lacks | stored.lacks & {"kinds"}
        )
    return stored, other


def changes_between(
    old: SchemaSet, new: SchemaSet, include: Sequence[str] = ()
) -> Report:
    graphs = _included(*with_comparable_enums(old.full_graph, new.full_graph), include)
    changes, skipped_rules = compare(*graphs)
    gaps = [_NO_RULES] * skipped_rules
    if "deprecations" in old.lacks | new.lacks:
        changes = [c for c in changes if c.difference.sort not in _DEPRECATIONS]
        gaps.append(_NO_DEPRECATIONS)
    moves = moves_between(old.versions, new.versions)
    return Report(moves, changes, [f"{gap} {_REMEDY}" for gap in gaps])


def _included(old: Graph, new: Graph, patterns: Sequence[str]) -> tuple[Graph, Graph]:
    """A pattern need match only one side, as a kind that was added or removed does."""
    if not patterns:
        return old, new
    before, after = IncludeIndex(old), IncludeIndex(new)
    for pattern in patterns:
        if not before.roots(pattern):
            after.check(pattern)
    return before.cut(patterns), after.cut(patterns)

"""`kubetypes diff`: loads each side, and compares the facts that both of them hold."""

from collections.abc import Sequence

from ..config.load import find_config
from ..errors import UserError
from ..graph import Graph, reachable
from ..graph.go_facts import with_comparable_enums
from ..lock import SchemaSet
from ..normalise.prune import IncludeIndex
from ..report.changes import Report, Sort, moves_between
from ..report.compare import compare
from ..schemas.load import open_origin
from ..schemas.manifest_schemas import ManifestSchemas
from ..schemas.sources import normalised
from ..sources.source import KUBERNETES, STDIN, Source, kubernetes_source
from .against import with_effects

_DEPRECATIONS = Sort.VERSION_DEPRECATED, Sort.FIELD_DEPRECATED
_REMEDY = "To compare them, give both releases' sources to kubetypes diff."
_NO_RULES = (
    "CEL rules were not compared, as a side lacks them (cel = false, or an older lock)."
)
_NO_DEPRECATIONS = "Deprecations were not compared, as an older lock lacks them."


def diff(
    old: str,
    new: str,
    kubernetes: Sequence[str],
    include: Sequence[str],
    against: Sequence[str],
) -> Report:
    """`kubernetes` holds nothing, one release for both sides, or one for each."""
    if len(kubernetes) > 2:
        raise UserError(
            "give --kubernetes once for both sides, or twice: old, then new"
        )
    if old == new == STDIN:
        raise UserError("only one side can be standard input; save the other to a file")
    if STDIN in against and STDIN in (old, new, *kubernetes):
        raise UserError("standard input can be read only once")
    before, after = _both_sides(open_origin(old), open_origin(new), kubernetes)
    report = changes_between(before, after, include)
    if not against:
        return report
    schemas = ManifestSchemas([before]), ManifestSchemas([after])
    return with_effects(report, against, find_config(None), *schemas)


def _both_sides(
    old: SchemaSet | Source, new: SchemaSet | Source, kubernetes: Sequence[str]
) -> tuple[SchemaSet, SchemaSet]:
    releases: list[Source | None] = [*map(kubernetes_source, kubernetes)] or [None]
    if kubernetes and all(isinstance(s, SchemaSet) or s.version for s in (old, new)):
        raise UserError("both sides have their own Kubernetes; drop --kubernetes")
    if isinstance(old, Source):
        if isinstance(new, Source):
            old = normalised([old], releases[0])
            new = normalised([new], releases[-1], like=old)
        else:
            new, old = _comparable(new, old, releases[0])
    elif isinstance(new, Source):
        old, new = _comparable(old, new, releases[-1])
    return old, new


def _comparable(
    stored: SchemaSet, source: Source, kubernetes: Source | None
) -> tuple[SchemaSet, SchemaSet]:
    """Cuts a lock and a source to the types that both could have."""
    own_release = kubernetes_source(
        stored.versions.get(KUBERNETES, stored.server_release)
    )
    if kubernetes is None and own_release.version:
        kubernetes = own_release
    other = normalised([source], kubernetes, like=stored)
    roots = [id_ for id_, struct in other.graph.items() if struct.home]
    if not roots:
        # Kubernetes alone says nothing of the lock's CRDs.
        built_in = {id_: s for id_, s in stored.graph.items() if not s.home}
        return stored._replace(graph=built_in), other
    if other.versions.get(KUBERNETES) == own_release.version:
        # `include` may have cut built-in types from the lock. Those are not new.
        kept = reachable(other.graph, [*roots, *stored.graph.keys() & other.graph])
        graph = {id_: other.graph[id_] for id_ in kept}
        other = other._replace(graph=graph, is_cut=stored.is_cut)
    return stored, other


def changes_between(
    old: SchemaSet, new: SchemaSet, include: Sequence[str] = ()
) -> Report:
    graphs = _included(*with_comparable_enums(old.full_graph, new.full_graph), include)
    changes, skipped_rules = compare(*graphs)
    gaps = [_NO_RULES] * skipped_rules
    if old.lacks_deprecations or new.lacks_deprecations:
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

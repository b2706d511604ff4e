"""The report on two locks, which compares only the facts that both of them hold."""

from collections.abc import Sequence

from ..graph import Graph
from ..graph.go_facts import has_enums, with_go_facts
from ..lock import Lock
from ..normalise.prune import IncludeIndex
from ..report.changes import Report, Sort, moves_between
from ..report.compare import compare

_DEPRECATIONS = Sort.VERSION_DEPRECATED, Sort.FIELD_DEPRECATED
_REMEDY = "To compare them, give both releases' sources to kubetypes diff."
_NO_RULES = (
    "CEL rules were not compared, as a side lacks them (cel = false, or an older lock)."
)
_NO_DEPRECATIONS = "Deprecations were not compared, as an older lock lacks them."


def lock_changes(old: Lock, new: Lock, include: Sequence[str] = ()) -> Report:
    graphs = _included(_with_enums(old, new), _with_enums(new, old), include)
    changes, skipped_rules = compare(*graphs)
    gaps = [_NO_RULES] * skipped_rules
    if old.lacks_deprecations or new.lacks_deprecations:
        changes = [c for c in changes if c.difference.sort not in _DEPRECATIONS]
        gaps.append(_NO_DEPRECATIONS)
    moves = moves_between(old.versions, new.versions)
    return Report(moves, changes, [f"{gap} {_REMEDY}" for gap in gaps])


def _with_enums(lock: Lock, other: Lock) -> Graph:
    """A release whose enums are unknown has not dropped them all, so it borrows."""
    release = lock.server_release
    return with_go_facts(
        lock.graph, release if has_enums(release) else other.server_release
    )


def _included(old: Graph, new: Graph, patterns: Sequence[str]) -> tuple[Graph, Graph]:
    """A pattern need match only one side, as a kind that was added or removed does."""
    if not patterns:
        return old, new
    before, after = IncludeIndex(old), IncludeIndex(new)
    for pattern in patterns:
        if not before.roots(pattern):
            after.check(pattern)
    return before.cut(patterns), after.cut(patterns)

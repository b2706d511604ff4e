"""Reads sources for a command that only looks at them, and so needs no protos."""

from collections.abc import Sequence

from ..errors import UserError
from ..graph import OBJECT_META, Graph
from ..lock import Lock
from ..progress import Progress
from ..readers.gather import Gatherer
from ..schemas.release import (
    KUBERNETES,
    combine_built_ins,
    embedded_lock,
    read_spec,
    serves_built_ins,
    with_spec_release,
)
from ..sources.downloads import Downloads
from ..sources.fetch import fetch
from ..sources.source import Source
from .cluster_groups import needs_of


def read_sources(
    sources: Sequence[Source],
    kubernetes: Source | None,
    like: Lock | None,
    progress: Progress,
) -> tuple[Lock, Graph]:
    """The built-in types, and the others as they were read.

    A spec of Kubernetes among the sources replaces `kubernetes`.
    """
    releases = [source for source in sources if source.version]
    if len(releases) > 1:
        raise UserError("give one Kubernetes version at a time")
    kubernetes = releases[0] if releases else kubernetes
    pins = {**embedded_lock().pins, **(like.pins if like else {})}
    # Only a release is held to its pin: how any other download changed is the question.
    unpinned, others = Downloads({}), [s for s in sources if not s.version]
    needs = needs_of(like.graph if like else {})
    gatherer = Gatherer()
    for source in others:
        for document in fetch(source, unpinned, progress, needs):
            gatherer.add(document)
    if OBJECT_META in gatherer.built_in and serves_built_ins(gatherer.built_in):
        base = Lock({}, {}, {})
    else:
        base = _kubernetes(kubernetes, Downloads(pins), progress)
    found = gatherer.finish(combine_built_ins(base.graph, gatherer.built_in))
    found.refuse_broken()
    base = with_spec_release(base, base.graph, found.built_in)
    return (
        base._replace(graph=combine_built_ins(base.graph, found.built_in)),
        found.custom,
    )


def _kubernetes(
    source: Source | None, downloads: Downloads, progress: Progress
) -> Lock:
    if source is None or source.version == embedded_lock().release:
        return embedded_lock()
    spec = read_spec(source, [*fetch(source, downloads, progress)])
    return Lock(spec.built_in, {KUBERNETES: source.version}, downloads.pins)

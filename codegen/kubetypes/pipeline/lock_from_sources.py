"""A lock for commands that only look at sources. It is not saved, and has no protos."""

from collections.abc import Sequence

from ..errors import UserError
from ..graph import OBJECT_META, Graph, Struct
from ..lock import Lock
from ..normalise.overrides import Overrides
from ..normalise.passes import normalise
from ..normalise.reserved import ROOT_NAMES
from ..progress import Progress
from ..readers.gather import gather
from ..sources.downloads import Downloads
from ..sources.fetch import fetch
from ..sources.source import Source
from .built_in import (
    KUBERNETES,
    embedded_lock,
    overlay,
    read_spec,
    serves_built_ins,
)
from .cluster_groups import needs_of


def lock_from_sources(
    sources: Sequence[Source],
    kubernetes: Source | None,
    like: Lock | None,
    progress: Progress,
) -> Lock:
    """`like` gives the names to keep. A spec of Kubernetes replaces `kubernetes`."""
    releases = [source for source in sources if source.version]
    if len(releases) > 1:
        raise UserError("give one Kubernetes version at a time")
    kubernetes = releases[0] if releases else kubernetes
    pins = {**embedded_lock().pins, **(like.pins if like else {})}
    # Only a release is held to its pin: how any other download changed is the question.
    unpinned, others = Downloads({}), [s for s in sources if not s.version]
    previous = like.graph if like else {}
    needs = needs_of(previous)
    found = gather(
        doc for source in others for doc in fetch(source, unpinned, progress, needs)
    )
    if OBJECT_META in found.built_in and serves_built_ins(found.built_in):
        base = Lock({}, {}, {})
    else:
        base = _kubernetes(kubernetes, Downloads(pins), progress)

    progress("normalising")
    built_in = overlay(base.graph, found.built_in)
    aliases = _aliases(previous, found.custom, built_in)
    graph = normalise(built_in, found.custom, previous, Overrides(aliases=aliases))
    return Lock(graph, base.versions, base.pins)


def _kubernetes(
    source: Source | None, downloads: Downloads, progress: Progress
) -> Lock:
    if source is None or source.version == embedded_lock().versions[KUBERNETES]:
        return embedded_lock()
    spec = read_spec(source, [*fetch(source, downloads, progress)])
    return Lock(spec.built_in, {KUBERNETES: source.version}, downloads.pins)


def _aliases(previous: Graph, custom: Graph, built_in: Graph) -> dict[str, str]:
    """The groups' modules in `previous`, where a config may have named them."""
    groups = {*map(_group, custom.values())}
    taken = ROOT_NAMES | {*map(_package, built_in.values())}
    return {
        _group(struct): _package(struct)
        for struct in previous.values()
        if struct.home and _group(struct) in groups and _package(struct) not in taken
    }


def _package(struct: Struct) -> str:
    return struct.module.partition(".")[0]


def _group(struct: Struct) -> str:
    return struct.home.rpartition("/")[0]

"""A lock for commands that only look at sources. It is not saved, and has no protos."""

from collections.abc import Sequence

from ..graph import Graph, Struct
from ..lock import Lock
from ..normalise.overrides import Overrides
from ..normalise.passes import normalise
from ..normalise.reserved import ROOT_NAMES
from ..progress import Progress
from ..sources.source import Source
from .read_sources import read_sources


def lock_from_sources(
    sources: Sequence[Source],
    kubernetes: Source | None,
    like: Lock | None,
    progress: Progress,
) -> Lock:
    """`like` gives the names to keep."""
    base, custom = read_sources(sources, kubernetes, like, progress)
    progress("normalising")
    previous = like.graph if like else {}
    aliases = _aliases(previous, custom, base.graph)
    graph = normalise(base.graph, custom, previous, Overrides(aliases=aliases))
    return Lock(graph, base.versions, base.pins, spec_release=base.spec_release)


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

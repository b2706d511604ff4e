"""The graph of some sources, to look at. It needs no protos, so it fetches none."""

from collections.abc import Sequence

from ..errors import UserError
from ..graph import OBJECT_META, Graph, Struct, retarget
from ..lock import Lock
from ..normalise.overrides import Overrides
from ..normalise.passes import normalise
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


def survey(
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
    found = gather(
        doc for source in others for doc in fetch(source, unpinned, progress)
    )
    if OBJECT_META in found.built_in and serves_built_ins(found.built_in):
        base = Lock({}, {}, {})
    else:
        base = _kubernetes(kubernetes, Downloads(pins), progress)

    progress("normalising")
    previous = like.graph if like else {}
    built_in = overlay(base.graph, found.built_in)
    graph = normalise(built_in, found.custom, previous, Overrides())
    return Lock(_in_modules_of(previous, graph), base.versions, base.pins)


def _kubernetes(
    source: Source | None, downloads: Downloads, progress: Progress
) -> Lock:
    if source is None or source.version == embedded_lock().versions[KUBERNETES]:
        return embedded_lock()
    spec = read_spec(source, [*fetch(source, downloads, progress)])
    return Lock(spec.built_in, {KUBERNETES: source.version}, downloads.pins)


def _in_modules_of(previous: Graph, graph: Graph) -> Graph:
    """Keeps the aliases that a config gave to the groups of `previous`."""
    aliases = {
        _group(s): s.module.partition(".")[0] for s in previous.values() if s.home
    }
    taken = {struct.module.partition(".")[0] for struct in graph.values()}
    aliases = {group: alias for group, alias in aliases.items() if alias not in taken}

    def moved(id_: str, struct: Struct) -> str:
        alias = aliases.get(_group(struct))
        return f"{alias}.{id_.partition('.')[2]}" if alias else id_

    def new_id(id_: str) -> str:
        return id_ and moved(id_, graph[id_])

    if not aliases:
        return graph
    return {
        new_id(id_): struct._replace(
            id=new_id(id_),
            module=moved(struct.module, struct),
            same_as=new_id(struct.same_as),
            fields=tuple(
                f._replace(type=retarget(f.type, new_id)) for f in struct.fields
            ),
        )
        for id_, struct in graph.items()
    }


def _group(struct: Struct) -> str:
    return struct.home.rpartition("/")[0]

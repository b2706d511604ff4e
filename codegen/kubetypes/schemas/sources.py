"""Reads sources for a command that writes no package, and so needs no protos."""

from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase

from ..errors import UserError
from ..graph import OBJECT_META, Graph, Struct, reachable
from ..lock import SchemaSet, embedded_lock
from ..normalise.binding import bind
from ..normalise.overrides import Overrides
from ..normalise.passes import normalise
from ..normalise.reserved import ROOT_NAMES
from ..readers.crd import is_patch
from ..readers.gather import Gatherer, gather
from ..readers.xrd import crds_of
from ..sources.documents import Document
from ..sources.downloads import Downloads
from ..sources.fetch import fetch
from ..sources.source import KUBERNETES, Source
from .release import combine_built_ins, read_spec, serves_built_ins, with_spec_release


def read_sources(
    sources: Sequence[Source],
    kubernetes: Source | None,
    *,
    like: SchemaSet | None = None,
    for_manifests: bool = False,
) -> tuple[SchemaSet, list[Document]]:
    """Without names or bindings. A spec among the sources replaces `kubernetes`.

    `for_manifests` gives the CRDs back unread, and checks every download against the
    pins of `like`. Otherwise only the release is checked, since `diff` is meant to
    show how a source has changed.
    """
    releases = [source for source in sources if source.is_release]
    if len(releases) > 1:
        raise UserError("give one Kubernetes version at a time")
    gatherer, needs = Gatherer(), needs_of(like.graph if like else {})
    unread: list[Document] = []
    pins = like.pins if like else {}
    downloads = Downloads(pins if for_manifests else {})
    for source in (source for source in sources if not source.is_release):
        for document in fetch(source, downloads, needs):
            if not for_manifests or document.is_openapi:
                gatherer.add(document)
            elif document.is_xrd:
                unread += crds_of(document)
            elif document.kinds_defined:
                unread.append(document)
            elif not is_patch(document):
                gatherer.add(document)  # It raises, and says what the CRD lacks.
    release = releases[0] if releases else kubernetes
    installed: Graph = {}
    if OBJECT_META in gatherer.built_in and serves_built_ins(gatherer.built_in):
        base = SchemaSet({}, {}, {})
    elif release is None or release.version == embedded_lock().release:
        base = embedded_lock()
    else:
        downloads = Downloads(pins)
        spec = read_spec(release, [*fetch(release, downloads)], downloads)
        base = SchemaSet(spec.built_in, {KUBERNETES: release.version}, downloads.pins)
        installed = spec.custom if for_manifests else {}
    found = gatherer.finish(combine_built_ins(base.graph, gatherer.built_in))
    found.refuse_broken()
    schemas = with_spec_release(base, base.graph, found.built_in)
    custom = with_installed(found.custom, installed)
    graph = {**combine_built_ins(base.graph, found.built_in), **custom}
    return schemas._replace(graph=graph), unread


def read_version(
    crds: Iterable[Document], api_version: str, base: SchemaSet
) -> SchemaSet:
    """One version of a CRD, whose copies must agree, and the built-in types."""
    name, distinct = api_version.rpartition("/")[2], {}
    for crd in crds:
        spec = crd.data["spec"]
        entries = (entry for entry in spec["versions"] if isinstance(entry, dict))
        versions = [entry for entry in entries if str(entry.get("name")) == name]
        cut = crd._replace(data=crd.data | {"spec": spec | {"versions": versions}})
        distinct[cut.digest()] = cut
    # It may have a `$ref` to a built-in type that `include` cut from `base`.
    built_in = {**embedded_lock().graph, **_built_in(base.graph)}
    graph = built_in | gather(distinct.values(), built_in).custom
    return base._replace(graph=graph)


def bound(graph: Graph, id_: str) -> Graph:
    """One custom type with its bindings, and the built-in types."""
    built_in, embedded = _built_in(graph), embedded_lock().graph
    custom = {i: graph[i] for i in sorted(reachable(graph, [id_]) - built_in.keys())}
    # A lock of any other release has no descriptions, which are evidence for binding.
    return {
        **embedded,
        **built_in,
        **bind(custom, {**built_in, **embedded}, Overrides(), {}),
    }


def _built_in(graph: Graph) -> dict[str, Struct]:
    return {id_: struct for id_, struct in graph.items() if not struct.home}


def with_installed(from_sources: Graph, installed: Graph) -> Graph:
    """A cluster's spec has its CRDs too. The sources' own versions replace those."""
    replaced = {struct.home for struct in from_sources.values()}
    kept = {id_: s for id_, s in installed.items() if s.home not in replaced}
    return {**kept, **from_sources}


def needs_of(locked: Graph, include: Sequence[str] = ()) -> Callable[[str], str]:
    """Gives the reason, if any, why an API that is down must not be left out."""

    def why_needed(api_version: str) -> str:
        if api_version in api_versions(locked):
            return "the lock has its types"
        group, _, version = api_version.partition("/")
        spellings = (group, group.partition(".")[0], group.replace(".", "_"))
        names = [n for s in spellings for n in (s, f"{s}.{version}", f"{s}/{version}")]
        for pattern in include:
            if any(fnmatchcase(name, pattern) for name in names):
                return f"the include pattern {pattern!r} asks for it"
        return ""

    return why_needed


def api_versions(graph: Graph) -> set[str]:
    return {
        struct.kind.api_version if struct.kind else struct.home
        for struct in graph.values()
        if struct.kind or struct.home
    }


def normalised(
    sources: Sequence[Source],
    kubernetes: Source | None = None,
    like: SchemaSet | None = None,
) -> SchemaSet:
    """With the classes that `generate` would write. `like` gives the names to keep."""
    schemas, _ = read_sources(sources, kubernetes, like=like)
    built_in = _built_in(schemas.graph)
    custom = {id_: s for id_, s in schemas.graph.items() if s.home}
    previous = like.graph if like else {}
    # A config may have given the groups of `previous` other modules.
    groups, taken = {*map(_group, custom.values())}, {*map(_top, built_in.values())}
    aliases = {
        _group(s): _top(s)
        for s in previous.values()
        if s.home and _group(s) in groups and _top(s) not in taken | ROOT_NAMES
    }
    graph = normalise(built_in, custom, previous, Overrides(aliases=aliases))
    return schemas._replace(graph=graph)


def _top(struct: Struct) -> str:
    return struct.module.partition(".")[0]


def _group(struct: Struct) -> str:
    return struct.home.rpartition("/")[0]

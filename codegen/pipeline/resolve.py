"""From a package's settings to its graph, by way of its lock if that still holds."""

from ..config.package import Package
from ..errors import DamagedFile
from ..graph import Graph
from ..locations import EMBEDDED_LOCK
from ..lock import Lock, read_head, read_lock
from ..normalise.overrides import Overrides
from ..normalise.passes import normalise
from ..progress import Progress
from ..readers.gather import Gathered, Gatherer
from ..sources.documents import digest_of
from ..sources.downloads import Downloads
from ..sources.fetch import fetch
from ..sources.source import Source
from ..sources.urls import public_form
from .built_in import KUBERNETES, embedded_lock, overlay, read_kubernetes


def resolve(
    package: Package,
    progress: Progress,
    *,
    update_pins: bool = False,
    lenient: bool = False,
) -> Lock:
    """The graph has descriptions if wanted. If `lenient`, a damaged lock is ignored."""
    try:
        previous = read_lock(package.lock) if package.lock.is_file() else None
    except DamagedFile:
        if not lenient:
            raise
        previous = None
    return resolve_after(previous, package, progress, update_pins)


def resolve_after(
    previous: Lock | None,
    package: Package,
    progress: Progress,
    update_pins: bool = False,
) -> Lock:
    """`previous` gives the names to keep and the pins to check."""
    embedded = read_head(EMBEDDED_LOCK)
    expected = {**embedded.pins, **(previous.pins if previous else {})}
    downloads = Downloads(expected, refresh=update_pins)
    kubernetes = package.kubernetes

    # Local sources come first: if they still match the lock, nothing is downloaded.
    gatherer = Gatherer()
    digests: list[str] = []
    spec: Gathered | None = None
    if kubernetes and not kubernetes.is_download:
        spec, digests = read_kubernetes(kubernetes, downloads, progress)
    for source in package.sources:
        if not source.is_download:
            for document in fetch(source, downloads, progress):
                gatherer.add(document)
                digests.append(document.digest())
    versions = {s.name: s.version for s in package.sources if s.version}
    versions[KUBERNETES] = (
        (kubernetes.version or "(from a given spec)")
        if kubernetes
        else embedded.versions[KUBERNETES]
    )
    inputs = _inputs_digest(package, versions, digests)
    may_reuse = not (package.descriptions or update_pins)
    if previous and previous.inputs == inputs and may_reuse:
        return previous

    if kubernetes is None or (
        may_reuse and kubernetes.version == embedded.versions[KUBERNETES]
    ):
        spec = Gathered(dict(embedded_lock().graph), {})
        downloads.pins |= embedded.pins
    elif spec is None:
        spec, _ = read_kubernetes(kubernetes, downloads, progress)
    for source in package.sources:
        if source.is_download:
            for document in fetch(source, downloads, progress):
                gatherer.add(document)

    progress("normalising")
    found = gatherer.finish()
    graph = normalise(
        overlay(spec.built_in, found.built_in),
        _custom(spec.custom, found.custom),
        previous.graph if previous else {},
        Overrides(package.bind, package.rename, package.aliases, str(package.config)),
        package.include,
    )
    if not package.descriptions:
        graph = _without_descriptions(graph)
    return Lock(graph, versions, downloads.pins, inputs)


def _custom(from_spec: Graph, from_sources: Graph) -> Graph:
    """A live spec has the installed CRDs. The sources' own versions replace them."""
    replaced = {struct.home for struct in from_sources.values()}
    kept = {
        id_: struct for id_, struct in from_spec.items() if struct.home not in replaced
    }
    return {**kept, **from_sources}


def _inputs_digest(
    package: Package, versions: dict[str, str], digests: list[str]
) -> str:
    def is_plain_url(source: Source) -> bool:
        return source.is_download and not (
            source is package.kubernetes and source.version
        )

    urls = [public_form(s.location) for s in package.all_sources if is_plain_url(s)]
    overrides = [
        dict(table) for table in (package.bind, package.rename, package.aliases)
    ]
    listed = [sorted(set(items)) for items in (urls, digests, package.include)]
    return digest_of([versions, overrides, listed])


def _without_descriptions(graph: Graph) -> Graph:
    return {
        id_: struct._replace(
            description="",
            fields=tuple(
                field._replace(description="") if field.description else field
                for field in struct.fields
            ),
        )
        for id_, struct in graph.items()
    }

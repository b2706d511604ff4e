"""From a package's settings to its graph, by way of its lock if that still holds."""

from collections.abc import Iterable

from ..config.package import Package
from ..errors import DamagedFile
from ..graph import Graph
from ..locations import EMBEDDED_LOCK
from ..lock import Lock, read_head, read_lock
from ..normalise.overrides import Overrides
from ..normalise.passes import normalise
from ..progress import Progress
from ..readers.gather import Gathered, Gatherer
from ..sources.documents import Document, digest_of
from ..sources.downloads import Downloads
from ..sources.fetch import fetch
from ..sources.source import Source
from ..sources.urls import public_form
from .built_in import KUBERNETES, embedded_lock, overlay, read_release, read_spec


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
    inputs = _Inputs(package, previous, progress, update_pins)
    facts_suffice = not (package.descriptions or package.cel_in_output or update_pins)
    if previous and facts_suffice:
        # If the local sources still match the lock, nothing is downloaded.
        inputs.read(s for s in package.all_sources if not s.is_download)
        if previous.inputs == inputs.digest():
            return previous

    spec, found = inputs.read_all(facts_suffice=facts_suffice)
    progress("normalising")
    graph = normalise(
        overlay(spec.built_in, found.built_in),
        _custom(spec.custom, found.custom),
        previous.graph if previous else {},
        Overrides(package.bind, package.rename, package.aliases, str(package.config)),
        package.include,
    )
    if not package.descriptions:
        graph = _without_descriptions(graph)
    return Lock(graph, inputs.versions, inputs.downloads.pins, inputs.digest())


class _Inputs:
    """Reads each of a package's sources once, and keeps track of what they held."""

    def __init__(
        self, package: Package, previous: Lock | None, progress: Progress, refresh: bool
    ) -> None:
        self.package, self.progress = package, progress
        self.embedded = read_head(EMBEDDED_LOCK)
        expected = {**self.embedded.pins, **(previous.pins if previous else {})}
        self.downloads = Downloads(expected, refresh=refresh)
        self.versions = dict(self.embedded.versions)
        self.versions |= {s.name: s.version for s in package.all_sources if s.version}
        if package.kubernetes and not package.kubernetes.version:
            self.versions[KUBERNETES] = "(from a given spec)"
        self._unread = set(package.all_sources)
        self._spec: list[Document] = []
        self._gatherer = Gatherer()
        self._local_digests: set[str] = set()

    def read(self, sources: Iterable[Source]) -> None:
        for source in filter(self._unread.__contains__, sources):
            self._unread.remove(source)
            is_spec = source == self.package.kubernetes
            for document in fetch(source, self.downloads, self.progress):
                (self._spec.append if is_spec else self._gatherer.add)(document)
                if not source.is_download:
                    self._local_digests.add(document.digest())

    def read_all(self, *, facts_suffice: bool) -> tuple[Gathered, Gathered]:
        """What Kubernetes' spec holds, and what the other sources do."""
        kubernetes, others = self.package.kubernetes, self.package.sources
        is_embedded = self.versions[KUBERNETES] == self.embedded.versions[KUBERNETES]
        if kubernetes is None or (is_embedded and facts_suffice):
            self.downloads.pins |= self.embedded.pins
            spec = Gathered(dict(embedded_lock().graph), {})
        elif kubernetes.version:
            self.read([kubernetes])
            self.progress(f"fetching the protos of {KUBERNETES} {kubernetes.version}")
            spec = read_release(
                kubernetes,
                self._spec,
                self.downloads,
                meanwhile=lambda: self.read(others),
            )
        else:
            self.read([kubernetes])
            spec = read_spec(kubernetes, self._spec)
        self.read(others)
        self._spec.clear()
        return spec, self._gatherer.finish()

    def digest(self) -> str:
        """Of all that decides the graph, once the local sources are read."""
        package = self.package
        urls = {
            public_form(source.location)
            for source in package.all_sources
            if source.is_download
            and not (source == package.kubernetes and source.version)
        }
        overrides = [*map(dict, (package.bind, package.rename, package.aliases))]
        listed = [*map(sorted, (urls, self._local_digests, {*package.include}))]
        without = [] if package.cel else ["without CEL"]
        return digest_of([self.versions, overrides, listed, *without])


def _custom(from_spec: Graph, from_sources: Graph) -> Graph:
    """A live spec has the installed CRDs. The sources' own versions replace them."""
    replaced = {struct.home for struct in from_sources.values()}
    kept = {id_: s for id_, s in from_spec.items() if s.home not in replaced}
    return {**kept, **from_sources}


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

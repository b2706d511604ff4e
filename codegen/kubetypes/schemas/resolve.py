"""From a package's settings to its graph, by way of its lock if that still holds."""

from collections.abc import Iterable, Mapping

from ..config.package import Package
from ..errors import listing
from ..graph import without_descriptions
from ..lock import SchemaSet, embedded_lock
from ..normalise import REVISION
from ..normalise.overrides import Overrides
from ..normalise.passes import normalise
from ..progress import notify, progress
from ..readers.gather import Gathered, Gatherer
from ..sources.documents import Document, digest_of
from ..sources.downloads import Downloads
from ..sources.fetch import fetch
from ..sources.source import KUBERNETES, Source
from ..sources.urls import parse_url, public_form
from .core import reached_from_sources, types_to_bind
from .release import combine_built_ins, read_release, read_spec, with_spec_release
from .sources import api_versions, needs_of, with_installed

_GIVEN_SPEC = "(from a given spec)"


def resolve(
    previous: SchemaSet | None,
    package: Package,
    *,
    core: SchemaSet | None = None,
    update_pins: bool = False,
    rebind: bool = False,
) -> SchemaSet:
    """`previous` gives the names to keep and the pins to check.

    If another normaliser made it, its bindings stay too, until a version moves or
    `rebind` or `update_pins` is set. The graph has descriptions if the package wants
    them. `core` has the types of the package's core.
    """
    package = package._replace(kubernetes=None) if core else package
    inputs = _Inputs(package, core, previous, update_pins)
    facts_suffice = not (package.descriptions or package.cel_in_output or update_pins)
    revision = REVISION
    keeps_bindings = not (rebind or update_pins)
    if previous and keeps_bindings and not _moved(previous.versions, inputs.versions):
        revision = previous.revision
    # Reading the sources again may fill a lock's gaps, but is not worth a download.
    has_gaps = previous and (previous.lacks_deprecations or not previous.server_release)
    is_usable = not has_gaps or inputs.need_downloads
    if previous and is_usable and facts_suffice and inputs.are_identified:
        # If the local sources still match the lock, nothing is downloaded.
        inputs.read(s for s in package.all_sources if not s.is_download)
        if (previous.inputs, previous.revision) == (inputs.digest(), revision):
            return previous

    spec, found = inputs.read_all(facts_suffice=facts_suffice)
    progress("normalising")
    graph = normalise(
        combine_built_ins(spec.built_in, found.built_in),
        with_installed(found.custom, spec.custom),
        previous.graph if previous else {},
        Overrides(package.bind, package.rename, package.aliases, str(package.config)),
        package.include,
        keep_bindings=revision != REVISION,
    )
    if package.core:
        graph = reached_from_sources(graph)
    found.refuse_broken(graph)
    if previous and any(source.is_cluster for source in package.all_sources):
        # A cluster may stop listing an API that is down, as if it were uninstalled.
        dropped = api_versions(previous.graph) - api_versions(graph)
        if dropped:
            notify(f"the lock had {listing(dropped, 100)}, which the package now lacks")
    if not package.descriptions:
        graph = without_descriptions(graph)
    pins = inputs.downloads.pins
    is_cut = bool(package.include or core)
    lock = SchemaSet(
        graph, inputs.versions, pins, inputs.digest(), revision, is_cut=is_cut
    )
    if core:
        release = core.server_release
        return lock._replace(
            spec_release=None if release == lock.release else release,
            lacks_deprecations=core.lacks_deprecations,
        )
    return with_spec_release(lock, spec.built_in, found.built_in)


def _moved(old: Mapping[str, str], new: Mapping[str, str]) -> bool:
    return any(old[name] != new[name] for name in old.keys() & new.keys())


class _Inputs:
    """Reads each of a package's sources once, and keeps track of what they held."""

    def __init__(
        self,
        package: Package,
        core: SchemaSet | None,
        previous: SchemaSet | None,
        refresh: bool,
    ) -> None:
        self.package = package
        self.embedded = embedded_lock()
        expected = {**self.embedded.pins, **(previous.pins if previous else {})}
        self.downloads = Downloads(expected, refresh=refresh)
        self.versions = dict(self.embedded.versions)
        self.versions |= {s.name: s.version for s in package.all_sources if s.version}
        if package.kubernetes and not package.kubernetes.version:
            self.versions[KUBERNETES] = _GIVEN_SPEC
        self._types_of_core = types_to_bind(core) if core else None
        if core:
            self.versions[KUBERNETES] = core.versions.get(KUBERNETES, _GIVEN_SPEC)
        locked = previous.graph if previous else {}
        self._needs = needs_of(locked, (*package.include, *package.output_include))
        self._unread = set(package.all_sources)
        self._spec: list[Document] = []
        self._gatherer = Gatherer()
        self._local_digests: set[str] = set()

    @property
    def is_embedded(self) -> bool:
        return self.versions[KUBERNETES] == self.embedded.versions[KUBERNETES]

    @property
    def need_downloads(self) -> bool:
        """Whether the sources need a download, even without descriptions."""
        package = self.package
        sources = package.sources if self.is_embedded else package.all_sources
        return any(source.is_download for source in sources)

    @property
    def are_identified(self) -> bool:
        """False if a URL can change in a part that the lock must not record."""
        urls = (s.location for s in self.package.all_sources if s.is_download)
        return all(parse_url(url).is_identified for url in urls)

    def read(self, sources: Iterable[Source]) -> None:
        for source in filter(self._unread.__contains__, sources):
            self._unread.remove(source)
            is_spec = source == self.package.kubernetes
            for document in fetch(source, self.downloads, self._needs):
                (self._spec.append if is_spec else self._gatherer.add)(document)
                if not source.is_download:
                    self._local_digests.add(document.digest())

    def read_all(self, *, facts_suffice: bool) -> tuple[Gathered, Gathered]:
        """Kubernetes' types, and the other sources' types."""
        kubernetes, others = self.package.kubernetes, self.package.sources
        if self._types_of_core is not None:
            spec = Gathered(dict(self._types_of_core), {})
        elif kubernetes is None or (self.is_embedded and facts_suffice):
            self.downloads.pins |= self.embedded.pins
            spec = Gathered(dict(self.embedded.graph), {})
        elif kubernetes.version:
            self.read([kubernetes])
            progress(f"fetching the protos of {KUBERNETES} {kubernetes.version}")
            spec = read_release(kubernetes, self._spec, self.downloads)
        else:
            self.read([kubernetes])
            spec = read_spec(kubernetes, self._spec, self.downloads)
        self.read(others)
        self._spec.clear()
        found = self._gatherer.finish(
            self._types_of_core
            or combine_built_ins(spec.built_in, self._gatherer.built_in)
        )
        if self._types_of_core:  # No source may change the core's classes.
            found = found._replace(built_in={**found.built_in, **self._types_of_core})
        return spec, found

    def digest(self) -> str:
        """A digest of all that decides the graph. Read the local sources first."""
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
        groups = sorted({s.group for s in package.sources if s.group})
        core = [
            {id_: [field.wire for field in struct.fields]}
            for id_, struct in (self._types_of_core or {}).items()
        ]
        return digest_of([self.versions, overrides, listed, *without, *groups, *core])

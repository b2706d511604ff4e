"""The sources of one package, as a run reads them."""

from collections.abc import Iterable, Mapping
from functools import partial
from importlib import import_module

from ..background import in_background
from ..config.package import Package
from ..locations import EMBEDDED_LOCK
from ..lock import Lock, read_head
from ..progress import Progress
from ..readers.gather import Gathered, Gatherer
from ..schemas.release import (
    KUBERNETES,
    combine_built_ins,
    embedded_lock,
    read_release,
    read_spec,
)
from ..sources.documents import Document, digest_of
from ..sources.downloads import Downloads
from ..sources.fetch import fetch
from ..sources.source import Source
from ..sources.urls import parse_url, public_form
from .cluster_groups import needs_of
from .core import types_to_bind

_GIVEN_SPEC = "(from a given spec)"


class Inputs:
    """Reads each of a package's sources once, and keeps track of what they held."""

    def __init__(
        self,
        package: Package,
        core: Lock | None,
        previous: Lock | None,
        progress: Progress,
        refresh: bool,
    ) -> None:
        self.package, self.progress = package, progress
        self.embedded = read_head(EMBEDDED_LOCK)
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
            for document in fetch(source, self.downloads, self.progress, self._needs):
                (self._spec.append if is_spec else self._gatherer.add)(document)
                if not source.is_download:
                    self._local_digests.add(document.digest())

    def read_all(self, *, facts_suffice: bool) -> tuple[Gathered, Gathered]:
        """What Kubernetes' spec holds, and what the other sources do."""
        kubernetes, others = self.package.kubernetes, self.package.sources
        if self._types_of_core is not None:
            spec = Gathered(dict(self._types_of_core), {})
        elif kubernetes is None or (self.is_embedded and facts_suffice):
            self.downloads.pins |= self.embedded.pins
            spec = Gathered(dict(embedded_lock().graph), {})
        elif kubernetes.version:
            with in_background(partial(self._read_release, kubernetes)) as release:
                self.read(others)
                import_module("jinja2")  # Rendering needs it, and we would only wait.
                spec, pins = release()
            self.downloads.pins |= pins
        else:
            self.read([kubernetes])
            spec = read_spec(kubernetes, self._spec)
        self.read(others)
        self._spec.clear()
        found = self._gatherer.finish(
            self._types_of_core
            or combine_built_ins(spec.built_in, self._gatherer.built_in)
        )
        if self._types_of_core:  # No source may change the core's classes.
            found = found._replace(built_in={**found.built_in, **self._types_of_core})
        return spec, found

    def _read_release(self, source: Source) -> tuple[Gathered, Mapping[str, str]]:
        """Its types, and the pins of its files."""
        self.read([source])
        self.progress(f"fetching the protos of {KUBERNETES} {source.version}")
        return read_release(source, self._spec, self.downloads), self.downloads.pins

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
        core = [
            {id_: [field.wire for field in struct.fields]}
            for id_, struct in (self._types_of_core or {}).items()
        ]
        return digest_of([self.versions, overrides, listed, *without, *core])

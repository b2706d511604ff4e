"""Finds the schema of a manifest's kind, and reads no more than that needs.

Many runs meet no CRD, so `sources` and the readers are imported only where one is read.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import UserError
from ..graph.go_facts import missing_facts_note
from ..graph.kinds import KindIndex
from ..graph.schemas import schemas_of
from ..lock import SchemaSet, embedded_lock
from ..runtime.model.errors import suggest
from ..runtime.server.schema import Node, Schemas
from ..sources.documents import Document
from ..sources.source import KUBERNETES, Source, kubernetes_source
from .removed import is_built_in_group

if TYPE_CHECKING:
    from .catalog import Catalog

_Key = tuple[str, str]
"""An `apiVersion` and a `kind`."""


class BadCrd(UserError):
    """A CRD among the manifests cannot be read."""


class ManifestSchemas:
    """Looks in the CRDs that are about to be applied, and then in each set.

    A kind that those lack may have been cut by `include`. Only then are `kubernetes`
    (or else the first set's release) and `sources` read. `catalogs` come last.
    """

    def __init__(
        self,
        sets: Iterable[SchemaSet],
        kubernetes: Source | None = None,
        sources: Sequence[Source] = (),
        catalogs: Sequence[Source] = (),
    ) -> None:
        self.sets: list[SchemaSet] = []
        self._kubernetes, self._sources = kubernetes, sources
        self._catalogs: list[Catalog] = []
        if catalogs:
            from . import catalog

            self._catalogs += map(catalog.Catalog, catalogs)
        self._schemas: list[Schemas] = []
        """Those of each set."""
        self._index = KindIndex()
        self._unread: dict[_Key, list[Document]] = {}
        self._applied: dict[_Key, dict[Path, dict[str, Document]]] = {}
        """For each kind, the CRDs in or below each path, by their digests."""
        self._nodes: dict[_Key, Node | None] = {}
        self._applied_nodes: dict[tuple[_Key, str], Node | str] = {}
        """By the CRD's digest. A string says why it cannot be read."""
        self._has_read_rest: set[bool] = set()
        """Has True once cut built-in kinds were read, and False for custom ones."""
        for each in sets:
            self.add(each)

    def add(
        self,
        added: SchemaSet,
        crds: Iterable[Document] = (),
        on: SchemaSet | None = None,
    ) -> None:
        """`crds` come before the set, and are read once a manifest needs them.

        With `on`, the release and the built-in kinds are taken from that set instead.
        """
        if on:
            graph = {
                id_: struct if struct.home else struct._replace(kind=None)
                for id_, struct in added.graph.items()
            }
            added = added._replace(
                graph=graph, spec_release=on.server_release, is_cut=False
            )
        known = {*self._unread}
        for crd in crds:
            for key in crd.kinds_defined:
                if key not in known and not self._index.find(*key):
                    self._unread.setdefault(key, []).append(crd)
        self.sets.append(added)
        self._schemas.append(schemas_of(added.graph, added.server_release))
        self._index = KindIndex(each.graph for each in self.sets)

    def add_applied(self, crds: Iterable[Document]) -> None:
        for crd in crds:
            digest, places = crd.digest(), _places(crd.origin)
            for key in crd.kinds_defined:
                by_place = self._applied.setdefault(key, {})
                for place in places:
                    by_place.setdefault(place, {}).setdefault(digest, crd)

    @property
    def release(self) -> str:
        return self.sets[0].server_release

    def nodes(self, api_version: str, kind: str, file: str) -> list[tuple[str, Node]]:
        """The schemas for a manifest in `file`, each with its applied CRD's file.

        There are several if different CRDs are equally near to it, and none if the
        kind is unknown. Raises BadCrd, or a UserError if a source cannot be read.
        """
        key = api_version, kind
        if by_place := self._applied.get(key):
            nearest = next(filter(None, map(by_place.get, _places(file))))
            return [
                (crd.origin, self._applied_node(key, digest, crd))
                for digest, crd in nearest.items()
            ]
        if key not in self._nodes:
            # Applying a CRD removes its other versions, even those that a lock has.
            is_removed = self._applied_versions(*key)
            self._nodes[key] = None if is_removed else self._find(key)
        return [("", node)] if (node := self._nodes[key]) else []

    def used(self) -> list[Node]:
        found = *self._nodes.values(), *self._applied_nodes.values()
        return [node for node in found if isinstance(node, Node)]

    def versions_of(self, group: str | None, kind: str) -> list[str]:
        """The `apiVersion`s that have the kind, in the group or in any."""
        found = {version for version, name in self._known() if name == kind}
        for catalog in self._catalogs if group else ():
            found.update(catalog.versions_of(group or "", kind))
        return sorted(version for version in found if group in (None, _group(version)))

    def why_unknown(self, api_version: str, kind: str) -> str:
        if versions := self._applied_versions(api_version, kind):
            return f"its CRD has no {api_version!r} (it is in {', '.join(versions)})"
        versions = self.versions_of(_group(api_version), kind)
        if versions := versions or self.versions_of(None, kind):
            hint = f" (it is in {', '.join(versions)})"
        else:
            names = sorted(name for v, name in self._known() if v == api_version)
            hint = suggest(kind, names)
        return f"no schema has {kind!r} in {api_version!r}{hint}"

    def is_built_in_group(self, group: str) -> bool:
        structs = (struct for _, struct in self._index.entries.values())
        groups = (s.kind.group for s in structs if s.kind and not s.home)
        return is_built_in_group(group) or group in groups

    @property
    def notes(self) -> list[str]:
        """What users should know of the sets that gave built-in kinds."""
        givers = {n for n, struct in self._index.entries.values() if not struct.home}
        sets = (self.sets[position] for position in sorted(givers))
        notes = (missing_facts_note(each.graph, each.server_release) for each in sets)
        return [*dict.fromkeys(filter(None, notes))]

    def _find(self, key: _Key) -> Node | None:
        if key in self._unread:
            return self._read(self._unread[key], key)
        if found := self._index.find(*key):
            position, struct = found
            if not struct.module:  # It was read from a source, and not normalised.
                return _bound_node(self.sets[position], struct.id)
            return self._schemas[position].struct(struct.id)
        group = _group(key[0])
        # The group of a CRD must have a dot.
        is_built_in = "." not in group or self.is_built_in_group(group)
        if is_built_in not in self._has_read_rest:
            self._read_rest(is_built_in)
            return self._find(key)
        for catalog in () if is_built_in else self._catalogs:
            if crd := catalog.crd(*key):
                return self._read([crd], key)
        return None

    def _read_rest(self, for_built_in: bool) -> None:
        self._has_read_rest.add(for_built_in)
        first, given = self.sets[0], self._kubernetes
        sources_hold_spec = not given and self.release != first.versions.get(KUBERNETES)
        if self._sources and (sources_hold_spec or not for_built_in):
            read = read_for_manifests(self._sources, None, first)
            self.add(*read, on=None if for_built_in else first)
        spec = given or kubernetes_source(self.release)
        # A spec that is no release, such as a cluster's, may have custom kinds too.
        if first.is_cut and spec.location and (for_built_in or not spec.version):
            self.add(*read_for_manifests([], spec, first))

    def _applied_node(self, key: _Key, digest: str, crd: Document) -> Node:
        if (key, digest) not in self._applied_nodes:
            try:
                self._applied_nodes[key, digest] = self._read([crd], key)
            except UserError as error:
                self._applied_nodes[key, digest] = str(error)
        if isinstance(found := self._applied_nodes[key, digest], str):
            raise BadCrd(found)
        return found

    def _applied_versions(self, api_version: str, kind: str) -> list[str]:
        group = _group(api_version)
        return [v for v, name in self._applied if name == kind and _group(v) == group]

    def _read(self, crds: Iterable[Document], key: _Key) -> Node:
        from .sources import read_version

        read = read_version(crds, key[0], self.sets[0])
        return _bound_node(read, KindIndex([read.graph]).entries[key][1].id)

    def _known(self) -> set[_Key]:
        # A catalog's site cannot be listed, so only the kinds met so far count.
        met = (key for key, node in self._nodes.items() if node)
        return {*self._index.entries, *self._unread, *self._applied, *met}


def read_for_manifests(
    sources: Sequence[Source], release: Source | None, like: SchemaSet | None = None
) -> tuple[SchemaSet, list[Document]]:
    if not sources and (release is None or release.version == embedded_lock().release):
        return embedded_lock(), []
    from .sources import read_sources

    return read_sources(sources, release, like=like, for_manifests=True)


def _bound_node(found: SchemaSet, id_: str) -> Node:
    from .sources import bound

    return schemas_of(bound(found.graph, id_), found.server_release).struct(id_)


def _places(file: str) -> list[Path]:
    """The file, then each folder above it. All paths share the last."""
    return [Path(file), *Path(file).parents, Path()]


def _group(api_version: str) -> str:
    return api_version.rpartition("/")[0]

"""Finds the schema of a manifest's kind, and reads no more than that needs.

Many runs meet no CRD, so `sources` and the readers are imported only where one is read.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import UserError
from ..graph import OBJECT_META, reachable
from ..graph.go_facts import missing_facts_note
from ..graph.kinds import KindIndex
from ..graph.schemas import schemas_of
from ..runtime.model.errors import UnknownKind, suggest
from ..runtime.server.schema import Node
from ..sources.documents import Document
from . import SchemaSet
from .removed import is_built_in_group

if TYPE_CHECKING:
    from .catalog import Catalog

_Key = tuple[str, str]
"""An `apiVersion` and a `kind`."""


class BadCrd(UserError):
    """A CRD among the manifests cannot be read."""


class ManifestSchemas:
    """Looks in the CRDs that are about to be applied, and then in each set.

    `the_rest` gives the sets that only some runs need. It is asked once for built-in
    kinds and once for custom ones, when one is first missing. `catalogs` come last.
    """

    def __init__(
        self,
        sets: Sequence[SchemaSet],
        the_rest: Callable[[bool], Iterable[SchemaSet]] = lambda built_in: (),
        catalogs: Sequence["Catalog"] = (),
    ) -> None:
        self.release = sets[0].release
        self._the_rest, self._catalogs = the_rest, catalogs
        self._asked: set[bool] = set()
        self.sets: list[SchemaSet] = []
        self._unread: dict[_Key, dict[int, list[Document]]] = {}
        """For each kind, its CRDs by the position of their set."""
        self._applied: dict[_Key, dict[Path, str]] = {}
        """For each kind, the digest of the last CRD in or below each path."""
        self._applied_versions: dict[tuple[str, str], dict[str, None]] = {}
        self._by_digest: dict[str, Document] = {}
        self._nodes: dict[tuple[_Key, str], Node] = {}
        self._bad_crds: dict[tuple[_Key, str], str] = {}
        self._missing: set[_Key] = set()
        self._why_unknown = cache(self._explain)
        self._add(sets)

    def add_applied(self, crds: Iterable[Document]) -> None:
        for crd in crds:
            self._by_digest.setdefault(digest := crd.digest(), crd)
            for key in crd.kinds_defined:
                places = dict.fromkeys(_places(crd.origin), digest)
                self._applied.setdefault(key, {}).update(places)
                named = _group(key[0]), key[1]
                self._applied_versions.setdefault(named, {})[key[0]] = None

    def node(self, api_version: str, kind: str, file: str = "") -> Node:
        """Of several applied CRDs for the kind, the one nearest to `file` counts.

        Raises UnknownKind, BadCrd, or a UserError if a source cannot be read.
        """
        key, digest = (api_version, kind), ""
        if applied := self._applied.get(key):
            digest = next(applied[place] for place in _places(file) if place in applied)
        elif others := self._applied_versions.get((_group(api_version), kind)):
            # Whatever else knows this version, applying the CRD ends it.
            versions = ", ".join(others)
            raise UnknownKind(f"its CRD has no {api_version!r} (it is in {versions})")
        if (key, digest) not in self._nodes:
            found = self._applied_node(key, digest) if digest else self._node(key)
            self._nodes[key, digest] = found
        return self._nodes[key, digest]

    def used(self) -> Iterable[Node]:
        return self._nodes.values()

    def versions_of(self, group: str | None, kind: str) -> list[str]:
        """The `apiVersion`s that have the kind, in the group or in any."""
        found = {version for version, name in self._known() if name == kind}
        for catalog in self._catalogs if group else ():
            found.update(catalog.versions_of(group or "", kind))
        return sorted(version for version in found if group in (None, _group(version)))

    def is_built_in_group(self, group: str) -> bool:
        return is_built_in_group(group) or group in self._built_in_groups

    @property
    def notes(self) -> list[str]:
        """What users should know of the sets that gave built-in kinds."""
        givers = {n for n, struct in self._index.entries.values() if not struct.home}
        sets = (self.sets[position] for position in sorted(givers))
        notes = (missing_facts_note(found.graph, found.release) for found in sets)
        return [*dict.fromkeys(filter(None, notes))]

    def _add(self, sets: Iterable[SchemaSet]) -> None:
        for found in sets:
            position = len(self.sets)
            self.sets.append(found)
            for crd in found.unread:
                for key in crd.kinds_defined:
                    by_set = self._unread.setdefault(key, {})
                    by_set.setdefault(position, []).append(crd)
        self._index = KindIndex(found.graph for found in self.sets)
        structs = (struct for _, struct in self._index.entries.values())
        self._built_in_groups = {s.kind.group for s in structs if s.kind and not s.home}

    def _node(self, key: _Key) -> Node:
        if key in self._missing:
            raise UnknownKind(self._why_unknown(*key))
        found, unread = self._index.find(*key), self._unread.get(key)
        if unread and not (found and found[0] < min(unread)):
            return self._read(unread[min(unread)], key)
        if found:
            return _node(self.sets[found[0]], found[1].id)
        self._why_unknown.cache_clear()  # More kinds may be known from here on.
        group = _group(key[0])
        # The group of a CRD must have a dot.
        built_in = self.is_built_in_group(group) or "." not in group
        if built_in not in self._asked:
            self._asked.add(built_in)
            self._add(self._the_rest(built_in))
            return self._node(key)
        for catalog in () if built_in else self._catalogs:
            if crd := catalog.crd(*key):
                return self._read([crd], key)
        self._missing.add(key)
        return self._node(key)

    def _applied_node(self, key: _Key, digest: str) -> Node:
        if (key, digest) not in self._bad_crds:
            try:
                return self._read([self._by_digest[digest]], key)
            except UserError as error:
                self._bad_crds[key, digest] = str(error)
        raise BadCrd(self._bad_crds[key, digest])

    def _read(self, crds: Iterable[Document], key: _Key) -> Node:
        from .sources import read_version

        found = read_version(crds, key[0], self.sets[0])
        return _node(found, KindIndex([found.graph]).entries[key][1].id)

    def _known(self) -> list[_Key]:
        met = (key for key, _ in self._nodes)  # A site cannot be listed.
        return sorted({*self._index.entries, *self._unread, *self._applied, *met})

    def _explain(self, api_version: str, kind: str) -> str:
        versions = self.versions_of(_group(api_version), kind)
        if versions := versions or self.versions_of(None, kind):
            hint = f" (it is in {', '.join(versions)})"
        else:
            hint = suggest(
                kind, (name for v, name in self._known() if v == api_version)
            )
        return f"no schema has {kind!r} in {api_version!r}{hint}"


def _node(schemas: SchemaSet, id_: str) -> Node:
    graph = schemas.graph
    if "bindings" in schemas.lacks and graph[id_].home:
        from .sources import bound

        graph = bound(graph, id_)
    # An embedded resource has an ObjectMeta that no field names.
    needed = reachable(graph, graph.keys() & {id_, OBJECT_META})
    return schemas_of({i: graph[i] for i in needed}, schemas.release).struct(id_)


def _places(file: str) -> list[Path]:
    """The file, then each folder above it. All paths share the last."""
    return [Path(file), *Path(file).parents, Path()]


def _group(api_version: str) -> str:
    return api_version.rpartition("/")[0]

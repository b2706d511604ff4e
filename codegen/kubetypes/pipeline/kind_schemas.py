"""Finds the schema of a manifest's kind, and builds no more of it than is asked for."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from ..graph import OBJECT_META, Graph
from ..graph.schemas import schemas_of
from ..lock import Lock
from ..normalise.prune import reachable
from ..runtime.model.errors import UnknownKind, suggest
from ..runtime.server.schema import Node
from ..sources.documents import Document

_Key = tuple[str, str]
"""An `apiVersion` and a `kind`."""


class KindSchemas:
    """Looks in the CRDs, which are about to be applied, and then in each lock."""

    def __init__(self, locks: Sequence[Lock], crds: Iterable[Document] = ()) -> None:
        self._locks = locks
        self._crds: dict[_Key, list[Document]] = {}
        for crd in crds:
            for key in _kinds_defined_by(crd):
                self._crds.setdefault(key, []).append(crd)
        self._nodes: dict[tuple[_Key, str], Node] = {}
        self._unknown: dict[_Key, str] = {}

    def node(self, api_version: str, kind: str, file: str = "") -> Node:
        """Of several CRDs for the kind, the one nearest to `file` counts.

        Raises UnknownKind, or UserError for a CRD that cannot be read.
        """
        key = api_version, kind
        if crds := self._crds.get(key):
            crd = crds[0] if len(crds) == 1 else _nearest(crds, Path(file))
            if (key, crd.origin) not in self._nodes:
                self._nodes[key, crd.origin] = self._from_crd(crd, key)
            return self._nodes[key, crd.origin]
        if (key, "") not in self._nodes:
            if key not in self._locked:
                if key not in self._unknown:
                    self._unknown[key] = self._why_unknown(key)
                raise UnknownKind(self._unknown[key])
            lock, id_ = self._locked[key]
            self._nodes[key, ""] = _node(lock.graph, id_, lock.server_release)
        return self._nodes[key, ""]

    def used(self) -> Iterable[Node]:
        return self._nodes.values()

    @cached_property
    def _locked(self) -> dict[_Key, tuple[Lock, str]]:
        return {
            (struct.kind.api_version, struct.kind.name): (lock, struct.id)
            for lock in reversed(self._locks)
            for struct in lock.graph.values()
            if struct.kind
        }

    def _from_crd(self, crd: Document, key: _Key) -> Node:
        from ..readers.gather import gather
        from ..schemas.release import embedded_lock

        lock = self._locks[0]
        # The CRD may have a `$ref` to a core type that `include` cut from the lock.
        built_in = {**embedded_lock().graph, **lock.graph}
        custom = gather([crd], built_in).custom
        id_ = next(
            struct.id
            for struct in custom.values()
            if struct.kind and (struct.kind.api_version, struct.kind.name) == key
        )
        return _node({**built_in, **custom}, id_, lock.server_release)

    def _why_unknown(self, key: _Key) -> str:
        api_version, kind = key
        known = sorted({*self._locked, *self._crds})
        if versions := [version for version, name in known if name == kind]:
            hint = f" (it is in {', '.join(versions)})"
        else:
            hint = suggest(kind, (name for v, name in known if v == api_version))
        return f"no schema has {kind!r} in {api_version!r}{hint}"


def _node(graph: Graph, id_: str, release: str) -> Node:
    # An embedded resource has an ObjectMeta that no field names.
    needed = reachable(graph, graph.keys() & {id_, OBJECT_META})
    return schemas_of({part: graph[part] for part in needed}, release).struct(id_)


def _kinds_defined_by(crd: Document) -> list[_Key]:
    match crd.data.get("spec"):
        case {
            "group": str(group),
            "names": {"kind": str(kind)},
            "versions": [*entries],
        }:
            names = (entry.get("name") for entry in entries if isinstance(entry, dict))
            return [(f"{group}/{name}", kind) for name in names]
    return []


def _nearest(crds: Sequence[Document], file: Path) -> Document:
    places = {file, *file.parents}

    def shared(crd: Document) -> int:
        return len(places & {Path(crd.origin), *Path(crd.origin).parents})

    return max(crds[::-1], key=shared)

"""The lock: a normalised graph as text, with the pins of what it was made from.

It is JSON with one field a line. It holds facts only, and never a description. A struct
whose CEL rules it lacks is marked CEL_OMITTED, and `SchemaSet` states any other gap.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import DamagedFile, UserError
from ..graph import Graph, reachable
from ..graph.cel.passes import with_unknown_cel
from ..graph.go_facts import with_go_facts
from ..graph.records import StoredGraph, dump_structs, load_structs, on_one_line
from ..graph.release_tables import with_unpublished_types
from ..locations import EMBEDDED_LOCK
from ..normalise import REVISION
from ..sources.documents import digest_of
from ..sources.files import read_file
from ..sources.source import KUBERNETES

FORMAT = 3
MARK = "kubetypes-lock"
_OPTIONAL = ("spec_release", "is_cut", "lacks_deprecations")
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class SchemaSet(NamedTuple):
    """Schemas from any origin, and what they lack. A lock stores one."""

    graph: Graph
    versions: Mapping[str, str]
    """From each source's name to its version."""
    pins: Mapping[str, str]
    """From each download's URL to the digest of its content."""
    inputs: str = ""
    """A digest of the settings and local sources that gave this graph."""
    revision: int = REVISION
    """That of the normaliser which chose its bindings."""
    spec_release: str | None = None
    """If a given spec has the built-in types: the release that their fields show."""
    is_cut: bool = False
    """Whether `include` or a core left out kinds that its release or sources have."""
    lacks_deprecations: bool = False
    """Whether its graph dates from format 1, which did not record them."""

    @property
    def release(self) -> str:
        """The version of Kubernetes that was asked for. Empty for a given spec."""
        version = self.versions.get(KUBERNETES, "")
        return version if version[:1].isdigit() else ""

    @property
    def server_release(self) -> str:
        """The release whose enums and rules apply. Empty if it is not known."""
        return self.release if self.spec_release is None else self.spec_release

    @property
    def full_graph(self) -> Graph:
        """With the facts that the tables have on the release."""
        return with_go_facts(self.graph, self.server_release)


def dump_lock(lock: SchemaSet, *, with_fingerprints: bool = False) -> str:
    """Only a lock that CRDs are bound against needs the fingerprints."""
    head = {
        MARK: FORMAT,
        "normaliser": lock.revision,
        "inputs": lock.inputs,
        "versions": dict(sorted(lock.versions.items())),
        "pins": dict(sorted(lock.pins.items())),
    }
    for name in _OPTIONAL:
        if getattr(lock, name) != SchemaSet._field_defaults[name]:
            head[name] = getattr(lock, name)
    if with_fingerprints:
        from ..graph.description_fingerprints import fingerprinted

        structs = dump_structs(map(fingerprinted, lock.graph.values()), "fingerprint")
    else:
        structs = dump_structs(lock.graph.values(), "why")
    head["checksum"] = _checksum(head, on_one_line(structs))
    opening = json.dumps(head, indent=1).removesuffix("\n}")
    return f'{opening},\n "types": {structs}}}\n'


def _checksum(head: Mapping[str, Any], structs: str) -> str:
    """Of the JSON on one line, so that no line end, BOM or indentation changes it."""
    import hashlib  # It is slow to import, and the embedded lock needs none.

    return "sha256:" + hashlib.sha256((json.dumps(head) + structs).encode()).hexdigest()


def looks_like_lock(content: bytes) -> bool:
    return MARK.encode() in content[:200]


@cache
def embedded_lock() -> SchemaSet:
    """The default release's types. It ships with us, so it is not checked."""
    head, _, structs = EMBEDDED_LOCK.read_text("utf-8").partition(',\n "types": ')
    return _lock(json.loads(head + "}"), StoredGraph(structs))


def read_lock(path: Path) -> SchemaSet:
    return load_lock(read_file(path), str(path))


def load_lock(content: bytes, origin: str) -> SchemaSet:
    try:
        head = json.loads(content)
        if head[MARK] not in range(1, FORMAT + 1):
            raise UserError(
                f"{origin} is a lock of format {head[MARK]}, and this kubetypes reads"
                f" formats up to {FORMAT}; upgrade kubetypes"
            )
        records = head.pop("types")
        graph = load_structs(records)
        reachable(graph, graph)  # It raises for a struct that is missing.
        if not _is_whole(head, records):
            raise ValueError("a line was lost or changed, as its checksum shows")
        lock = _lock(head, graph)
        return lock if head[MARK] == FORMAT else _migrated(lock, head[MARK])
    except _DAMAGE as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise DamagedFile(
            f"{origin} is not a whole lock ({cause}); restore it from version control,"
            " or generate with --force, which may rename classes"
        ) from None


def _lock(head: Mapping[str, Any], graph: Graph) -> SchemaSet:
    return SchemaSet(
        graph,
        dict(head["versions"]),
        dict(head["pins"]),
        head["inputs"],
        head.get("normaliser", 1),
        **{name: head[name] for name in _OPTIONAL if name in head},
    )


def _is_whole(head: dict[str, Any], records: object) -> bool:
    if head[MARK] == 1:
        return "checksum" not in head  # It has none, and is taken as it stands.
    stated: str = head.pop("checksum")
    if head[MARK] == 2:
        return stated == digest_of(head | {"types": records})
    return stated == _checksum(head, json.dumps(records, check_circular=False))


def _migrated(lock: SchemaSet, format_: int) -> SchemaSet:
    """Fills in what older formats did not record. It needs no network."""
    # Every release has this struct, so a lock that lacks it was cut by `include`.
    lock = lock._replace(is_cut="version.v1.Info" not in lock.graph)
    if format_ == 1:
        graph = lock.graph if lock.is_cut else with_unpublished_types(lock.graph)
        return lock._replace(graph=with_unknown_cel(graph), lacks_deprecations=True)
    return lock

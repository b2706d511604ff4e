"""Finds the schemas that a command works with, wherever they are kept.

load              takes any origin that a user names, and picks among these:
packages          a generated package, or a lock
sources           CRDs and OpenAPI documents, as they are
release           Kubernetes' built-in types
catalog           one JSON Schema for each kind, in a folder or at a URL
resolve           a package's settings, for the lock that `generate` writes
core              the package that `--core` names
manifest_schemas  finds the schema of each manifest in what was loaded
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Self

from ..graph import Graph
from ..graph.go_facts import with_go_facts
from ..lock import Lock
from ..sources.documents import Document

Lack = Literal["kinds", "bindings", "deprecations"]
"""Kinds that `include` left out, a source's bindings, or what is deprecated.

CEL rules are not among these, as a struct that lacks its rules is marked itself.
"""


class SchemaSet(NamedTuple):
    graph: Graph
    release: str
    """The release of Kubernetes whose enums and rules apply. Empty if it is unknown."""
    versions: Mapping[str, str]
    """From each source's name to its version."""
    pins: Mapping[str, str]
    lacks: frozenset[Lack] = frozenset()
    unread: Sequence[Document] = ()
    """CRDs that are left out of the graph until a manifest needs them."""

    @classmethod
    def of(cls, lock: Lock) -> Self:
        lacks: dict[Lack, bool] = {
            "kinds": lock.is_cut,
            "deprecations": lock.lacks_deprecations,
        }
        lacking = frozenset(name for name in lacks if lacks[name])
        return cls(lock.graph, lock.server_release, lock.versions, lock.pins, lacking)

    @property
    def full_graph(self) -> Graph:
        """With the enums and other facts of Go's types."""
        return with_go_facts(self.graph, self.release)

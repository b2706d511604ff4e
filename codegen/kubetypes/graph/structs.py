"""Structs and their fields."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from ..runtime.server.schema import Kind
from .rules import NO_RULES, Rules
from .types import Type

OBJECT_META = "meta.v1.ObjectMeta"
EMBEDDED_METADATA = ("annotations", "finalizers", "labels", "name", "namespace")
"""The fields of a nested ObjectMeta that controller-gen writes out."""


class Field(NamedTuple):
    wire: str
    type: Type
    required: bool = False
    description: str = ""
    name: str = ""
    """The Python name, once the graph is normalised."""
    fingerprint: str = ""
    """The embedded lock's fingerprint of the description, as evidence for binding."""
    numbers: tuple[int, ...] = ()
    """The protobuf field number, after those of any messages that JSON flattens."""
    boxed: bool = False
    """Whether protobuf puts the list, or each list of the map, in a message."""
    zero_is_unset: bool | None = None
    """Whether Go cannot tell a zero from no value. None leaves it to the tables."""
    deprecated: bool = False

    @property
    def mandatory(self) -> bool:
        """Whether a program must give it. The server fills in what has a default."""
        return self.required and "default" not in self.type.rules


class Struct(NamedTuple):
    id: str
    """Once normalised, `module.Name` for a class and `module.origin` otherwise."""
    origin: str
    """Upstream's name for it or, if it is inline, its path: `Cluster.spec.env[]`."""
    fields: tuple[Field, ...]
    """Ordered by wire name."""
    home: str = ""
    """The `group/version` that defines it. Empty for Kubernetes' built-in types."""
    inline: bool = False
    rules: Rules = NO_RULES
    kind: Kind | None = None
    description: str = ""
    fingerprint: str = ""
    module: str = ""
    name: str = ""
    same_as: str = ""
    """The id of the class that stands for it, unless it is a class itself."""
    why: str = ""
    """Why it was bound to a built-in class, or was not."""
    deprecated: bool = False
    deprecation_warning: str = ""
    """What the server tells the clients of a deprecated version of a kind."""

    def field(self, wire: str) -> Field | None:
        return next((field for field in self.fields if field.wire == wire), None)


Graph = Mapping[str, Struct]


def classes(graph: Graph) -> Iterator[Struct]:
    """The structs that are rendered as classes."""
    return (struct for struct in graph.values() if not struct.same_as)


def class_of(graph: Graph, id_: str) -> Struct:
    struct = graph[id_]
    return graph[struct.same_as] if struct.same_as else struct


def facts(struct: Struct) -> Hashable:
    """Equal for structs that accept the same values, whatever their descriptions."""
    fields = tuple((field.wire, field.type, field.required) for field in struct.fields)
    return fields, struct.rules, struct.kind


def without_descriptions(graph: Graph) -> Graph:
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

"""The immutable type graph that every stage after the readers works on.

A graph maps ids to structs, and a struct's fields have types from a small closed set.
A struct is a schema's exact facts about one object. Several structs may be rendered
as one class: each names that class in `same_as`, and keeps its own constraints.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, Self

from ..runtime.server.schema import OBJECT_META as OBJECT_META
from ..runtime.server.schema import Kind as Kind
from .rules import NO_RULES
from .rules import Rules as Rules

EMBEDDED_METADATA = ("annotations", "finalizers", "labels", "name", "namespace")
"""The fields of a nested ObjectMeta that controller-gen writes out."""


Primitive = Literal[
    "string",
    "integer",
    "number",
    "boolean",
    "bytes",
    "date-time",  # a CRD's time, of any precision
    "time",
    "micro-time",
    "quantity",
    "int-or-string",
    "object",  # an object that declares no fields
    "any",
]


class Scalar(NamedTuple):
    primitive: Primitive
    rules: Rules = NO_RULES


class ListOf(NamedTuple):
    item: "Type"
    rules: Rules = NO_RULES
    mark: Literal["[]"] = "[]"
    """Stands for an item in a path. It also keeps a list from equalling a map."""


class MapOf(NamedTuple):
    item: "Type"
    rules: Rules = NO_RULES
    mark: Literal["{}"] = "{}"


class Ref(NamedTuple):
    """A struct, by id. The rules here are those of this one use of it."""

    id: str
    rules: Rules = NO_RULES


class OneOf(NamedTuple):
    """Alternatives that a value's JSON type tells apart."""

    options: "tuple[Type, ...]"
    rules: Rules = NO_RULES


Container = ListOf | MapOf
Type = Scalar | ListOf | MapOf | Ref | OneOf

ANY = Scalar("any")


def innermost(type_: Type) -> Type:
    """The type inside any lists and maps."""
    while isinstance(type_, Container):
        type_ = type_.item
    return type_


def parts_of(type_: Type) -> list[Type]:
    """The type, and its items and options at any depth."""
    if isinstance(type_, OneOf):
        return [type_, *(part for option in type_.options for part in parts_of(option))]
    return [type_, *parts_of(type_.item)] if isinstance(type_, Container) else [type_]


def rewritten(type_: Type, change: Callable[[Type], Type]) -> Type:
    """Changes each of its parts, the innermost first."""
    if isinstance(type_, Container):
        type_ = type(type_)(rewritten(type_.item, change), type_.rules)
    elif isinstance(type_, OneOf):
        type_ = OneOf(tuple(rewritten(o, change) for o in type_.options), type_.rules)
    return change(type_)


def refs_in(type_: Type) -> list[str]:
    """The ids of the structs that a type holds."""
    if isinstance(type_, OneOf):
        return [id_ for option in type_.options for id_ in refs_in(option)]
    if isinstance(type_, Container):
        return refs_in(type_.item)
    return [type_.id] if isinstance(type_, Ref) else []


def struct_in(type_: Type) -> str:
    """The id of the first struct that a type holds, or an empty string."""
    return "" if isinstance(type_, Scalar) else next(iter(refs_in(type_)), "")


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

    @property
    def held(self) -> list[str]:
        """The ids of the structs in its fields."""
        return [id_ for field in self.fields for id_ in refs_in(field.type)]

    def with_fields(self, change: Callable[[Field], Field]) -> Self:
        return self._replace(fields=tuple(map(change, self.fields)))

    def with_types(self, change: Callable[[Type], Type]) -> Self:
        """Changes each part of each field's type."""

        def changed(field: Field) -> Field:
            type_ = rewritten(field.type, change)
            return field if type_ == field.type else field._replace(type=type_)

        return self.with_fields(changed)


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


def reachable(graph: Graph, roots: Iterable[str]) -> set[str]:
    """The roots, and all that they need. Raises KeyError for an id that is missing."""
    reached: set[str] = set()
    pending = list(roots)
    while pending:
        struct = graph[pending.pop()]
        if struct.id not in reached:
            reached.add(struct.id)
            pending += [*struct.held, struct.same_as or struct.id]
    return reached


def without_descriptions(graph: Graph) -> Graph:
    def bare(field: Field) -> Field:
        return field._replace(description="") if field.description else field

    return {i: s._replace(description="").with_fields(bare) for i, s in graph.items()}

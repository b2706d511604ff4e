"""The immutable type graph that every stage after the readers works on.

A graph maps ids to structs, and a struct's fields have types from a small closed set.
A struct is a schema's exact facts about one object. Several structs may be rendered
as one class: each names that class in `same_as`, and keeps its own constraints.
"""

from ..runtime.server.schema import Kind
from .rules import NO_RULES, Rules
from .structs import OBJECT_META, Field, Graph, Struct, class_of, classes, facts
from .types import (
    ANY,
    ListOf,
    MapOf,
    OneOf,
    Primitive,
    Ref,
    Scalar,
    Type,
    innermost,
    refs_in,
    retarget,
    struct_in,
)

__all__ = [
    "ANY",
    "NO_RULES",
    "OBJECT_META",
    "Field",
    "Graph",
    "Kind",
    "ListOf",
    "MapOf",
    "OneOf",
    "Primitive",
    "Ref",
    "Rules",
    "Scalar",
    "Struct",
    "Type",
    "class_of",
    "classes",
    "facts",
    "innermost",
    "refs_in",
    "retarget",
    "struct_in",
]

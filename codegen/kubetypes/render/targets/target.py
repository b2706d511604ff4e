"""What a target must say, and the answers that most of them share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from ...graph import Field, Graph, Ref, Scalar, Struct, Type
from ..layout import Expression
from ..options import RenderOptions
from ..scope import Scope

STANDARD_IMPORTABLE = {"Any": "typing", "Literal": "typing"}
STANDARD_SCALARS = {
    "string": ("str",),
    "integer": ("int",),
    "boolean": ("bool",),
    "any": ("Any",),
    "time": ("Time",),
    "micro-time": ("MicroTime",),
    "quantity": ("Quantity",),
    "int-or-string": ("IntOrString",),
}


class Declaration(NamedTuple):
    """What follows a field's name."""

    annotation: Expression
    default: Expression = ""


class Target(ABC):
    title: ClassVar[str]
    importable: ClassVar[Mapping[str, str]]
    """The module of each name that the target imports."""
    scalars: ClassVar[Mapping[str, tuple[str, ...]]]
    """The union that annotates each primitive."""
    has_operations: ClassVar[bool] = False
    """Whether the package has accessors, schemas and the root's functions."""
    has_instances: ClassVar[bool] = True
    """Whether objects are instances of their classes, or plain dicts."""
    checks_enums: ClassVar[bool] = False
    """If so, a Literal is widened, as a newer server may send another value."""

    def adapt(self, graph: Graph) -> Graph:
        """The graph with whatever the target needs changed."""
        return graph

    def runtime(self, graph: Graph, options: RenderOptions) -> Mapping[str, str]:
        """The files that are copied, by their paths in the package."""
        return {}

    def is_raw(self, graph: Graph, reference: Ref) -> bool:
        """Whether an object must stay a dict, because its class would lose data."""
        return False

    def may_be_null(self, type_: Type) -> bool:
        return "nullable" in type_.rules

    def has_literal(self, enum: Scalar) -> bool:
        return True

    def is_call(self, struct: Struct) -> bool:
        """Whether the class is made by calling its base with a dict of the fields."""
        return False

    def class_arguments(self, struct: Struct, scope: Scope) -> list[str]:
        """The base class, and any keywords."""
        return [scope.use("Resource" if struct.kind else "Model")]

    def constants(self, struct: Struct) -> dict[str, object]:
        if not (kind := struct.kind):
            return {}
        return {
            "API_VERSION": kind.api_version,
            "GROUP": kind.group,
            "VERSION": kind.version,
            "KIND": kind.name,
            "PLURAL": kind.plural,
            "NAMESPACED": kind.namespaced,
        }

    @abstractmethod
    def declare(
        self, owner: Struct, field: Field, value: Expression, scope: Scope
    ) -> Declaration:
        """`value` is the annotation of the field's value."""


def is_any(type_: Type) -> bool:
    return isinstance(type_, Scalar) and type_.primitive == "any"


def is_identity(owner: Struct, field: Field) -> bool:
    return owner.kind is not None and field.wire in ("apiVersion", "kind")

"""What differs between the sorts of class that a package can hold.

`Target` has the usual answers, and each `for_*` module gives its own. The pydantic,
msgspec and TypedDict targets have datamodel-code-generator declare their fields,
through `adapter`. `bases` is copied into their packages.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from ...graph import Field, Graph, Ref, Scalar, Struct, Type
from ..scope import Scope

Declaration = tuple[str, str]
"""A field's annotation, and its default or an empty string."""


class Target(ABC):
    title: ClassVar[str]
    importable: ClassVar[Mapping[str, str]] = {"Any": "typing", "Literal": "typing"}
    """The module of each name that the target imports."""
    scalars: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "string": ("str",),
        "integer": ("int",),
        "number": ("float",),
        "boolean": ("bool",),
        "bytes": ("bytes",),
        "any": ("Any",),
        "date-time": ("datetime",),
        "time": ("Time",),
        "micro-time": ("MicroTime",),
        "quantity": ("Quantity",),
        "int-or-string": ("IntOrString",),
    }
    """The union that annotates each primitive."""
    has_operations = False
    """Whether the package has our runtime, accessors and the root's functions."""
    has_instances = True
    """Whether objects are instances of their classes, or plain dicts."""
    checks_enums = False
    """If so, a Literal is widened, as a newer server may send another value."""
    copied: tuple[str, ...] = ()
    """Copied in place of our runtime: a file of `bases`, and its helpers."""

    def adapt(self, graph: Graph) -> Graph:
        """The graph with whatever the target needs changed."""
        return graph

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
        if not (self.has_instances and (kind := struct.kind)):
            return {}
        constants: dict[str, object] = {
            "API_VERSION": kind.api_version,
            "GROUP": kind.group,
            "VERSION": kind.version,
            "KIND": kind.name,
            "PLURAL": kind.plural,
            "NAMESPACED": kind.namespaced,
        }
        if self.has_operations and kind.in_every_group:
            constants["_in_every_group"] = True
        return constants

    @abstractmethod
    def declare(
        self, owner: Struct, field: Field, value: str, scope: Scope
    ) -> Declaration:
        """`value` is the annotation of the field's value."""


def is_any(type_: Type) -> bool:
    return isinstance(type_, Scalar) and type_.primitive == "any"


def is_identity(owner: Struct, field: Field) -> bool:
    return owner.kind is not None and field.wire in ("apiVersion", "kind")


def may_be_none(field: Field) -> bool:
    return not field.mandatory or "nullable" in field.type.rules

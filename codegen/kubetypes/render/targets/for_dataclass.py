"""The default target, whose classes stand on our own runtime."""

from collections.abc import Mapping
from functools import cache
from typing import ClassVar

from ...graph import Field, Graph, MapOf, Scalar, Struct
from ...graph.cel.passes import with_cel_trees
from ...runtime.model.fields import camel_case
from ..layout import Expression, call
from ..literals import literal
from ..options import RenderOptions
from ..runtime_files import runtime_files
from ..scope import Scope
from .target import (
    STANDARD_IMPORTABLE,
    STANDARD_SCALARS,
    Declaration,
    Target,
    is_any,
    is_identity,
)

_camel_case = cache(camel_case)


class Dataclasses(Target):
    title = "typed dataclasses"
    importable: ClassVar[Mapping[str, str]] = {
        **STANDARD_IMPORTABLE,
        "Mapping": "collections.abc",
        "Sequence": "collections.abc",
        "datetime": "datetime",
        "json_field": "_runtime.model.fields",
        "Model": "_runtime.model.model",
        "NO_ENTRIES": "_runtime.model.fields",
        "NO_ITEMS": "_runtime.model.fields",
        "Resource": "_runtime.model.bases",
        "IntOrString": "_runtime.model.scalars",
        "MicroTime": "_runtime.model.scalars",
        "Quantity": "_runtime.model.scalars",
        "Time": "_runtime.model.scalars",
        "OptionalQuantities": "_runtime.model.quantity_maps",
        "Quantities": "_runtime.model.quantity_maps",
    }
    scalars: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **STANDARD_SCALARS,
        "number": ("float",),
        "bytes": ("bytes",),
        "date-time": ("datetime",),
    }
    has_operations = True

    def adapt(self, graph: Graph) -> Graph:
        return with_cel_trees(graph)

    def runtime(self, graph: Graph, options: RenderOptions) -> Mapping[str, str]:
        return runtime_files(graph, options)

    def constants(self, struct: Struct) -> dict[str, object]:
        constants = super().constants(struct)
        if struct.kind and struct.kind.in_every_group:
            constants["_in_every_group"] = True
        return constants

    def declare(
        self, owner: Struct, field: Field, value: Expression, scope: Scope
    ) -> Declaration:
        if is_identity(owner, field):
            return Declaration(value, "KIND" if field.wire == "kind" else "API_VERSION")
        if may_be_none(field) and not is_any(field.type):
            value = f"{value} | None"
        if _camel_case(field.name) == field.wire:
            return Declaration(value, "" if field.mandatory else "None")
        return Declaration(value, _with_wire_name(field, scope))


def as_quantity_map(field: Field, scope: Scope) -> Declaration | None:
    """A map of quantities has an annotation of its own, which takes a map of text."""
    match field.type:
        case MapOf(Scalar("quantity", rules)) if "nullable" not in rules:
            name = "OptionalQuantities" if may_be_none(field) else "Quantities"
            return Declaration(scope.use(name), _with_wire_name(field, scope))
    return None


def _with_wire_name(field: Field, scope: Scope) -> Expression:
    default = [] if field.mandatory else ["default=None"]
    return call(scope.use("json_field"), literal(field.wire), *default)


def may_be_none(field: Field) -> bool:
    return not field.mandatory or "nullable" in field.type.rules

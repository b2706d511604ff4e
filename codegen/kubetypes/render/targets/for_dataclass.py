"""The default target, whose classes stand on our own runtime."""

from collections.abc import Mapping
from functools import cache
from typing import ClassVar

from ...graph import Field, Graph, MapOf, Scalar, Struct, Type
from ...graph.cel.passes import with_cel_trees
from ...runtime.model.fields import camel_case
from ..literals import literal
from ..scope import Scope
from . import Declaration, Target, is_any, is_identity, may_be_none

_camel_case = cache(camel_case)


class Dataclasses(Target):
    title = "typed dataclasses"
    importable: ClassVar[Mapping[str, str]] = {
        **Target.importable,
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
    has_operations = True

    def adapt(self, graph: Graph) -> Graph:
        return with_cel_trees(graph)

    def declare(
        self, owner: Struct, field: Field, value: str, scope: Scope
    ) -> Declaration:
        if is_identity(owner, field):
            return value, "KIND" if field.wire == "kind" else "API_VERSION"
        if is_map := _is_quantity_map(field.type):
            # It has an annotation of its own, which takes a map of text.
            value = scope.use(
                "OptionalQuantities" if may_be_none(field) else "Quantities"
            )
        elif may_be_none(field) and not is_any(field.type):
            value += " | None"
        if _camel_case(field.name) == field.wire and not is_map:
            return value, "" if field.mandatory else "None"
        default = "" if field.mandatory else ", default=None"
        return value, f"{scope.use('json_field')}({literal(field.wire)}{default})"


def _is_quantity_map(type_: Type) -> bool:
    if not (isinstance(type_, MapOf) and isinstance(item := type_.item, Scalar)):
        return False
    return item.primitive == "quantity" and "nullable" not in item.rules

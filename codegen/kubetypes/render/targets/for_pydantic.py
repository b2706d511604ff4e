"""`--target pydantic`"""

from collections.abc import Mapping
from typing import ClassVar

from ...graph import Field, Graph, Struct
from ..layout import Expression
from ..options import RenderOptions
from ..scope import Scope, free_name
from .adapter import LibraryField, declare
from .library import (
    LIBRARY_IMPORTABLE,
    LIBRARY_SCALARS,
    MODEL_MODULE,
    LibraryTarget,
    alias,
    flat_runtime,
)
from .target import Declaration, is_any

# Spelt out, so that no name depends on the pydantic that is installed.
INHERITED_NAMES = frozenset("""
    from_orm mro parse_file parse_obj parse_raw schema_json update_forward_refs
    model_computed_fields model_config model_construct model_copy model_dump
    model_dump_json model_extra model_fields model_fields_set model_json_schema
    model_parametrized_name model_post_init model_rebuild model_validate
    model_validate_json model_validate_strings
    """.split())  # noqa: SIM905


class Pydantic(LibraryTarget):
    title = "pydantic models"
    importable: ClassVar[Mapping[str, str]] = {
        **LIBRARY_IMPORTABLE,
        **dict.fromkeys(("Bytes", "DateTime", "MicroTime", "Time"), MODEL_MODULE),
        **dict.fromkeys(("IntOrString", "Quantity"), "_runtime.scalars"),
    }
    scalars: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **LIBRARY_SCALARS,
        "bytes": ("Bytes",),
    }
    checks_enums = True

    def runtime(self, graph: Graph, options: RenderOptions) -> Mapping[str, str]:
        return flat_runtime("pydantic_model.py", "scalars.py", "errors.py")

    def adapt(self, graph: Graph) -> Graph:
        return {id_: _clear_of_base_model(struct) for id_, struct in graph.items()}

    def declare(
        self, owner: Struct, field: Field, value: Expression, scope: Scope
    ) -> Declaration:
        # Servers omit or null required fields too, so every field is optional.
        nullable = not is_any(field.type)
        return declare(
            LibraryField("pydantic", str(value), alias(field), nullable=nullable), scope
        )


def _clear_of_base_model(struct: Struct) -> Struct:
    taken = {*INHERITED_NAMES, *(field.name for field in struct.fields)}
    fields = (
        (
            field._replace(name=free_name(field.name, taken))
            if field.name in INHERITED_NAMES
            else field
        )
        for field in struct.fields
    )
    return struct._replace(fields=tuple(fields))

"""`--target pydantic`"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from datamodel_code_generator.model import pydantic_v2
from datamodel_code_generator.model.base import DataModel, DataModelFieldBase

from ...graph import Field, Graph, Struct
from ...locations import RUNTIME
from ..scope import Scope
from .dialect import (
    BASES,
    MODEL_MODULE,
    Dialect,
    alias,
    base_class,
    data_type,
    free_name,
    is_any,
    reference,
)

# Spelt out, so that no name depends on the pydantic that is installed.
INHERITED_NAMES = frozenset("""
    from_orm mro parse_file parse_obj parse_raw schema_json update_forward_refs
    model_computed_fields model_config model_construct model_copy model_dump
    model_dump_json model_extra model_fields model_fields_set model_json_schema
    model_parametrized_name model_post_init model_rebuild model_validate
    model_validate_json model_validate_strings
    """.split())  # noqa: SIM905


class Pydantic(Dialect):
    title = "pydantic models"
    homes: ClassVar[Mapping[str, str]] = {
        "Annotated": "typing",
        "Field": "pydantic",
        **dict.fromkeys(("Bytes", "DateTime", "MicroTime", "Time"), MODEL_MODULE),
        **dict.fromkeys(("IntOrString", "Quantity"), ".._runtime.scalars"),
    }
    scalars: ClassVar[Mapping[str, str]] = {"bytes": "Bytes", "date-time": "DateTime"}
    runtime: ClassVar[Mapping[str, Path]] = {
        "model.py": BASES / "pydantic_model.py",
        "scalars.py": RUNTIME / "values/scalars.py",
        "errors.py": RUNTIME / "values/errors.py",
    }

    def adapt(self, graph: Graph) -> Graph:
        return {id_: _clear_of_base_model(struct) for id_, struct in graph.items()}

    def field(self, field: Field, annotation: str, scope: Scope) -> DataModelFieldBase:
        # Servers omit or null required fields too, so every field is optional.
        hint = annotation if is_any(field.type) else f"{annotation} | None"
        return pydantic_v2.DataModelField(
            name=field.name,
            alias=alias(field),
            data_type=data_type(hint),
            required=False,
            nullable=False,
            use_annotated=True,
        )

    def model(
        self, struct: Struct, fields: Sequence[DataModelFieldBase], scope: Scope
    ) -> DataModel:
        return pydantic_v2.BaseModel(
            reference=reference(struct),
            fields=list(fields),
            custom_base_class=base_class(struct, scope),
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

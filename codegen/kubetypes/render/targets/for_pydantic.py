"""`--target pydantic`"""

from collections.abc import Mapping
from typing import ClassVar

from ...graph import Field, Graph, Struct
from ..scope import Scope, free_name
from . import Declaration, is_any
from .adapter import MODEL_MODULE, LibraryTarget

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
    library = "pydantic"
    importable: ClassVar[Mapping[str, str]] = {
        **LibraryTarget.importable,
        "Bytes": MODEL_MODULE,
        **dict.fromkeys(("IntOrString", "Quantity"), "_runtime.scalars"),
    }
    scalars: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **LibraryTarget.scalars,
        "bytes": ("Bytes",),
    }
    checks_enums = True
    copied = ("pydantic_model.py", "scalars.py", "errors.py")

    def adapt(self, graph: Graph) -> Graph:
        return {id_: _clear_of_base_model(struct) for id_, struct in graph.items()}

    def declare(
        self, owner: Struct, field: Field, value: str, scope: Scope
    ) -> Declaration:
        return self.declared(field, value, scope, nullable=not is_any(field.type))


def _clear_of_base_model(struct: Struct) -> Struct:
    taken = {*INHERITED_NAMES, *(field.name for field in struct.fields)}
    inherited = [field.name for field in struct.fields if field.name in INHERITED_NAMES]
    names = {name: free_name(name, taken) for name in inherited}
    return struct.with_fields(lambda f: f._replace(name=names.get(f.name, f.name)))

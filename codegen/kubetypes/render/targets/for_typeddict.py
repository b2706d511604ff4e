"""`--target typeddict`"""

import keyword
from collections.abc import Mapping, Sequence
from typing import ClassVar

from datamodel_code_generator.model import typed_dict
from datamodel_code_generator.model.base import DataModel, DataModelFieldBase

from ...graph import Field, Graph, Struct, refs_in
from ..scope import Scope
from .dialect import WIRE, Dialect, data_type, is_any, reference
from .types import may_be_null

_TYPE_NAMES = ("bool", "dict", "float", "int", "list", "str")
"""To pyright, such a key in a class body hides the type."""


class TypedDicts(Dialect):
    title = "TypedDicts"
    homes: ClassVar[Mapping[str, str]] = dict.fromkeys(
        ("NotRequired", "TypedDict"), "typing"
    )
    scalars: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("bytes", "date-time", "micro-time", "time"), "str"),
        "int-or-string": "int | str",
        "quantity": "str | int | float",
    }
    has_classes = False

    def adapt(self, graph: Graph) -> Graph:
        return {id_: _named_by_key(struct) for id_, struct in graph.items()}

    def field(self, field: Field, annotation: str, scope: Scope) -> DataModelFieldBase:
        if may_be_null(field.type) and not is_any(field.type):
            annotation += " | None"
        # Postponing all annotations would hide `NotRequired` from `__required_keys__`.
        if any(refs_in(field.type)):
            annotation = f'"{annotation}"'
        return typed_dict.DataModelField(
            name=field.name,
            original_name=field.name,
            data_type=data_type(annotation),
            required=field.mandatory,
            nullable=False,
        )

    def model(
        self, struct: Struct, fields: Sequence[DataModelFieldBase], scope: Scope
    ) -> DataModel:
        return typed_dict.TypedDict(
            reference=reference(struct),
            fields=list(fields),
            custom_base_class=scope.use("TypedDict"),
        )


def _named_by_key(struct: Struct) -> Struct:
    """One key that no class body can hold makes the whole a call of `TypedDict`."""
    is_class = all(_fits_a_class(field.wire) for field in struct.fields)
    fields = (
        field._replace(name=field.wire if is_class else f"{WIRE}{number:06}")
        for number, field in enumerate(struct.fields)
    )
    return struct._replace(fields=tuple(fields))


def _fits_a_class(key: str) -> bool:
    is_name = key.isascii() and key.isidentifier() and not keyword.iskeyword(key)
    return is_name and not key.startswith("__") and key not in _TYPE_NAMES

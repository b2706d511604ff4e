"""`--target typeddict`"""

import keyword
from collections.abc import Mapping
from typing import ClassVar

from ...graph import Field, Graph, Struct, refs_in
from ..scope import Scope
from . import Declaration, Target, is_any
from .adapter import LibraryTarget

_TYPE_NAMES = ("bool", "dict", "float", "int", "list", "str")
"""To pyright, such a key in a class body hides the type."""


class TypedDicts(LibraryTarget):
    title = "TypedDicts"
    library = "typeddict"
    importable: ClassVar[Mapping[str, str]] = {
        **Target.importable,
        "TypedDict": "typing",
    }
    scalars: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **LibraryTarget.scalars,
        **dict.fromkeys(("bytes", "date-time", "micro-time", "time"), ("str",)),
        "int-or-string": ("int", "str"),
        "quantity": ("str", "int", "float"),
    }
    has_instances = False

    def adapt(self, graph: Graph) -> Graph:
        return {id_: struct.with_fields(_named_by_key) for id_, struct in graph.items()}

    def is_call(self, struct: Struct) -> bool:
        return not all(_fits_a_class(field.wire) for field in struct.fields)

    def class_arguments(self, struct: Struct, scope: Scope) -> list[str]:
        return [scope.use("TypedDict")]

    def declare(
        self, owner: Struct, field: Field, value: str, scope: Scope
    ) -> Declaration:
        if self.may_be_null(field.type) and not is_any(field.type):
            value += " | None"
        # Postponing all annotations would hide `NotRequired` from `__required_keys__`.
        if refs_in(field.type):
            value = f'"{value}"'
        return self.declared(field, value, scope, nullable=False)


def _named_by_key(field: Field) -> Field:
    return field._replace(name=field.wire)


def _fits_a_class(key: str) -> bool:
    is_name = key.isascii() and key.isidentifier() and not keyword.iskeyword(key)
    return is_name and not key.startswith("__") and key not in _TYPE_NAMES

"""`--target typeddict`"""

import keyword
from collections.abc import Mapping
from typing import ClassVar

from ...graph import Field, Graph, Struct, refs_in
from ..layout import Expression
from ..scope import Scope
from .adapter import LibraryField, declare
from .library import LIBRARY_SCALARS, LibraryTarget
from .target import STANDARD_IMPORTABLE, Declaration, is_any

_TYPE_NAMES = ("bool", "dict", "float", "int", "list", "str")
"""To pyright, such a key in a class body hides the type."""


class TypedDicts(LibraryTarget):
    title = "TypedDicts"
    importable: ClassVar[Mapping[str, str]] = {
        **STANDARD_IMPORTABLE,
        "TypedDict": "typing",
    }
    scalars: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **LIBRARY_SCALARS,
        **dict.fromkeys(("bytes", "date-time", "micro-time", "time"), ("str",)),
        "int-or-string": ("int", "str"),
        "quantity": ("str", "int", "float"),
    }
    has_instances = False

    def adapt(self, graph: Graph) -> Graph:
        return {id_: _named_by_key(struct) for id_, struct in graph.items()}

    def is_call(self, struct: Struct) -> bool:
        return not all(_fits_a_class(field.wire) for field in struct.fields)

    def class_arguments(self, struct: Struct, scope: Scope) -> list[str]:
        return [scope.use("TypedDict")]

    def constants(self, struct: Struct) -> dict[str, object]:
        return {}

    def declare(
        self, owner: Struct, field: Field, value: Expression, scope: Scope
    ) -> Declaration:
        hint = str(value)
        if self.may_be_null(field.type) and not is_any(field.type):
            hint += " | None"
        # Postponing all annotations would hide `NotRequired` from `__required_keys__`.
        if any(refs_in(field.type)):
            hint = f'"{hint}"'
        return declare(LibraryField("typeddict", hint, required=field.mandatory), scope)


def _named_by_key(struct: Struct) -> Struct:
    fields = (field._replace(name=field.wire) for field in struct.fields)
    return struct._replace(fields=tuple(fields))


def _fits_a_class(key: str) -> bool:
    is_name = key.isascii() and key.isidentifier() and not keyword.iskeyword(key)
    return is_name and not key.startswith("__") and key not in _TYPE_NAMES

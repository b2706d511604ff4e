"""Types as Python annotations."""

from typing import NamedTuple

from ..graph import Graph, ListOf, MapOf, OneOf, Ref, Scalar, Type, class_of
from .literals import literal
from .scope import Scope

_BUILTINS = {
    "string": "str",
    "integer": "int",
    "number": "float",
    "boolean": "bool",
    "bytes": "bytes",
}
_IMPORTED = {
    "date-time": "datetime",
    "time": "Time",
    "micro-time": "MicroTime",
    "quantity": "Quantity",
    "int-or-string": "IntOrString",
    "any": "Any",
}
_ENUM_TYPES: dict[str, set[type]] = {
    "string": {str},
    "integer": {int},
    "boolean": {bool},
    "int-or-string": {int, str},
}


class EnumView(NamedTuple):
    name: str
    definition: str
    """`Literal["a", "b"]`"""


def enum_values(scalar: Scalar) -> list[object]:
    """The values of a Literal, or none where that would misstate the type."""
    if "enum" not in scalar.rules:
        return []
    types = _ENUM_TYPES.get(scalar.primitive, set())
    values = [value for value in scalar.rules["enum"] if type(value) in types]
    return list(dict.fromkeys(values)) if {*map(type, values)} == types else []


class Annotator:
    """Annotates one class's fields, and collects the Literal aliases that they need."""

    def __init__(self, graph: Graph, scope: Scope) -> None:
        self.graph = graph
        self.scope = scope
        self.enums: list[EnumView] = []

    def value(self, type_: Type, enum_name: str) -> str:
        """The annotation without `None`."""
        match type_:
            case Scalar():
                return self._scalar(type_, enum_name)
            case Ref():
                return self.scope.refer(class_of(self.graph, type_.id))
            case ListOf():
                return f"list[{self._item(type_.item, enum_name)}]"
            case MapOf():
                return f"dict[str, {self._item(type_.item, enum_name)}]"
            case OneOf():
                return " | ".join(
                    self.value(option, enum_name) for option in type_.options
                )

    def or_none(self, annotation: str, type_: Type) -> str:
        is_any = isinstance(type_, Scalar) and type_.primitive == "any"
        return annotation if is_any else f"{annotation} | None"

    def _item(self, type_: Type, enum_name: str) -> str:
        annotation = self.value(type_, enum_name)
        return (
            self.or_none(annotation, type_) if "nullable" in type_.rules else annotation
        )

    def _scalar(self, scalar: Scalar, enum_name: str) -> str:
        if values := enum_values(scalar):
            members = ", ".join(map(literal, values))
            key, aliases = (enum_name, members), self.scope.aliases
            if key not in aliases:
                aliases[key] = self.scope.declare(enum_name)
                definition = f"{self.scope.use('Literal')}[{members}]"
                self.enums.append(EnumView(aliases[key], definition))
            return aliases[key]
        if scalar.primitive == "object":
            return f"dict[str, {self.scope.use('Any')}]"
        return _BUILTINS.get(scalar.primitive) or self.scope.use(
            _IMPORTED[scalar.primitive]
        )

"""Types as a target's annotations, and the imports that those need."""

from collections.abc import Iterable

from ...graph import Graph, ListOf, MapOf, OneOf, Ref, Scalar, Struct, Type
from ..annotations import Annotator, enum_values
from ..scope import Scope
from .dialect import MODEL_MODULE, Dialect

_TIMES = ("time", "micro-time", "date-time")


def may_be_null(type_: Type) -> bool:
    """Go writes a zero time as null, whatever the schema says."""
    is_time = isinstance(type_, Scalar) and type_.primitive in _TIMES
    return is_time or "nullable" in type_.rules


class TargetScope(Scope):
    def __init__(self, structs: Iterable[Struct], module: str, dialect: Dialect):
        super().__init__(module, structs)
        self._homes = {"Model": MODEL_MODULE, "Resource": MODEL_MODULE, **dialect.homes}

    def use(self, name: str) -> str:
        if name in self._homes:
            return self._import(self._homes[name], name, name)
        return super().use(name)


class TargetAnnotator(Annotator):
    def __init__(self, graph: Graph, scope: Scope, dialect: Dialect) -> None:
        super().__init__(graph, scope)
        self.dialect = dialect

    def value(self, type_: Type, enum_name: str) -> str:
        if isinstance(type_, Ref) and self.dialect.is_raw(self.graph, type_):
            type_ = Scalar("object")
        annotation = super().value(type_, enum_name)
        if isinstance(type_, OneOf) and not any(
            isinstance(option, ListOf | MapOf) for option in type_.options
        ):
            return " | ".join(dict.fromkeys(annotation.split(" | ")))
        return annotation

    def _item(self, type_: Type, enum_name: str) -> str:
        annotation = self.value(type_, enum_name)
        return self.or_none(annotation, type_) if may_be_null(type_) else annotation

    def _scalar(self, scalar: Scalar, enum_name: str) -> str:
        if scalar.primitive == "boolean" or not enum_values(scalar):
            return self._plain(scalar)
        members = super()._scalar(scalar, enum_name)
        # A newer server may send a value that the schema does not list.
        is_checked = self.dialect.has_classes
        return f"{members} | {self._plain(scalar)}" if is_checked else members

    def _plain(self, scalar: Scalar) -> str:
        if scalar.primitive == "number":
            return "int | float"  # `float` alone would write 2 back as 2.0.
        if name := self.dialect.scalars.get(scalar.primitive):
            return self.scope.use(name) if name in self.dialect.homes else name
        return super()._scalar(Scalar(scalar.primitive), "")

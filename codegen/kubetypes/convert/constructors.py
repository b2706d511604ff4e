"""One object as nested calls of its classes, which write the same JSON again."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from ..graph import (
    Graph,
    ListOf,
    MapOf,
    OneOf,
    Ref,
    Scalar,
    Struct,
    Type,
    class_of,
    innermost,
)
from ..render.annotations import enum_values
from ..render.targets import is_any, is_identity
from ..runtime.model.errors import DecodeError, Steps, wrong_type
from ..runtime.model.scalars import read_bytes, read_time, write_bytes, write_time
from .expressions import Expression, call, dict_of, list_of, plain
from .names import Names

_JSON_TYPES: dict[str, tuple[type, ...]] = {
    "integer": (int,),
    "number": (float, int),
    "boolean": (bool,),
    "quantity": (str, int, float),
    "int-or-string": (int, str),
    "object": (dict,),
    "any": (dict, list, str, int, float, bool),
}
_TIME_PRECISIONS = {
    "time": "seconds",
    "micro-time": "microseconds",
    "date-time": "auto",
}


class Library(NamedTuple):
    """One generated package."""

    import_path: str
    graph: Graph
    core: str = ""

    def module_of(self, struct: Struct) -> str:
        if not struct.module:
            return self.import_path
        package = self.core if self.core and not struct.home else self.import_path
        return f"{package}.{struct.module}"


class Constructors:
    def __init__(self, library: Library, names: Names) -> None:
        self._library, self._names = library, names
        self.misfits: list[tuple[Steps, str]] = []
        """Values that the class would refuse to read. They are written as they are."""
        self.is_writable = True
        """False if a field of bytes is left holding text, which it cannot write."""
        self._oddly_spelt: list[str] = []
        """Has an entry for each time or bytes whose spelling only `from_dict` keeps."""

    def outermost(self, struct: Struct, data: dict[str, Any]) -> Expression:
        """Leaves out `apiVersion` and `kind`, which the class writes itself."""
        if struct.kind and struct.field("kind"):
            own = {"apiVersion": struct.kind.api_version, "kind": struct.kind.name}
            data = {k: v for k, v in data.items() if k not in own or v != own[k]}
        expression = self._object(struct, data, ())
        self.is_writable &= "bytes" not in self._oddly_spelt
        return expression

    def _object(self, struct: Struct, data: dict[str, Any], at: Steps) -> Expression:
        cls = self._names.of_class(self._library.module_of(struct), struct.name)
        names_before = self._names.mark()
        misfits, oddly_spelt = len(self.misfits), len(self._oddly_spelt)
        expression = self._constructed(cls, struct, data, at)
        if len(self._oddly_spelt) == oddly_spelt or len(self.misfits) > misfits:
            return expression
        del self._oddly_spelt[oddly_spelt:]
        self._names.forget_since(names_before)
        return call(f"{cls}.from_dict", plain(data))

    def _constructed(
        self, cls: str, struct: Struct, data: dict[str, Any], at: Steps
    ) -> Expression:
        fields, use = {field.wire: field for field in struct.fields}, self._names.use
        keywords: dict[str, Expression] = {}
        nulls, unknown = [], {}
        for wire, value in data.items():
            if not (field := fields.get(wire)):
                unknown[wire] = value
            elif value is None:
                nulls.append(plain(field.name))
            else:
                type_ = Scalar("string") if is_identity(struct, field) else field.type
                keywords[field.name] = self._value(type_, value, (*at, wire))
        required = (f for f in struct.fields if f.mandatory)
        if all(f.name in keywords or is_identity(struct, f) for f in required):
            expression = call(cls, **keywords)
        else:
            expression = call(use("partial"), cls, **keywords)
        if nulls:
            expression = call(use("with_nulls"), expression, *nulls)
        if unknown:
            expression = call(use("with_unknown"), expression, plain(unknown))
        return expression

    def _value(self, type_: Type, value: Any, at: Steps) -> Expression:
        if value is None:
            is_typed = is_any(type_) or "nullable" in type_.rules
            return "None" if is_typed else self._untyped(None)
        allowed = _json_types(type_)
        if type(value) not in allowed:
            is_whole = isinstance(value, float) and value.is_integer()
            if not (is_whole and int in allowed and abs(value) < 2**63):
                return self._misfit(type_, value, at, wrong_type(value, *allowed))
            value = int(value)
        match type_:
            case Ref():
                return self._object(class_of(self._library.graph, type_.id), value, at)
            case ListOf(item):
                items = enumerate(value)
                return list_of([self._value(item, v, (*at, i)) for i, v in items])
            case MapOf(item):
                return dict_of(
                    {k: self._value(item, value[k], (*at, k)) for k in value}
                )
            case OneOf(options):
                option = next(o for o in options if type(value) in _json_types(o))
                return self._value(option, value, at)
            case Scalar():
                return self._scalar(type_, value, at)

    def _scalar(self, type_: Scalar, value: Any, at: Steps) -> Expression:
        try:
            if precision := _TIME_PRECISIONS.get(type_.primitive):
                expression = _time_expression(value, precision, self._names)
            elif type_.primitive == "bytes":
                expression = _bytes_expression(value, self._names)
            else:
                known = enum_values(type_)
                is_typed = not known or value in known
                return plain(value) if is_typed else self._untyped(value)
        except DecodeError as error:
            return self._misfit(type_, value, at, error)
        if expression is None:
            self._oddly_spelt.append(type_.primitive)
        return expression or plain(value)

    def _untyped(self, value: Any) -> Expression:
        """Casts a value that the class accepts, but its annotation does not."""
        return call(self._names.use("cast"), self._names.use("Any"), plain(value))

    def _misfit(
        self, type_: Type, value: Any, at: Steps, error: DecodeError
    ) -> Expression:
        self.misfits.append((at, error.reason))
        inner = innermost(type_)
        if isinstance(inner, Scalar) and inner.primitive == "bytes":
            self.is_writable = False
        return plain(value)


def _json_types(type_: Type) -> tuple[type, ...]:
    match type_:
        case Scalar():
            return _JSON_TYPES.get(type_.primitive, (str,))
        case OneOf():
            return tuple(t for option in type_.options for t in _json_types(option))
        case _:
            return (list,) if isinstance(type_, ListOf) else (dict,)


def _time_expression(text: str, precision: str, names: Names) -> Expression | None:
    """None if a datetime would be written otherwise. May raise DecodeError."""
    read = read_time(text)
    parts = [*read.timetuple()[:6], read.microsecond]
    moment = datetime.combine(read.date(), read.time(), UTC)
    if write_time(moment, precision) != text:
        return None
    while len(parts) > 3 and not parts[-1]:
        parts.pop()
    if len(parts) == 4:  # An hour reads better with its minutes.
        parts.append(0)
    return call(names.use("datetime"), *map(str, parts), tzinfo=names.use("UTC"))


def _bytes_expression(text: str, names: Names) -> Expression | None:
    """None if the bytes would be written otherwise. May raise DecodeError.

    They stay in base64, so the module shows no more of a Secret than its manifest.
    """
    if write_bytes(bytes(read_bytes(text))) != text:
        return None
    return call(names.use("b64decode"), plain(text)) if text else 'b""'

"""Gives built-in fields their protobuf numbers.

A definition and its message have the same name. A property and its field have the
same letters, whatever their case and punctuation. A message field that matches no
property is one that JSON flattens, and its own fields are matched in turn.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import cache

from ..errors import UserError
from ..graph import Field, Graph, ListOf, MapOf, OneOf, Ref, Scalar, Struct, Type
from .built_in_types import built_in_id
from .protobuf_messages import Messages, ProtoField

_NO_MESSAGE = "version.v1.Info"
_IN_ENVELOPE = ("apiVersion", "kind")
_TIME = ("int64", "int32")
_SCALARS = {"string": "string", "boolean": "bool", "number": "double", "bytes": "bytes"}
_SPECIAL_MESSAGES = {
    "time": _TIME,
    "micro-time": _TIME,
    "quantity": ("string",),
    "int-or-string": ("int64", "int32", "string"),
    "any": ("bytes",),
}
"""The types of fields 1, 2 and so on, as the runtime reads and writes them."""


def go_packages(definitions: Iterable[str]) -> set[str]:
    """`k8s.io/api/core/v1` for `io.k8s.api.core.v1.Pod`, and so on."""
    return {
        "/".join(["k8s.io", *name.split(".")[2:-1]])
        for name in definitions
        if built_in_id(name) not in (None, _NO_MESSAGE)
    }


def number_fields(graph: Graph, messages: Messages, origin: str) -> dict[str, Struct]:
    mapper = _Mapper(graph, messages, origin)
    return {
        id_: struct if id_ == _NO_MESSAGE else mapper.numbered(struct)
        for id_, struct in graph.items()
    }


def borrow_numbers(graph: Graph, lender: Graph) -> dict[str, Struct]:
    """For a spec that comes without protos. Upstream never renumbers a field."""

    def borrowed(struct: Struct) -> Struct:
        known = {field.wire: field for field in lender[struct.id].fields}
        return struct.with_fields(lambda field: _borrow(field, known.get(field.wire)))

    return {id_: borrowed(s) if id_ in lender else s for id_, s in graph.items()}


def _borrow(field: Field, known: Field | None) -> Field:
    if field.numbers or not known or _outline(known.type) != _outline(field.type):
        return field
    return field._replace(numbers=known.numbers, boxed=known.boxed)


def _outline(type_: Type) -> Hashable:
    """A type without the rules that leave its encoding as it is."""
    match type_:
        case Scalar():
            return _scalar_name(type_) or type_.primitive
        case Ref():
            return type_.id
        case ListOf() | MapOf():
            return type(type_).__name__, _outline(type_.item)
        case OneOf():
            return tuple(map(_outline, type_.options))


def _scalar_name(type_: Scalar) -> str | None:
    if type_.primitive == "integer":
        return "int32" if type_.rules.get("format") == "int32" else "int64"
    return _SCALARS.get(type_.primitive)


@cache
def _letters(name: str) -> str:
    return name.lower().replace("-", "").replace("_", "").replace("$", "")


def _message_name(struct: Struct) -> str:
    return "k8s.io" + struct.origin.removeprefix("io.k8s").replace("-", "_")


class _Mapper:
    def __init__(self, graph: Graph, messages: Messages, origin: str) -> None:
        self.graph, self.messages, self.origin = graph, messages, origin

    def numbered(self, struct: Struct) -> Struct:
        message = _message_name(struct)
        if message not in self.messages:
            raise self._error(struct.origin, f"there is no message {message}")
        wires = {_letters(field.wire): field.wire for field in struct.fields}
        # If two fields have one name, Go's JSON uses the less deeply embedded one.
        matches = sorted(self._matches(message, wires), key=lambda m: -len(m[0]))
        found = {wires[_letters(proto.name)]: (path, proto) for path, proto in matches}

        def with_numbers(field: Field) -> Field:
            place = f"{struct.origin}.{field.wire}"
            if field.wire in found:
                return self._mapped(field, *found[field.wire], place)
            if field.wire not in _IN_ENVELOPE:
                raise self._error(place, f"{message} has no such field")
            return field

        return struct.with_fields(with_numbers)

    def _matches(
        self, message: str, names: Collection[str], outer: tuple[str, ...] = ()
    ) -> Iterator[tuple[tuple[int, ...], ProtoField]]:
        for proto in self.messages.get(message, ()):
            if _letters(proto.name) in names:
                yield (proto.number,), proto
            elif not proto.repeated and proto.type not in outer:
                for path, inner in self._matches(proto.type, names, (*outer, message)):
                    yield (proto.number, *path), inner

    def _mapped(
        self, field: Field, numbers: tuple[int, ...], proto: ProtoField, place: str
    ) -> Field:
        type_, held = field.type, proto
        if isinstance(type_, MapOf) and proto.repeated:
            match self.messages.get(proto.type):
                case [("key", 1, "string", False), ("value", 2, _, False) as value]:
                    type_, held = type_.item, value
        boxed = isinstance(type_, ListOf) and not held.repeated
        if not (self._holds(held.type, [type_]) if boxed else self._fits(type_, held)):
            found = f"{'repeated ' * proto.repeated}{proto.type}"
            raise self._error(place, f"its type in the spec does not fit {found}")
        return field._replace(numbers=numbers, boxed=boxed)

    def _fits(self, type_: Type, proto: ProtoField) -> bool:
        if isinstance(type_, ListOf) != proto.repeated:
            return False
        match type_.item if isinstance(type_, ListOf) else type_:
            case Scalar(primitive) if primitive in _SPECIAL_MESSAGES:
                found = [field[1:] for field in self.messages.get(proto.type, ())]
                expected = enumerate(_SPECIAL_MESSAGES[primitive], 1)
                return found == [(number, name, False) for number, name in expected]
            case Scalar() as scalar:
                return proto.type == _scalar_name(scalar)
            case Ref(id_):
                return proto.type == _message_name(self.graph[id_])
            case OneOf((schema, Scalar("boolean") as allows)):
                return self._holds(proto.type, [allows, schema])
            case OneOf((Ref(), ListOf()) as options):
                return self._holds(proto.type, list(options))
        return False

    def _holds(self, message: str, types: list[Type]) -> bool:
        """Whether a message has just these types, as fields 1, 2 and so on."""
        fields = self.messages.get(message, [])
        return len(fields) == len(types) and all(
            proto.number == number and self._fits(type_, proto)
            for number, (type_, proto) in enumerate(zip(types, fields, strict=True), 1)
        )

    def _error(self, place: str, problem: str) -> UserError:
        return UserError(
            f"{self.origin}: {place} cannot be mapped to protobuf: {problem}; upgrade"
            " kubetypes, or give the release's swagger.json by its path, which leaves"
            " such fields without a protobuf form"
        )

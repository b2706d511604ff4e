"""Objects to JSON values.

Types are a type checker's work, or `validate`'s. The exception is a mix-up of text and
bytes, which would give well-formed JSON that says something else.
"""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from .building import copy_checked
from .errors import TOO_DEEP, DecodeError, EncodeError, suggest
from .json_values import PLAIN_SCALARS, plain_key, plain_scalar
from .scalars import ZERO_TIME, write_bytes, write_time
from .shapes import ANY, Shape
from .state import Stateful, entries, fields_of, misspelt, plain_fields, untouched_json

CONTAINS_ITSELF = f"an object contains itself, or {TOO_DEEP}"
_QUANTITY = (str, int, float)


def encode_any(value: object, shape: Shape = ANY, *, for_text: bool = False) -> Any:
    """The JSON of an object, or of plain values that may hold some.

    It shares nothing with them, unless it is `for_text`: only for `dump_json`.
    """
    try:
        return _encode(value, shape, for_text)
    except RecursionError:
        raise EncodeError(CONTAINS_ITSELF) from None


def as_part(cls: type) -> Shape:
    """The shape of a field that holds this class, or a dict in its place."""
    return Shape("model", (dict,), cls=cls)


def _encode(value: Any, shape: Shape, for_text: bool) -> Any:
    if isinstance(value, Stateful):
        data = untouched_json(value)
        if data is None:
            data = _encode_fields(value, for_text)
        elif not for_text:
            data = copy_checked(data)
        # Where no field gives its class, a kind has to name itself.
        return value._identified(data) if shape.form == "any" else data
    cls = value.__class__
    if cls in PLAIN_SCALARS and shape.form != "bytes":
        return value
    if cls is list:
        return _encode_items(value.copy(), shape.item, for_text)
    if cls is dict and shape.form == "any" and _is_plain(value):
        return value if for_text else copy_checked(value)
    parts = parts_of(value)
    if parts is None:
        return _encode_scalar(value, shape)
    if parts.__class__ is list:
        return _encode_items(parts, shape.item, for_text)
    return _encode_members(parts, part_shapes(value, shape), for_text)


def _encode_fields(instance: Stateful, for_text: bool) -> Any:
    values, fields = plain_fields(instance)
    if fields is None:
        for name in misspelt(instance):
            raise no_such_field(instance, name)
        return _encode_members(entries(instance), part_shapes(instance, ANY), for_text)
    data: dict[str, Any] = {}
    for field in fields:
        value = values[field.name]
        if value is None:
            continue
        if type(value) is not field.shape.plain:
            try:
                value = _encode(value, field.shape, for_text)
            except EncodeError as error:
                error.inside(field.wire)
                raise
        data[field.wire] = value
    return data


def _encode_items(items: list[Any], shape: Shape, for_text: bool) -> list[Any]:
    """Encodes each item of a new list, in its place."""
    for index, item in enumerate(items):
        if type(item) is not shape.plain:
            try:
                items[index] = _encode(item, shape, for_text)
            except EncodeError as error:
                error.inside(index)
                raise
    return items


def _encode_members(
    members: dict[Any, Any], shape_at: Callable[[Any], Shape], for_text: bool
) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in members.items():
        wire = key if type(key) is str else _as_written(plain_key, key)
        shape = shape_at(wire)
        try:
            is_plain = type(value) is shape.plain
            data[wire] = value if is_plain else _encode(value, shape, for_text)
        except EncodeError as error:
            error.inside(wire)
            raise
    return data


def _is_plain(members: dict[Any, Any]) -> bool:
    """Whether it holds only nested dicts, as managed fields do. Those are common."""
    for key, value in members.items():
        if type(key) is not str or value.__class__ is not dict:
            return False
        if value and not _is_plain(value):
            return False
    return True


def parts_of(value: Any) -> Any:
    """A new dict or list of what a value holds. None for a scalar."""
    cls: type = value.__class__
    if cls is dict:
        return value.copy()
    if cls is list or issubclass(cls, list | tuple):
        return [*value]
    if issubclass(cls, Stateful):
        return entries(value)
    return {**value} if issubclass(cls, Mapping) else None


def part_shapes(value: object, shape: Shape) -> Callable[[Any], Shape]:
    """Gives the shape at each key or index of a value."""
    if isinstance(value, Stateful):
        return fields_of(type(value)).shape_at
    if shape.form != "model":
        item = shape.item
        return lambda _: item

    def in_place_of_object(key: Any) -> Shape:
        # A dict is in wire form, where bytes may already be base64 text.
        field = fields_of(shape.cls).by_wire.get(key)
        if field is None or "bytes" in (field.shape.form, field.shape.item.form):
            return ANY
        return field.shape

    return in_place_of_object


def no_such_field(instance: Stateful, name: str) -> EncodeError:
    hint = suggest(name, fields_of(type(instance)).names)
    return EncodeError(f"{type(instance).__name__} has no field {name!r}{hint}")


def _encode_scalar(value: Any, shape: Shape) -> Any:
    if hasattr(value.__class__, "_blank"):
        return value.to_dict()  # It is from a package with a runtime of its own.
    if isinstance(value, str) and shape.form == "bytes":
        raise EncodeError("expected bytes, got a string; call its encode()")
    if isinstance(value, bytes | bytearray):
        if shape.form not in ("bytes", "any"):
            raise EncodeError("this field takes no bytes; call their decode()")
        return write_bytes(value)
    if isinstance(value, type(ZERO_TIME)):
        return write_time(value, shape.precision)
    if not isinstance(value, str | int | float | None):
        return write_decimal(value, is_quantity=shape.json_types == _QUANTITY)
    return _as_written(plain_scalar, value)


def write_decimal(value: object, *, is_quantity: bool = True) -> str:
    """The last type that has a JSON form, so this refuses any other."""
    from decimal import Decimal

    from .quantity import format_quantity

    if not isinstance(value, Decimal):
        raise EncodeError(f"a {type(value).__name__} has no JSON form")
    if not is_quantity:
        raise EncodeError("a Decimal has no JSON form outside a quantity field")
    try:
        return format_quantity(value)
    except ValueError as error:
        raise EncodeError(str(error)) from None


def _as_written(make_plain: Callable[[Any], Any], value: object) -> Any:
    try:
        return make_plain(value)
    except DecodeError as error:
        raise EncodeError(error.reason) from None

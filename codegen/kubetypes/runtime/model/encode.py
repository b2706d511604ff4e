"""Objects to JSON values.

Types are a type checker's work, or `validate`'s. The exceptions would give well-formed
JSON that says something else: a mix-up of text and bytes, and a Python name in a dict.
"""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from gc import get_referents
from importlib import import_module
from typing import Any, Literal

from .errors import MAX_DEPTH, TOO_DEEP, DecodeError, EncodeError, suggest
from .fields import ANY, Shape
from .reading import PLAIN_SCALARS, hide_secret_keys, plain_key, plain_scalar
from .scalars import ZERO_TIME, write_bytes, write_time
from .state import (
    Stateful,
    built,
    copy_checked,
    entries,
    fields_of,
    misspelt,
    untouched_json,
)
from .text import dump_json

Use = Literal["keep", "read", "stream"]
"""What the JSON is for. Only JSON to keep is a copy throughout. JSON to stream has a
function in place of each item of a long list, which the JSON library calls."""

CONTAINS_ITSELF = f"an object contains itself, or {TOO_DEEP}"
_MAX_ITEMS_AT_ONCE = 20
_MAX_LEVEL = 2000
_QUANTITY = (str, int, float)
_TEXT_FIELDS = ("Secret", "stringData"), ("ConfigMap", "data")
_TEXTS = Shape("map", (dict,), Shape("scalar", (str,)))
_LIST: Any = list
"""With `type(value) is list`, strict pyright would complain of unknown items."""
_DATETIME = type(ZERO_TIME)
_TEXT_FOR_BYTES = (
    "expected bytes, got a string; if it is base64 already, pass"
    " base64.b64decode(text), and if it is the plain value, pass text.encode()"
)


def encode_any(value: object, shape: Shape = ANY, *, for_text: bool = False) -> Any:
    """The JSON of an object, or of plain values that may hold some.

    It shares nothing with them, unless it is `for_text`: only to be read, and at once.
    """
    try:
        return _encode(value, shape, "read" if for_text else "keep")
    except RecursionError:
        raise EncodeError(CONTAINS_ITSELF) from None
    except EncodeError as error:
        hide_secret_keys(error, shape.cls or value)
        raise


def encode_json(instance: Stateful, indent: int | None) -> str:
    try:
        data = instance._identified(_encode_object(instance, "stream"))
        return dump_json(data, indent)
    except (EncodeError, RecursionError):
        pass  # A streamed item does not know its path, which `encode_any` gives.
    return dump_json(encode_any(instance), indent)


def as_part(cls: type) -> Shape:
    """The shape of a field that holds this class, or a dict in its place."""
    return Shape("model", (dict,), cls=cls)


def _encode(value: Any, shape: Shape, use: Use) -> Any:
    cls: type = value.__class__
    if cls is dict:
        if _is_plain(value, shape):
            return copy_checked(value) if use == "keep" else value
    elif issubclass(cls, Stateful):
        data = _encode_object(value, use)
        # Where no field gives its class, a kind has to name itself.
        return value._identified(data) if shape.form == "any" else data
    elif cls in PLAIN_SCALARS and shape.form != "bytes":
        return value
    elif issubclass(cls, _DATETIME):
        return write_time(value, shape.precision)
    parts = parts_of(value)
    if parts is None:
        return _encode_scalar(value, shape)
    shape = shape.for_value(parts)
    if parts.__class__ is list:
        return _encode_items(parts, shape.item, use)
    if shape.form == "model":
        fields = fields_of(shape.cls)
        for name in sorted(fields.python_names.intersection(parts)):
            raise EncodeError(fields.wire_name_hint(name), name)
    return _encode_members(parts, part_shapes(value, shape), use)


def _encode_object(instance: Stateful, use: Use) -> Any:
    if instance._rest is not None:
        if (source := untouched_json(instance)) is not None:
            return copy_checked(source) if use == "keep" else source
        built(instance)
        if (rest := instance._rest) and (rest.unknown or rest.zeros):
            return _encode_entries(instance, use)
    values = instance._held
    blank, steps = instance._layout.usual
    if len(values) != len(steps):
        blank, steps = instance._layout.plans[tuple(values)]
        if len(values) != len(steps):
            return _encode_entries(instance, use)
    data, wire = blank.copy(), ""
    try:
        for name, wire, plain, shape in steps:
            value = values[name]
            if type(value) is plain:
                data[wire] = value
            elif type(value) is shape.cls:
                data[wire] = _encode_object(value, use)
            elif type(value) is _LIST:
                data[wire] = _encode_items(value, shape.item, use)
            elif value is not None:
                data[wire] = _encode(value, shape, use)
            elif not instance._layout.writes_none(name):
                del data[wire]
    except KeyError:  # It has lost one attribute and gained another.
        return _encode_entries(instance, use)
    except EncodeError as error:
        error.inside(wire)
        raise
    return data


def _encode_entries(instance: Stateful, use: Use) -> Any:
    """For an object that holds more than fields."""
    for name in misspelt(instance):
        raise no_such_field(instance, name)
    return _encode_members(entries(instance), part_shapes(instance, ANY), use)


def _encode_items(items: list[Any], shape: Shape, use: Use) -> list[Any]:
    if len(items) > _MAX_ITEMS_AT_ONCE and use == "stream" and shape.cls:
        # Each item's JSON is then freed before the next is made, which is quicker.
        return [partial(_encode, item, shape, use) for item in items]
    data: list[Any] = []
    try:
        for item in items:
            if type(item) is shape.cls:
                data.append(_encode_object(item, use))
            elif type(item) is shape.plain:
                data.append(item)
            else:
                data.append(_encode(item, shape, use))
    except EncodeError as error:
        error.inside(len(data))
        raise
    return data


def _encode_members(
    members: dict[Any, Any], shape_at: Callable[[Any], Shape], use: Use
) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in members.items():
        wire = key if type(key) is str else as_written(plain_key, key)
        shape = shape_at(wire)
        try:
            is_plain = type(value) is shape.plain
            data[wire] = value if is_plain else _encode(value, shape, use)
        except EncodeError as error:
            error.inside(wire)
            raise
    return data


def _is_plain(members: dict[Any, Any], shape: Shape) -> bool:
    """Whether a map has only text, or free-form JSON only text and such dicts."""
    if shape.form != "any":
        for key, value in members.items():
            if type(key) is not str or type(value) is not str:
                return False
        return shape.item.form == "scalar"
    level = [members]
    # The limits end a cycle. `get_referents` also gives any key that is not text.
    for _ in range(MAX_DEPTH):
        if not (level := get_referents(*level)):
            return True
        if len(level) > _MAX_LEVEL or not {dict, str}.issuperset(map(type, level)):
            break
    return False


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


def by_step(parts: Any) -> dict[Any, Any]:
    return {i: parts[i] for i in range(len(parts))} if type(parts) is _LIST else parts


def part_shapes(value: Any, shape: Shape) -> Callable[[Any], Shape]:
    """Gives the shape at each key or index of a value."""
    if isinstance(value, Stateful):
        return fields_of(type(value)).shape_at
    if shape.form != "model":
        # In a manifest inside free-form JSON, bytes here would be written as base64.
        kind = value.get("kind") if issubclass(value.__class__, Mapping) else None
        texts = [key for owner, key in _TEXT_FIELDS if owner == kind]
        return lambda key: _TEXTS if key in texts else shape.item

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
        raise EncodeError(_TEXT_FOR_BYTES)
    if isinstance(value, bytes | bytearray):
        if shape.form not in ("bytes", "any"):
            raise EncodeError("this field takes no bytes; call their decode()")
        return write_bytes(value)
    if isinstance(value, str | int | float | None):
        return as_written(plain_scalar, value)
    if shape.json_types == _QUANTITY:
        # By name, as a package with no such field lacks the module.
        return import_module(".quantity", __package__).write_decimal(value)
    name = type(value).__name__
    where = " outside a quantity field" if name == "Decimal" else ""
    raise EncodeError(f"a {name} has no JSON form{where}")


def as_written(make_plain: Callable[[Any], Any], value: object) -> Any:
    try:
        return make_plain(value)
    except DecodeError as error:
        raise EncodeError(error.reason) from None


def with_sorted_keys(value: Any) -> Any:
    if issubclass(value.__class__, dict):
        return {key: with_sorted_keys(value[key]) for key in sorted(value)}
    return [*map(with_sorted_keys, value)] if value.__class__ is list else value

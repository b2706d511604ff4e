"""Objects to JSON values.

The result shares no container with the object, unless it is `passing`: on its way to
text, so that free-form parts that are plain JSON already need no copy.

Types are not checked here: that is the work of a type checker, or of `validate`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cache
from typing import Any

from ..values.errors import EncodeError, suggest
from ..values.scalars import write_bytes, write_time
from .class_fields import NULLS, UNKNOWN, ZEROS, Layout, layout_of
from .shapes import Shape

Encoder = Callable[[Any], Any]

_AS_THEY_ARE = frozenset({str, int, bool})


def _model_encoder(cls: type, passing: bool) -> Encoder:
    layout = layout_of(cls)
    fields = layout.fields
    table: dict[str, tuple[str, type | None, Encoder]] = {}

    def encode(instance: Any) -> Any:
        if type(instance) is not cls:
            if isinstance(instance, cls):
                return model_encoder(type(instance), passing)(instance)
            return encode_any(instance)
        data: dict[str, Any] = {}
        for name, value in instance.__dict__.items():
            try:
                key, plain, convert = table[name]
            except KeyError:
                if name not in fields:
                    _write_hidden(layout, instance.__dict__, name, data)
                    continue
                entry = fields[name].wire, *_plan(fields[name].shape, passing)
                key, plain, convert = table[name] = entry
            if type(value) is plain:
                data[key] = value
            elif value is not None:
                try:
                    data[key] = convert(value)
                except EncodeError as error:
                    error.inside(key)
                    raise
            elif name in layout.required and fields[name].shape.nullable:
                data[key] = None
        return data

    return encode


model_encoder: Callable[[type, bool], Encoder] = cache(_model_encoder)


def _write_hidden(
    layout: Layout, values: dict[str, Any], name: str, data: dict[str, Any]
) -> None:
    """Write what sits beside the fields. A field that was assigned always wins."""
    if name == NULLS:
        for null in values[NULLS]:
            if null not in values:
                data.setdefault(layout.fields[null].wire, None)
    elif name == UNKNOWN:
        for key, value in _encode_dict(values[UNKNOWN]).items():
            data.setdefault(key, value)
    elif name == ZEROS:
        for absent, zero in values[ZEROS].items():
            field = layout.fields[absent]
            if absent not in values and (filled := _plan(field.shape, False)[1](zero)):
                data[field.wire] = filled
    elif layout.is_misspelt(name):
        hint = suggest(name, layout.fields)
        raise EncodeError(f"{layout.cls.__name__} has no field {name!r}{hint}")


@cache
def _plan(shape: Shape, passing: bool) -> tuple[type | None, Encoder]:
    """The type whose values pass unchanged, and the encoder for all the others."""
    match shape.form:
        case "scalar" if shape.json_types[0] is not float:
            return shape.json_types[0], encode_any
        case "model":
            return None, model_encoder(shape.cls, passing)
        case "list":
            return None, _list_encoder(*_plan(shape.parts[0], passing))
        case "map":
            return None, _map_encoder(*_plan(shape.parts[0], passing))
        case "time":
            return None, _time_encoder(shape.precision)
        case _:
            return str, _pass_any if passing else encode_any


def _time_encoder(precision: str) -> Encoder:
    def encode(value: Any) -> Any:
        if isinstance(value, datetime):
            return write_time(value, precision)
        return encode_any(value)

    return encode


def _list_encoder(plain: type | None, convert: Encoder) -> Encoder:
    def encode(items: Any) -> Any:
        if type(items) is not list and not isinstance(items, list | tuple):
            return encode_any(items)
        data: list[Any] = []
        try:
            for item in items:
                data.append(item if type(item) is plain else convert(item))
        except EncodeError as error:
            error.inside(len(data))
            raise
        return data

    return encode


def _map_encoder(plain: type | None, convert: Encoder) -> Encoder:
    def encode(entries: Any) -> Any:
        if type(entries) is not dict and not isinstance(entries, Mapping):
            return encode_any(entries)
        data: dict[str, Any] = {}
        for key, value in entries.items():
            if type(key) is not str:
                _check_key(key)
            if type(value) is plain:
                data[key] = value
            else:
                try:
                    data[key] = convert(value)
                except EncodeError as error:
                    error.inside(key)
                    raise
        return data

    return encode


def encode_object(instance: Any, passing: bool) -> dict[str, Any]:
    """A kind gets its `apiVersion` and `kind`."""
    fields = model_encoder(type(instance), passing)(instance)
    data: dict[str, Any] = instance._identified(fields)
    return data


def _pass_any(value: Any) -> Any:
    return value if type(value) is dict and _is_plain(value) else encode_any(value)


def _is_plain(entries: dict[Any, Any]) -> bool:
    for key, value in entries.items():
        if type(key) is not str:
            return False
        if type(value) is dict:
            if value and not _is_plain(value):
                return False
        elif type(value) not in _AS_THEY_ARE:
            return False
    return True


def encode_any(value: Any) -> Any:
    """Encode a value by its own type."""
    if type(value) is dict:
        return _encode_dict(value)
    if value is None or type(value) in _AS_THEY_ARE:
        return value
    # The base class's own method turns an enum member into its plain value.
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return int.__int__(value)
    if isinstance(value, float):
        if value - value != 0:
            raise EncodeError(f"JSON has no {value}")
        return float(value)
    if isinstance(value, list | tuple):
        return _encode_list(value)
    if isinstance(value, bytes | bytearray):
        return write_bytes(value)
    if isinstance(value, datetime):
        return write_time(value)
    if hasattr(type(value), "_blank"):
        return value._encoded(False)  # By its own package's runtime, if not by ours.
    if isinstance(value, Mapping):
        return _encode_dict(value)
    raise EncodeError(f"a {type(value).__name__} has no JSON form")


def _encode_dict(entries: Any) -> dict[str, Any]:
    # Not a `_map_encoder`: managed fields make these most of a server's reply.
    data: dict[str, Any] = {}
    for key, value in entries.items():
        if type(key) is not str:
            _check_key(key)
        try:
            if type(value) is dict:
                data[key] = _encode_dict(value) if value else {}
            else:
                data[key] = encode_any(value)
        except EncodeError as error:
            error.inside(key)
            raise
    return data


def _check_key(key: object) -> None:
    if not isinstance(key, str):
        raise EncodeError(f"the key {key!r} is not a string")


_encode_list = _list_encoder(str, encode_any)

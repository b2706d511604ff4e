"""Parsed JSON to objects.

The result shares no container with the input, unless that is `fresh`: parsed from text
for this one call, so that its lists, maps and free-form parts need no copy.
"""

from __future__ import annotations

import gc
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from ..values.errors import DecodeError, wrong_type
from ..values.limits import MAX_DEPTH, TOO_DEEP
from ..values.scalars import read_bytes, read_time, timestamp_class
from .class_fields import NULLS, UNKNOWN, ZEROS, layout_of
from .shapes import Shape

Decoder = Callable[[Any, int], Any]
"""Takes a value and how deep it lies."""

_JSON_SCALARS = (str, bool, int, float)


def _model_decoder(cls: type, fresh: bool) -> Decoder:
    layout, new = layout_of(cls), object.__new__
    by_wire, containers = layout.by_wire, layout.required_containers
    # Filled as keys turn up, which keeps the first call cheap and allows recursion.
    table: dict[str, tuple[str, type | None, Decoder]] = {}

    def decode(data: Any, depth: int) -> Any:
        if type(data) is not dict or depth >= MAX_DEPTH:
            _check_container(data, dict, depth)
        values: dict[str, Any] = {}
        for key, value in data.items():
            try:
                name, plain, convert = table[key]
            except KeyError:
                if key not in by_wire:
                    values.setdefault(UNKNOWN, {}).update(copy_any({key: value}, depth))
                    continue
                entry = by_wire[key].name, *_plan(by_wire[key].shape, fresh)
                name, plain, convert = table[key] = entry
            if type(value) is plain:
                values[name] = value
            elif value is None:
                values[NULLS] = (*values.get(NULLS, ()), name)
            else:
                try:
                    values[name] = convert(value, depth + 1)
                except DecodeError as error:
                    error.inside(key)
                    raise
        if containers and not containers <= values.keys():
            values[ZEROS] = {}
        instance: Any = new(cls)
        instance.__dict__ = values
        return instance

    return decode


model_decoder: Callable[[type, bool], Decoder] = cache(_model_decoder)


@cache
def _plan(shape: Shape, fresh: bool) -> tuple[type | None, Decoder]:
    """The type whose values pass unchanged, and the decoder for all the others."""
    match shape.form:
        case "scalar":
            return shape.json_types[0], _scalar_decoder(shape.json_types)
        case "model":
            return None, model_decoder(shape.cls, fresh)
        case "list":
            return None, _list_decoder(*_plan(shape.parts[0], fresh), fresh)
        case "map":
            return None, _map_decoder(*_plan(shape.parts[0], fresh), fresh)
        case "time":
            cls = timestamp_class(shape.precision)
            return None, lambda value, _: read_time(value, cls)
        case "bytes":
            return None, lambda value, _: read_bytes(value)
        case "union":
            return None, _union_decoder(shape)
        case "any":
            return str, within_depth if fresh else copy_any


def _scalar_decoder(allowed: tuple[type, ...]) -> Decoder:
    def decode(value: Any, depth: int) -> Any:
        if isinstance(value, allowed) and (type(value) is not bool or bool in allowed):
            return value
        raise wrong_type(value, *allowed)

    return decode


def _list_decoder(plain: type | None, convert: Decoder, fresh: bool) -> Decoder:
    def decode(data: Any, depth: int) -> list[Any]:
        if type(data) is not list or depth >= MAX_DEPTH:
            _check_container(data, list, depth)
        # In place, each item's dicts are freed in time for the next item to reuse.
        items: list[Any] = data if fresh else [*data]
        index = 0
        try:
            for item in items:
                if type(item) is not plain and item is not None:
                    items[index] = convert(item, depth + 1)
                index += 1
        except DecodeError as error:
            error.inside(index)
            raise
        return items

    return decode


def _map_decoder(plain: type | None, convert: Decoder, fresh: bool) -> Decoder:
    def decode(data: Any, depth: int) -> dict[str, Any]:
        if type(data) is not dict or depth >= MAX_DEPTH:
            _check_container(data, dict, depth)
        entries: dict[str, Any] = data if fresh else {**data}
        for key, value in entries.items():
            if type(key) is not str:
                _check_key(key)
            if type(value) is not plain and value is not None:
                try:
                    entries[key] = convert(value, depth + 1)
                except DecodeError as error:
                    error.inside(key)
                    raise
        return entries

    return decode


def _union_decoder(shape: Shape) -> Decoder:
    def decode(value: Any, depth: int) -> Any:
        for option in shape.parts:
            if isinstance(
                value, Mapping if dict in option.json_types else option.json_types
            ):
                return _plan(option, False)[1](value, depth)
        raise wrong_type(value, *shape.json_types)

    return decode


def copy_any(value: Any, depth: int) -> Any:
    """Copy JSON of any shape."""
    if type(value) is dict or isinstance(value, Mapping):
        return _copy_dict(value, depth)
    if value is None or isinstance(value, _JSON_SCALARS):
        return value
    if isinstance(value, list):
        return _copy_list(value, depth)
    raise wrong_type(value, *_JSON_SCALARS, list, dict)


def _copy_dict(data: Any, depth: int) -> dict[str, Any]:
    # Not a `_map_decoder`: managed fields make these most of a server's reply.
    if depth >= MAX_DEPTH:
        raise DecodeError(TOO_DEEP)
    entries: dict[str, Any] = {}
    for key, value in data.items():
        if type(key) is not str:
            _check_key(key)
        try:
            if type(value) is dict:
                entries[key] = _copy_dict(value, depth + 1) if value else {}
            else:
                entries[key] = copy_any(value, depth + 1)
        except DecodeError as error:
            error.inside(key)
            raise
    return entries


_copy_list = _list_decoder(str, copy_any, fresh=False)


def within_depth(value: Any, depth: int) -> Any:
    """A JSON parser gives only JSON, so all that is left to check is its depth."""
    level = [value]
    # Of JSON's values, only lists and dicts refer to any, so this steps a level in C.
    while level := gc.get_referents(*level):
        if (depth := depth + 1) > MAX_DEPTH:
            raise DecodeError(TOO_DEEP)
    return value


def _check_container(data: object, expected: type, depth: int) -> None:
    # Clients hand out their own mappings and list subclasses.
    if not isinstance(data, Mapping if expected is dict else list):
        raise wrong_type(data, expected)
    if depth >= MAX_DEPTH:
        raise DecodeError(TOO_DEEP)


def _check_key(key: object) -> None:
    if not isinstance(key, str):
        raise DecodeError(f"the key {key!r} is not a string")

"""Checking and copying JSON values of any shape."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from gc import get_referents
from types import NoneType
from typing import Any, TypeGuard

from .errors import MAX_DEPTH, TOO_DEEP, DecodeError, Steps

PLAIN_SCALARS: frozenset[type] = frozenset({str, int, bool, NoneType})
"""Every value of these types is JSON. A float may not be."""


def plain_copy(value: Any, depth: int = 0) -> Any:
    """A caller's data as a JSON parser would give it. Raises DecodeError if not JSON.

    Clients hand out their own mappings and lists, and enum members may stand for text.
    """
    cls: type = value.__class__
    if cls is dict or issubclass(cls, Mapping):
        copy: Any = {**value}
        steps = copy
    elif issubclass(cls, list):
        copy = [*value]
        steps = range(len(copy))
    else:
        return plain_scalar(value)
    if depth >= MAX_DEPTH:
        raise DecodeError(TOO_DEEP)
    for step in steps:
        if type(step) is not str and steps is copy:
            return plain_copy({plain_key(key): value[key] for key in value}, depth)
        item = copy[step]
        if item.__class__ is dict and not item and depth + 1 < MAX_DEPTH:
            copy[step] = {}  # Managed fields hold thousands of empty dicts.
        elif item.__class__ not in PLAIN_SCALARS:
            try:
                copy[step] = plain_copy(item, depth + 1)
            except DecodeError as error:
                error.inside(step)
                raise
    return copy


def plain_scalar(value: object) -> Any:
    if type(value) in PLAIN_SCALARS:
        return value
    # The base class's own method turns an enum member into its plain value.
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return int.__int__(value)
    if not isinstance(value, float):
        raise DecodeError(f"expected a JSON value, got a {type(value).__name__}")
    if value - value != 0:
        raise DecodeError(f"JSON has no {value}")
    return float(value)


def plain_key(key: object) -> str:
    if not isinstance(key, str):
        raise DecodeError(f"the key {key!r} is not a string")
    return str.__str__(key)


def check_depth(value: object, depth: int) -> None:
    """Raises DecodeError if parsed JSON, itself `depth` levels down, is too deep."""
    level, depth = [[value]], depth - 1
    # `get_referents` gives the items of a whole level's lists and dicts in one C call.
    while level := get_referents(*level):
        depth += 1
        if depth >= MAX_DEPTH and not {dict, list}.isdisjoint(map(type, level)):
            raise DecodeError(TOO_DEEP)


def with_sorted_keys(value: Any) -> Any:
    if value.__class__ is dict:
        return {key: with_sorted_keys(value[key]) for key in sorted(value)}
    return [*map(with_sorted_keys, value)] if value.__class__ is list else value


Object = dict[str, Any]


def is_object(value: object) -> TypeGuard[Object]:
    return isinstance(value, dict)


def is_list(value: object) -> TypeGuard[list[Any]]:
    return isinstance(value, list)


def open_lists(document: Any, steps: Steps = ()) -> Iterator[tuple[Steps, Any]]:
    """Each object, with the steps that lead to it."""
    if len(steps) >= MAX_DEPTH or not _is_list(document):
        yield steps, document
        return
    kind = document["kind"].removesuffix("List")
    identity = {"apiVersion": document.get("apiVersion"), "kind": kind}
    items: list[Any] = document.get("items") or []
    for index, item in enumerate(items):
        # A server leaves these out of the items of a typed list, such as a PodList.
        if kind and item.__class__ is dict and not any(map(item.get, identity)):
            item = identity | item | identity
        yield from open_lists(item, (*steps, "items", index))


def _is_list(document: Any) -> bool:
    if document.__class__ is not dict or not isinstance(document.get("kind"), str):
        return False
    kind, items = document["kind"], document.get("items")
    if items is None:
        return kind == "List" or (kind.endswith("List") and "items" in document)
    if items.__class__ is not list:
        return False
    # kubectl goes by `items` alone, and fails on a kind that has them as its own data.
    have_kinds = (item.__class__ is dict and "kind" in item for item in items)
    return kind.endswith("List") or (bool(items) and all(have_kinds))

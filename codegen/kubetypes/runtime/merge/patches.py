"""The patches that turn one object into another."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, overload

from ..model.encode import encode_any
from ..model.model import M
from ..model.reading import Object, is_object
from ..model.state import copy_checked
from ..server.class_schemas import schema_of
from ..server.pairing import same_json
from ..server.schema import Node
from .json_patch import json_difference
from .operands import Exactly, Manifest, as_pair
from .strategic import strategic_difference

T = TypeVar("T")


@overload
def merge_patch(old: Exactly[M] | Manifest, new: M | Manifest) -> dict[str, Any]: ...
@overload
def merge_patch(old: M, new: Exactly[M]) -> dict[str, Any]: ...
def merge_patch(old: Any, new: Any) -> dict[str, Any]:
    """The patch that turns `old` into `new`, for `application/merge-patch+json`.

    What `new` lacks becomes a null, and a list that differs is given whole.
    """
    old, new = as_pair("merge_patch", old, new)
    return _patch(_merge_difference, old, new)


def _merge_difference(old: Object, new: Object) -> Object:
    patch: Object = {}
    for key, value in new.items():
        if is_object(value) and is_object(old.get(key)):
            if changes := _merge_difference(old[key], value):
                patch[key] = changes
        elif key not in old or not same_json(old[key], value):
            patch[key] = value
    return patch | {key: None for key in old if key not in new}


@overload
def json_patch(
    old: Exactly[M] | Manifest, new: M | Manifest
) -> list[dict[str, Any]]: ...
@overload
def json_patch(old: M, new: Exactly[M]) -> list[dict[str, Any]]: ...
def json_patch(old: Any, new: Any) -> list[dict[str, Any]]:
    """The patch that turns `old` into `new`, for `application/json-patch+json`.

    A `test` guards each list index, so the server refuses it if that item has moved.
    """
    old, new = as_pair("json_patch", old, new)
    return _patch(json_difference, old, new, schema_of(old.__class__))


@overload
def strategic_merge_patch(
    old: Exactly[M] | Manifest, new: M | Manifest
) -> dict[str, Any]: ...
@overload
def strategic_merge_patch(old: M, new: Exactly[M]) -> dict[str, Any]: ...
def strategic_merge_patch(old: Any, new: Any) -> dict[str, Any]:
    """The patch that turns `old` into `new`, for
    `application/strategic-merge-patch+json`.

    It names items by their keys, so it leaves alone those that others have added.
    """
    old, new = as_pair("strategic_merge_patch", old, new)
    node = schema_of(old.__class__)
    if node.dialect == "custom" and node.kind:
        raise TypeError(
            f"the server takes no strategic merge patch for a custom resource such as"
            f" {node.kind.name}; use json_patch() or merge_patch()"
        )
    return _patch(strategic_difference, old, new, node)


def _patch(difference: Callable[..., T], old: object, new: object, *node: Node) -> T:
    """Copies only the patch, since copying both objects would take far longer."""
    values = (encode_any(each, for_text=True) for each in (old, new))
    patch: T = copy_checked(difference(*values, *node))
    return patch

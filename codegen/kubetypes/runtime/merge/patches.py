"""The patches that turn one object into another."""

from __future__ import annotations

from typing import Any, overload

from ..model.arguments import Exactly, M
from ..server.class_schemas import schema_of
from ..server.operands import Manifest, as_pair
from .json_patch import json_patch as json_difference
from .merge_patch import merge_patch as merge_difference
from .strategic_merge_patch import strategic_merge_patch as strategic_difference


@overload
def merge_patch(old: Exactly[M] | Manifest, new: M | Manifest) -> dict[str, Any]: ...
@overload
def merge_patch(old: M, new: Exactly[M]) -> dict[str, Any]: ...
def merge_patch(old: Any, new: Any) -> dict[str, Any]:
    """The patch that turns `old` into `new`, for `application/merge-patch+json`.

    What `new` lacks becomes a null, and a list that differs is given whole.
    """
    old, new = as_pair("merge_patch", old, new)
    return merge_difference(old.to_dict(), new.to_dict())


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
    return json_difference(old.to_dict(), new.to_dict(), schema_of(old.__class__))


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
    return strategic_difference(old.to_dict(), new.to_dict(), node)

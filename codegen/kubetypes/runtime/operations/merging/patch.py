"""The difference of two objects, as a JSON merge patch (RFC 7386)."""

from __future__ import annotations

from typing import Any, overload

from ...objects.collector import without_collector
from .same_class import Exactly, M, require_one_class


@overload
def merge_patch(old: Exactly[M], new: M) -> dict[str, Any]: ...
@overload
def merge_patch(old: M, new: Exactly[M]) -> dict[str, Any]: ...
def merge_patch(old: Any, new: Any) -> dict[str, Any]:
    """The patch that turns `old` into `new`, for `application/merge-patch+json`.

    What `new` lacks becomes a null, and a list that differs is given whole.
    """
    require_one_class("merge_patch", old, new)
    return without_collector(lambda: _difference(old.to_dict(), new.to_dict()))


def _difference(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    patch: dict[str, Any] = {}
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            if changes := _difference(old[key], value):
                patch[key] = changes
        elif key not in old or not _same(old[key], value):
            patch[key] = value
    return patch | {key: None for key in old if key not in new}


def _same(old: Any, new: Any) -> bool:
    """Equality in JSON, where `true` is not `1`. Hashing a long list is far slower."""
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_same, old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() == new.keys() and all(_same(old[k], new[k]) for k in old)
    return bool(old == new) and isinstance(old, bool) == isinstance(new, bool)

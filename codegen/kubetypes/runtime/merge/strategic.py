"""The strategic merge patch: its words, its lists' keys, and how to make one."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import Any

from ..model.reading import Object, is_list, is_object
from ..server.pairing import (
    class_node,
    identity_by,
    item_node,
    list_keys,
    member_node,
    patch_keys,
    same_json,
)
from ..server.schema import Node

PATCH = "$patch"
RETAIN_KEYS = "$retainKeys"
SET_ORDER = "$setElementOrder/"
DELETE_FROM = "$deleteFromPrimitiveList/"


def strategic_member(node: Node | None, key: str) -> Node | None:
    """Inside a CRD's copy of a built-in type, that type's hints hold."""
    if node is None:
        return None
    return member_node(class_node(node), key) or member_node(node, key)


def strategic_keys(node: Node | None) -> Sequence[str] | None:
    """The fields that a list merges on: none in a set, None if it is replaced.

    The server's own patches use only the first, and so take 53/UDP for 53/TCP.
    """
    if node is None:
        return None
    keys = patch_keys(node)
    if node.dialect == "built-in":
        return keys and [*dict.fromkeys([*keys, *node.list_map_keys])]
    if node.list_type in ("map", "set"):
        return list_keys(node)
    return class_node(node.item).item_keys or keys


def is_directive(key: str) -> bool:
    return key in (PATCH, RETAIN_KEYS) or key.startswith((SET_ORDER, DELETE_FROM))


class _NeedsWhole(Exception):
    """No patch can say this change, so the object around it is sent whole."""


def strategic_difference(
    old: Object, new: Object, node: Node, retains: bool = False
) -> Object:
    try:
        return _member_changes(old, new, node, retains or _retains(node))
    except _NeedsWhole:
        return {PATCH: "replace", **new}


def _member_changes(old: Object, new: Object, node: Node, retains: bool) -> Object:
    patch: Object = {}
    for key in new | old:
        before: Any = old.get(key)
        after: Any = new.get(key)
        if same_json(before, after):
            continue
        member = member_node(node, key)
        if after is None and member and member.item.id == "core.v1.Container":
            after = list[Any]()  # A null would remove others' sidecars too.
        if member and key in node.server_defaults and _changes_type(before, after):
            # The server filled in the old type's settings, even if `old` lacks them.
            patch[key] = strategic_difference(before or {}, new[key], member, True)
        elif type(before) is not type(after) or not (
            is_object(after) or is_list(after)
        ):
            patch[key] = after
        elif member is None or node.form != "struct":
            raise _NeedsWhole  # We know only how a struct's fields merge.
        elif is_list(after):
            patch |= _list_changes(key, before, after, member)
        elif not before or member.patch_strategy == "replace":
            patch[key] = after
        elif changes := strategic_difference(before, new[key], member):
            patch[key] = changes
    if patch and retains:
        # This clears what the server defaulted for another member of the union.
        patch[RETAIN_KEYS] = sorted(key for key in new if new[key] is not None)
    return patch


def _retains(node: Node) -> bool:
    return "retainKeys" in node.patch_strategy


def _changes_type(old: Any, new: Any) -> bool:
    was = old.get("type") if is_object(old) else None
    return is_object(new) and new.get("type") not in (None, was)


def _list_changes(key: str, old: list[Any], new: list[Any], node: Node) -> Object:
    keys = patch_keys(node) if node.dialect == "built-in" else strategic_keys(node)
    if keys is None:
        return {key: new}
    if not keys:
        return _set_changes(key, old, new)
    if not all(is_object(item) and item.get(keys[0]) for item in old + new):
        raise _NeedsWhole
    before, after = (_by_identity(items, keys, node) for items in (old, new))
    if len(before) < len(old) or len(after) < len(new):
        # The server puts items that share a key side by side, even in a replaced list.
        if len(list(groupby(item[keys[0]] for item in new))) > len(after):
            raise _NeedsWhole
        return {key: [*new, {PATCH: "replace"}]}

    def reference(item: Object) -> Object:
        return {keys[0]: item[keys[0]]}

    items: list[Object] = []
    deleted = [item for name, item in before.items() if name not in after]
    retains = _retains(node)
    for name, item in after.items():
        try:
            if name not in before:
                items.append(item)
            elif changes := _member_changes(before[name], item, node.item, retains):
                items.append(reference(item) | changes)
        except _NeedsWhole:
            deleted.append(item)
            items.append(item)
    items += [reference(item) | {PATCH: "delete"} for item in deleted]
    if not items and list(before) == list(after):
        return {}
    return _without_empty({SET_ORDER + key: list(map(reference, new)), key: items})


def _set_changes(key: str, old: list[Any], new: list[Any]) -> Object:
    before, after = _by_identity(old, (), None), _by_identity(new, (), None)
    if len(after) < len(new):
        raise _NeedsWhole
    removed = [value for name, value in before.items() if name not in after]
    added = [value for name, value in after.items() if name not in before]
    return _without_empty(
        {SET_ORDER + key: new, DELETE_FROM + key: removed, key: added}
    )


def _by_identity(
    items: list[Any], keys: Sequence[str], node: Node | None
) -> dict[Hashable, Any]:
    return {identity_by(keys, item, item_node(node)): item for item in items}


def _without_empty(patch: Object) -> Object:
    return {key: value for key, value in patch.items() if value}

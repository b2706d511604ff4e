"""The difference of two values, as a strategic merge patch."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import Any

from ..model.json_values import Object, is_list, is_object
from ..server.pairing import identity_by, item_node, member_node, same_json
from ..server.schema import Node
from .strategic_keys import DELETE_FROM, PATCH, RETAIN_KEYS, SET_ORDER, strategic_keys


class _NeedsWhole(Exception):
    """No patch can say this change, so the object around it is sent whole."""


def strategic_merge_patch(old: Object, new: Object, node: Node) -> Object:
    try:
        return _member_changes(old, new, node, "retainKeys" in node.patch_strategy)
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
        if type(before) is not type(after) or not (is_object(after) or is_list(after)):
            patch[key] = after
        elif member is None or node.form != "struct":
            raise _NeedsWhole  # Only a struct's field has hints that we can know.
        elif is_list(after):
            patch |= _list_changes(key, before, after, member)
        elif not before or member.patch_strategy == "replace":
            patch[key] = after
        elif changes := strategic_merge_patch(before, new[key], member):
            patch[key] = changes
    if patch and retains:
        # This clears what the server defaulted for another member of the union.
        patch[RETAIN_KEYS] = sorted(key for key in new if new[key] is not None)
    return patch


def _list_changes(key: str, old: list[Any], new: list[Any], node: Node) -> Object:
    keys = strategic_keys(node)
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
    retains = "retainKeys" in node.patch_strategy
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

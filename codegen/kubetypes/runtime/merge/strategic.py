"""Applying a strategic merge patch, as kubectl does."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from ..model.errors import DecodeError, wrong_type
from ..model.json_values import Object, is_list, is_object
from ..server.pairing import hashable_json, identity_by, item_node, key_value
from ..server.schema import Node
from .strategic_keys import (
    DELETE_FROM,
    PATCH,
    RETAIN_KEYS,
    SET_ORDER,
    is_directive,
    strategic_keys,
    strategic_member,
)
from .strategic_order import first_places, in_patch_order


def patched(base: Object, patch: Object, node: Node | None) -> Object:
    """Neither input is changed. A patch that kubectl would refuse is a DecodeError."""
    if PATCH in patch:
        return {} if _action(patch) == "delete" else _verbatim(patch)
    result = _retained(base, patch)
    reordered = [k.removeprefix(SET_ORDER) for k in patch if k.startswith(SET_ORDER)]
    for key in dict.fromkeys([*patch, *reordered]):
        if not is_directive(key):
            _at(key, _patch_member, result, patch, key, strategic_member(node, key))
    for directive in patch:
        if directive.startswith(DELETE_FROM):
            _delete_values(result, patch, directive)
    return result


def _patch_member(result: Object, patch: Object, key: str, node: Node | None) -> None:
    old, new = result.get(key), patch.get(key, [])
    order = _listed(patch, SET_ORDER + key)
    if is_list(old) and is_list(new):
        keys = strategic_keys(node)
        if keys is None and key in patch:
            result[key] = _verbatim(new)
        else:
            result[key] = _patched_items(old, new, order, keys or (), item_node(node))
    elif is_object(old) and is_object(new):
        if node and node.patch_strategy == "replace":
            result[key] = _verbatim(new)
        else:
            result[key] = patched(old, new, node and node.for_value(new))
    elif new is None or _has_action(new):
        result.pop(key, None)
    elif key in patch and order is not None and is_list(new):
        keys = strategic_keys(node) or ()
        items = _added(new, keeps_nulls=True)
        result[key] = _patched_items(items, [], order, keys, item_node(node))
    elif key in patch:
        result[key] = _added(new, keeps_nulls=False)


def _patched_items(
    base: list[Any],
    patch: list[Any],
    order: list[Any] | None,
    keys: Sequence[str],
    node: Node | None,
) -> list[Any]:
    def identity(item: Any) -> Hashable:
        return identity_by(keys, item, node)

    actions = [_at(i, _item_action, item, keys, node) for i, item in enumerate(patch)]
    if "replace" in actions:
        base = [_verbatim(item) for item in patch if not _has_action(item)]
        patch = actions = []
    deleted = {identity(patch[i]) for i, act in enumerate(actions) if act == "delete"}
    items = [item for item in base if identity(item) not in deleted]
    if patch and not keys:
        items = list({identity(item): item for item in items}.values())
    old_count = len(items)
    places = first_places([identity(item) for item in items])
    named: list[Hashable] = []
    for index, item in enumerate(patch):
        if actions[index] is None:
            named.append(identity(item))
            place = places.setdefault(named[-1], len(items))
            if place == len(items):
                items.append(_verbatim(item))
            elif keys:
                items[place] = _at(index, patched, items[place], item, node)
    identities = [identity(item) for item in items]
    if order is None:
        return in_patch_order(items, identities, named, old_count)
    wanted = [identity(item) for item in order]
    remaining = iter(wanted)
    if wanted and not all(name in remaining for name in named):
        raise DecodeError("$setElementOrder must name these items, in their order")
    # kubectl counts new items as old ones where they fill the room of deleted ones.
    return in_patch_order(items, identities, wanted, len(base) if keys else old_count)


def _item_action(item: Any, keys: Sequence[str], node: Node | None) -> str | None:
    action = _action(item) if _has_action(item) else None
    if keys and action != "replace":
        if not is_object(item):
            raise wrong_type(item, dict)
        if all(key_value(item, key, node) is None for key in keys):
            raise DecodeError(
                "this list merges on this field, so it is needed", keys[0]
            )
    return action


def _retained(base: Object, patch: Object) -> Object:
    kept = _listed(patch, RETAIN_KEYS)
    if kept is None:
        return dict(base)
    names = set(map(hashable_json, kept))
    for key, value in patch.items():
        if value is not None and not is_directive(key) and key not in names:
            raise DecodeError(f"{RETAIN_KEYS} must name every field beside it", key)
    return {key: value for key, value in base.items() if key in names}


def _delete_values(result: Object, patch: Object, directive: str) -> None:
    key = directive.removeprefix(DELETE_FROM)
    deleted = set(map(hashable_json, _listed(patch, directive) or ()))
    if is_list(result.get(key)):
        result[key] = [v for v in result[key] if hashable_json(v) not in deleted]


def _added(value: Any, keeps_nulls: bool) -> Any:
    """A field that the base lacks. kubectl drops each part that has a `$patch`."""
    if is_list(value):
        return [_added(item, keeps_nulls) for item in value if not _has_action(item)]
    if not is_object(value):
        return value
    return {
        key: _added(item, keeps_nulls)
        for key, item in value.items()
        if (keeps_nulls or item is not None)
        and not (_has_action(item) or is_directive(key))
    }


def _verbatim(value: Any) -> Any:
    """What kubectl takes whole. It would leave directives in, as if they were data."""
    if is_list(value):
        return [_verbatim(item) for item in value if not _has_action(item)]
    if not is_object(value):
        return value
    return {
        key: _verbatim(item)
        for key, item in value.items()
        if not is_directive(key) and not (_has_action(item) and item[PATCH] == "delete")
    }


def _has_action(value: Any) -> bool:
    return is_object(value) and PATCH in value and bool(_action(value))


def _action(patch: Object) -> str:
    if patch[PATCH] not in ("delete", "replace"):
        raise DecodeError("expected 'delete' or 'replace'", PATCH)
    return str(patch[PATCH])


def _listed(patch: Object, directive: str) -> list[Any] | None:
    value = patch.get(directive)
    if value is None or is_list(value):
        return value
    raise DecodeError(f"{directive} takes a list")


def _at(step: str | int, function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except DecodeError as error:
        error.inside(step)
        raise

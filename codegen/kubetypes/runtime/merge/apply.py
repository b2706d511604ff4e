"""Merging one value into another, by the rules of server-side apply."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from operator import is_
from typing import Any

from ..model.json_values import Object, is_list, is_object
from ..model.scalars import ZERO_TIME, write_time
from ..server.pairing import (
    class_node,
    identity_by,
    is_atomic,
    item_node,
    list_keys,
    member_node,
    same_json,
)
from ..server.schema import Node

_ZERO_TIMES = [write_time(ZERO_TIME, unit) for unit in ("seconds", "microseconds")]


def merged(target: Any, other: Any, node: Node) -> Any:
    """`target` with `other` merged in. Neither is changed.

    What the merge leaves alone is the very object that `target` holds, and what it
    takes whole is the one that `other` holds.
    """
    return target if other == {} else _merged(target, other, node)


def _merged(mine: Any, theirs: Any, node: Node | None) -> Any:
    if theirs is None:
        return mine
    if is_object(mine) and is_object(theirs):
        node = node and node.for_value(theirs)
        if not is_atomic(node):
            return _merged_members(mine, theirs, node)
    elif is_list(mine) and is_list(theirs):
        keys = list_keys(node)
        if keys is not None:
            return _merged_items(mine, theirs, item_node(node), keys)
    return mine if same_json(mine, theirs) else theirs


def _merged_members(mine: Object, theirs: Object, node: Node | None) -> Object:
    changes: Object = {}
    for key, value in theirs.items():
        old = mine.get(key)
        if old is not None:
            if _is_placeholder(value, key, node):
                continue
            value = _merged(old, value, member_node(node, key))
        if value is not old:
            changes[key] = value
    return mine | changes if changes else mine


def _is_placeholder(value: Any, key: str, owner: Node | None) -> bool:
    """A constructor demands a required field, so an empty one means "unset"."""
    if owner is None or isinstance(value, int | float):
        return False
    if value and value not in _ZERO_TIMES:
        return False
    field = class_node(owner).fields.get(key)
    if field is None or not field.is_required:
        return False
    return not value or field.form in ("time", "micro-time", "date-time")


def _merged_items(
    mine: list[Any], theirs: list[Any], node: Node | None, keys: Sequence[str]
) -> list[Any]:
    old = [(identity_by(keys, item, node), item) for item in mine]
    new = [(identity_by(keys, item, node), item) for item in theirs]
    if not keys:
        new = list(dict(new).items())
    # As on the server, items that share a key are replaced and not merged into.
    counts = Counter(key for key, _ in old)
    partners = {key: item for key, item in old if counts[key] == 1}
    new = [(key, _merged(partners.pop(key, None), item, node)) for key, item in new]
    items = list(interleave(old, new))
    return mine if len(items) == len(mine) and all(map(is_, items, mine)) else items


def interleave(
    old: Sequence[tuple[Hashable, Any]], new: Sequence[tuple[Hashable, Any]]
) -> Iterator[Any]:
    """The server's order: that of `new`, with the other old items left in place."""
    old_keys = {key for key, _ in old}
    common = dict.fromkeys(key for key, _ in new if key in old_keys)
    awaited = list(reversed(common))
    pending = iter(new)
    for key, item in old:
        if key not in common:
            yield item
        elif awaited and key == awaited[-1]:
            awaited.pop()
            for new_key, new_item in pending:
                yield new_item
                if new_key == key:
                    break
    yield from (item for _, item in pending)

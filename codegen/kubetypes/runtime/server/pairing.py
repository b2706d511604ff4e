"""Which parts of two values belong together, by the rules of server-side apply.

A node of None stands for a value that no schema describes, such as an unknown field.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from ..model.errors import Steps
from ..model.reading import Object, is_list, is_object
from .schema import OBJECT_META, Node


def class_node(node: Node) -> Node:
    """For a CRD's copy of a built-in type, that type. Any other node gives itself."""
    return node if node.class_id == node.id else node.schemas.struct(node.class_id)


def member_node(node: Node | None, key: str) -> Node | None:
    if node is None:
        return None
    if key == "metadata" and node.is_embedded_resource:
        return node.schemas.find(OBJECT_META)
    # A bound class may have fields that the CRD's copy lacks.
    return node.member(key) or class_node(node).member(key)


def item_node(node: Node | None) -> Node | None:
    return node.item if node and node.form == "list" else None


def is_atomic(node: Node | None) -> bool:
    """Whether an object or map is replaced whole."""
    if node is None:
        return False
    is_raw_extension = node.form == "any" and node.dialect == "built-in"
    return is_raw_extension or node.map_type == "atomic"


def list_keys(node: Node | None) -> Sequence[str] | None:
    """The fields that tell a list's items apart: none in a set, None if atomic."""
    if node is None or node.list_type == "atomic":
        return None
    if node.list_type:
        return node.list_map_keys if node.list_type == "map" else ()
    # The server drops these two hints from a CRD.
    return None if node.dialect == "custom" else patch_keys(node)


def patch_keys(node: Node) -> Sequence[str] | None:
    """As `list_keys`, by the older hints that a strategic merge patch follows."""
    if node.patch_merge_key:
        return (node.patch_merge_key,)
    return () if "merge" in node.patch_strategy else None


def item_identity(item: Any, node: Node | None) -> Hashable:
    """Equal for the same item of two lists that `node` describes."""
    return identity_by(list_keys(node) or (), item, item_node(node))


def identity_by(keys: Sequence[str], item: Any, node: Node | None) -> Hashable:
    """The values of an item's keys, or the whole item if there are none."""
    if not keys or not is_object(item):
        return hashable_json(item)
    return tuple(hashable_json(key_value(item, key, node)) for key in keys)


def key_value(item: Object, key: str, node: Node | None) -> Any:
    """An unset key counts as its default."""
    value = item.get(key)
    if value is not None and value != "":
        return value
    field = member_node(node, key)
    if field is None or (
        value == "" and not (field.is_required or field.zero_is_unset)
    ):
        return value
    return field.default if field.has_default else None


def partners(
    old: Sequence[Any], new: Sequence[Any], keys: Sequence[str], item: Node | None
) -> list[int | None]:
    """For each new item, the index of the old one that has the same `keys`, if any.

    With no keys, equal items pair. Items that share their keys pair in order.
    """
    places: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for index, value in enumerate(old):
        places[identity_by(keys, value, item)].append(index)
    found = (places[identity_by(keys, value, item)] for value in new)
    return [indexes.popleft() if indexes else None for indexes in found]


class Change(NamedTuple):
    """An absent value is None. If a null is added or removed, both values are None."""

    steps: Steps
    """An index is the old item's, if there is one."""
    old: Any
    new: Any
    node: Node | None


def changes(
    old: Any, new: Any, node: Node | None, steps: Steps = (), *, by_key: bool = True
) -> Iterator[Change]:
    """The innermost places where two values differ.

    Items pair by index, unless `by_key` is set and their list is a map or a set. Then a
    new order is a change of the whole list.
    """
    if same_json(old, new):
        return
    if old is None and is_object(new) and new:
        old = Object()
    elif new is None and is_object(old) and old:
        new = Object()
    if is_object(old) and is_object(new):
        for key in old | new:
            part, here = member_node(node, key), (*steps, key)
            if (key in old) != (key in new) and old.get(key) is new.get(key):
                yield Change(here, None, None, part)
            yield from changes(old.get(key), new.get(key), part, here, by_key=by_key)
    elif is_list(old) and is_list(new):
        yield from _item_changes(old, new, node, steps, by_key)
    else:
        yield Change(steps, old, new, node)


def _item_changes(
    old: list[Any], new: list[Any], node: Node | None, steps: Steps, by_key: bool
) -> Iterator[Change]:
    keys, item = list_keys(node) if by_key else None, item_node(node)
    places = (
        [index if index < len(old) else None for index in range(len(new))]
        if keys is None
        else partners(old, new, keys, item)
    )
    for index, (value, place) in enumerate(zip(new, places, strict=True)):
        if place is None:
            yield Change((*steps, index), None, value, item)
        else:
            yield from changes(old[place], value, item, (*steps, place), by_key=by_key)
    kept = [place for place in places if place is not None]
    for index in sorted(set(range(len(old))).difference(kept)):
        yield Change((*steps, index), old[index], None, item)
    if kept != sorted(kept):
        yield Change(steps, old, new, node)


def same_json(first: Any, second: Any) -> bool:
    return first is second or (first == second and _same_booleans(first, second))


def hashable_json(value: Any) -> Hashable:
    """A stand-in for a value in sets and dicts."""
    if is_object(value):
        return frozenset((key, hashable_json(item)) for key, item in value.items())
    if is_list(value):
        return tuple(map(hashable_json, value))
    return (bool, value) if isinstance(value, bool) else value


def _same_booleans(first: Any, second: Any) -> bool:
    """Whether two values that Python calls equal have booleans in the same places."""
    if is_object(first):
        return all(_same_booleans(item, second[key]) for key, item in first.items())
    if is_list(first):
        return all(map(_same_booleans, first, second))
    return isinstance(first, bool) == isinstance(second, bool)

"""`merge_from`, which edits an object by the rules of server-side apply."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, overload

from ..model.encode import CONTAINS_ITSELF, as_part, encode_any, part_shapes, parts_of
from ..model.errors import EncodeError
from ..model.fields import Shape
from ..model.frozen import thawed
from ..model.model import M, Model, as_declared
from ..model.reading import PLAIN_SCALARS, Object
from ..model.scalars import ZERO_TIME, write_time
from ..model.state import editable, entries, remove_entry, set_entry, untouched_json
from ..server.class_schemas import require_one_class, schema_of
from ..server.extras import take_over_extras
from ..server.pairing import (
    class_node,
    identity_by,
    is_atomic,
    item_node,
    list_keys,
    member_node,
)
from ..server.schema import Node
from .operands import Exactly

Keyed = Sequence[tuple[Hashable, Any]]
"""A list's items, each after its identity."""

_LISTS: Any = (list, tuple)
_OBJECTS: Any = (Model, dict, Mapping)
_ZERO_TIMES = [write_time(ZERO_TIME, unit) for unit in ("seconds", "microseconds")]


@overload
def merge_from(target: Exactly[M], other: M) -> None: ...
@overload
def merge_from(target: M, other: Exactly[M]) -> None: ...
def merge_from(target: Any, other: Any) -> None:
    """Merge `other` into `target`, which takes copies of what it gains.

    Scalars overwrite. Objects and maps merge by key, unless they are atomic. Lists
    are replaced, united or merged on their keys, as their schema says. An unset field,
    a null, and an empty required text, list or object never overwrite anything.
    """
    require_one_class("merge_from", target, other)
    editable(target)
    if target is other:
        return
    node = schema_of(target.__class__)
    try:
        if is_atomic(node) and encode_any(other):
            for key in entries(target):
                remove_entry(target, key)
        _Merger(target, other).edit(target, other, node)
    except RecursionError:
        raise EncodeError(CONTAINS_ITSELF) from None


class _Merger:
    """Edits the target's objects in place, and gives them new lists and dicts.

    One dict of labels often serves several fields, so the old ones stay as they are.
    """

    def __init__(self, *roots: Model) -> None:
        self.shared = _held_twice(roots)

    def edit(self, target: Model, other: Any, node: Node | None) -> None:
        shape = as_part(type(target))
        if not isinstance(other, Model):
            encode_any(other, shape)  # Refuses a Python name, which is no field.
        for key, value in self.changes(target, other, shape, node):
            set_entry(target, key, value)
        if isinstance(other, Model):
            take_over_extras(target, other)

    def changes(
        self, mine: Any, theirs: Any, shape: Shape, node: Node | None
    ) -> Iterator[tuple[str, Any]]:
        """The members of an object or a map that get a new value."""
        held, shape_at = parts_of(mine), part_shapes(mine, shape)
        for key, given in parts_of(theirs).items():
            old = held.get(key)
            is_plain = given.__class__ in PLAIN_SCALARS
            if given is None or (
                is_plain and type(old) is type(given) and old == given
            ):
                continue
            if old is not None and _is_placeholder(given, key, node):
                continue
            if not is_plain:
                given = self.merged(old, given, shape_at(key), member_node(node, key))
            if given is not old:
                yield key, given

    def merged(self, mine: Any, theirs: Any, shape: Shape, node: Node | None) -> Any:
        mine, theirs = _of_this_package(mine), _of_this_package(theirs)
        if isinstance(mine, _LISTS) and isinstance(theirs, _LISTS):
            node = node and node.for_value([])
            if (keys := list_keys(node)) is not None:
                item = shape.for_value([]).item
                return self.items(mine, theirs, keys, item, item_node(node))
        theirs = as_declared(theirs, shape)
        if not (isinstance(mine, _OBJECTS) and isinstance(theirs, _OBJECTS)):
            return thawed(theirs)
        shape, node = shape.for_value({}), node and node.for_value({})
        if is_atomic(node):
            return thawed(theirs)
        if not isinstance(mine, Model):
            changed: Object = dict(self.changes(mine, theirs, shape, node))
            return {**parts_of(mine), **changed} if changed else mine
        if id(mine) in self.shared or mine._mutable_class:
            mine = thawed(mine)
        self.edit(mine, theirs, node)
        return mine

    def items(
        self,
        mine: Any,
        theirs: Any,
        keys: Sequence[str],
        shape: Shape,
        node: Node | None,
    ) -> list[Any]:
        def identified(item: Any) -> tuple[Hashable, Any]:
            parts: Any = parts_of(_of_this_package(item)) if keys else None
            if parts.__class__ is not dict:
                return identity_by((), encode_any(item, shape), node), item
            named = {key: parts.get(key) for key in keys}
            return identity_by(keys, encode_any(named), node), item

        old, new = [*map(identified, mine)], [*map(identified, theirs)]
        if not keys:
            new = [*dict(new).items()]
        partners = sole_items(old)
        new = [
            (name, self.merged(partners.pop(name, None), item, shape, node))
            for name, item in new
        ]
        return [*interleave(old, new)]


def _of_this_package(value: Any) -> Any:
    """Of an object from another generated package, its JSON."""
    is_foreign = not isinstance(value, Model) and hasattr(value.__class__, "_blank")
    return value.to_dict() if is_foreign else value


def _is_placeholder(value: Any, key: str, owner: Node | None) -> bool:
    """A constructor demands a required field, so an empty one means "unset"."""
    field = owner and class_node(owner).fields.get(key)
    if not (field and field.is_required) or isinstance(value, int | float):
        return False
    if field.form in ("time", "micro-time", "date-time"):
        return value in (ZERO_TIME, "", *_ZERO_TIMES)
    return not (entries(value) if isinstance(value, Model) else value)


def sole_items(items: Keyed) -> dict[Hashable, Any]:
    """The items whose key is unique. The server replaces those that share one."""
    counts = Counter(name for name, _ in items)
    return {name: item for name, item in items if counts[name] == 1}


def interleave(old: Keyed, new: Keyed) -> Iterator[Any]:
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


def _held_twice(roots: tuple[Model, ...]) -> set[int]:
    """The ids of what sits at several paths, where an edit in place would spread."""
    seen: set[int] = set()
    shared: set[int] = set()
    pending: list[Any] = [*roots]
    while pending:
        value: object = pending.pop()
        if type(value) is str or id(value) in shared:
            continue
        is_untouched = isinstance(value, Model) and untouched_json(value) is not None
        parts: Any = () if is_untouched else parts_of(value)
        if parts is not None:
            (shared if id(value) in seen else seen).add(id(value))
            pending.extend(parts.values() if hasattr(parts, "keys") else parts)
    return shared

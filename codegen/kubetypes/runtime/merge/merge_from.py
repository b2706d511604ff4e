"""`merge_from`: merges two objects' JSON, and then edits the target to match."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple, overload

from ..model.arguments import Exactly, M, require_one_class
from ..model.building import builder_of
from ..model.checking import checker_of
from ..model.encode import CONTAINS_ITSELF, as_part, part_shapes, parts_of
from ..model.errors import DecodeError, EncodeError
from ..model.frozen import thawed
from ..model.model import Model
from ..model.shapes import Shape
from ..model.state import (
    editable,
    fields_of,
    remove_entry,
    set_entry,
    take_over_extras,
    untouched_json,
)
from ..server.class_schemas import schema_of
from ..server.lenient_encode import encode_with_problems
from ..server.pairing import is_atomic, item_identity, item_node, list_keys, member_node
from ..server.schema import Node
from .apply import merged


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
    if target is not other:
        node = schema_of(target.__class__)
        mine, theirs = _side(target), _side(other)
        result = merged(mine.json, theirs.json, node)
        _Editor(target, other).edit(target, mine.json, theirs, result, node)


class _Side(NamedTuple):
    """A value of one of the two objects, and its JSON."""

    value: Any
    json: Any

    def members(self) -> dict[str, _Side]:
        if self.json.__class__ is not dict:
            return {}
        values = parts_of(self.value) or self.json
        return {k: _Side(values.get(k, v), v) for k, v in self.json.items()}

    def items(self) -> list[_Side]:
        is_list = self.json.__class__ is list
        return [*map(_Side, self.value, self.json)] if is_list else []


_ABSENT = _Side(None, None)


def _side(instance: Model) -> _Side:
    try:
        data, problems = encode_with_problems(instance, as_part(type(instance)))
    except RecursionError:
        raise EncodeError(CONTAINS_ITSELF) from None
    for problem in problems:
        # A misspelt attribute is carried along, and reported when it is written.
        if problem.reason != "unknown-field":
            raise EncodeError(problem.message, *problem.steps)
    return _Side(instance, data)


class _Editor:
    """Edits the target's objects in place, and gives them new lists and dicts.

    One dict of labels often serves several fields, so the old ones stay as they are.
    """

    def __init__(self, *roots: Model) -> None:
        self.shared = _held_twice(roots)

    def edit(
        self, target: Model, old: Any, theirs: _Side, new: Any, node: Node | None
    ) -> None:
        mine, members = _Side(target, old).members(), theirs.members()
        shape_at = part_shapes(target, as_part(type(target)))
        for key in old.keys() - new.keys():
            remove_entry(target, key)
        for key, value in new.items():
            sides = mine.get(key, _ABSENT), members.get(key, _ABSENT)
            result = self.value(*sides, value, shape_at(key), member_node(node, key))
            if key not in old or result is not sides[0].value:
                set_entry(target, key, result)
        if isinstance(theirs.value, Model):
            take_over_extras(target, theirs.value)

    def value(
        self, mine: _Side, theirs: _Side, new: Any, shape: Shape, node: Node | None
    ) -> Any:
        """What holds the JSON `new`, made from the two sides' own values."""
        is_container = new.__class__ in (dict, list)
        if new is mine.json and (theirs.json is None or not is_container):
            return mine.value
        if new is theirs.json:
            return _taken(theirs, shape)
        shape, node = shape.for_value(new), node and node.for_value(new)
        if new.__class__ is list:
            if list_keys(node) is None:
                return mine.value  # It is replaced whole, so it was equal.
            return self.items(mine, theirs, new, shape, node)
        if is_atomic(node):
            return mine.value
        if isinstance(target := mine.value, Model):
            if id(target) in self.shared or target._mutable_class:
                target = thawed(target)
            self.edit(target, mine.json, theirs, new, node)
            return target
        ours, others = mine.members(), theirs.members()
        shape_at = part_shapes(None, shape)
        return {
            key: self.value(
                ours.get(key, _ABSENT),
                others.get(key, _ABSENT),
                value,
                shape_at(key),
                member_node(node, key),
            )
            for key, value in new.items()
        }

    def items(
        self,
        mine: _Side,
        theirs: _Side,
        new: list[Any],
        shape: Shape,
        node: Node | None,
    ) -> list[Any]:
        def by_identity(side: _Side) -> dict[Hashable, list[_Side]]:
            found: dict[Hashable, list[_Side]] = defaultdict(list)
            for item in reversed(side.items()):
                found[item_identity(item.json, node)].append(item)
            return found

        ours, others = by_identity(mine), by_identity(theirs)
        items: list[Any] = []
        for value in new:
            key = item_identity(value, node)
            old, given = ((side[key] or [_ABSENT]).pop() for side in (ours, others))
            items.append(self.value(old, given, value, shape.item, item_node(node)))
        return items


def _taken(theirs: _Side, shape: Shape) -> Any:
    """A copy of a value. One in wire form, such as a dict for an object, is read."""
    shape = shape.for_value(theirs.json)
    if shape.form == "list" and theirs.json.__class__ is list:
        return [_taken(item, shape.item) for item in theirs.items()]
    is_as_declared = isinstance(theirs.value, Model | datetime | bytes | None)
    if not is_as_declared and shape.form != "any":
        with suppress(DecodeError):
            checker_of(shape)(theirs.json, 0)
            build = builder_of(shape, fields_of)
            return build(theirs.json, True) if build else theirs.value
    return thawed(theirs.value)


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

"""Finds the old value of each part of a custom resource that is updated."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from ..model.errors import Steps
from ..server.pairing import partners, same_json
from ..server.schema import Node


class Update:
    """A decoded value, paired part by part with the old one.

    As on the server, fields and map entries pair by name, and the items of a map list
    by their keys. The items of any other list have no old value.
    """

    def __init__(self, new: Any, old: Any, node: Node) -> None:
        self._new, self._old, self._node = new, old, node.for_value(new)
        self._parts: dict[str | int, Update | None] = {}

    def old_at(self, steps: Steps) -> Any:
        """None if there is no old value."""
        nearest, is_exact = self._nearest(steps)
        return nearest._old if is_exact else None

    def is_unchanged(self, steps: Steps) -> bool:
        """If so, the server forgives a fault there, which it calls ratcheting.

        For a value with no old one, the closest parent that has one decides.
        """
        return self._nearest(steps)[0]._is_same

    def _nearest(self, steps: Steps) -> tuple[Update, bool]:
        nearest = self
        for step in steps:
            if (part := nearest._part(step)) is None:
                return nearest, False
            nearest = part
        return nearest, True

    def _part(self, step: str | int) -> Update | None:
        if step not in self._parts:
            self._parts[step] = self._pair(step)
        return self._parts[step]

    def _pair(self, step: str | int) -> Update | None:
        new, old, node = self._new, self._old, self._node
        if isinstance(step, str):
            in_both = all(v.__class__ is dict and step in v for v in (new, old))
            if in_both and (part := node.member(step)):
                return Update(new[step], old[step], part)
        elif self._partners and (index := self._partners[step]) is not None:
            return Update(new[step], old[index], node.item)
        return None

    @cached_property
    def _partners(self) -> list[int | None]:
        node = self._node
        if node.list_type != "map" or self._old.__class__ is not list:
            return []
        return partners(self._old, self._new, node.list_map_keys, node.item)

    @cached_property
    def _is_same(self) -> bool:
        new, old, node = self._new, self._old, self._node
        if node.dialect == "built-in" or not (
            new.__class__ is dict or (new.__class__ is list and node.list_type == "map")
        ):
            return same_json(new, old)
        if type(old) is not type(new) or len(old) != len(new):
            return False
        # To the server, a field that has no schema has always changed.
        parts = map(self._part, new if new.__class__ is dict else range(len(new)))
        return all(part and part._is_same for part in parts)

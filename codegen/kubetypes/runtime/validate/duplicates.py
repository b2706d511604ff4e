"""The items that a set or a map list holds more than once."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any

from ..server.pairing import hashable_json
from ..server.problems import Problem
from ..server.schema import Node


def repeated_items(items: list[Any], node: Node) -> Iterator[Problem]:
    is_set = node.unique_items or node.list_type == "set"
    keys = () if is_set else node.list_map_keys
    verb = f"has the same {' and '.join(keys)} as" if keys else "is a duplicate of"
    seen: dict[Hashable, int] = {}
    for index, item in enumerate(items if is_set or keys else ()):
        if keys:
            if item.__class__ is not dict or item.keys().isdisjoint(keys):
                continue
            item = [item.get(key) for key in keys]
        first = seen.setdefault(hashable_json(item), index)
        if first != index:
            yield Problem((index,), f"{verb} item {first}", "duplicate")

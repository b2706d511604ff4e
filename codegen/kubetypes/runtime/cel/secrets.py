"""Keeps passwords and an embedded Secret's data from a `messageExpression`."""

from __future__ import annotations

from typing import Any

from ..model.errors import Steps
from ..server.schema import Node
from .values import type_of


def is_in_secret(root: Any, steps: Steps) -> bool:
    for step in steps:
        if _is_secret(root, step):
            return True
        root = root[step]
    return False


def masked(data: Any, node: Node | None, is_secret: bool) -> Any:
    node = node and node.for_value(data)
    if type_of(data) == "list":
        return [masked(item, node and node.item, is_secret) for item in data]
    if type_of(data) == "map":
        return {
            key: masked(
                item, node and node.member(key), is_secret or _is_secret(data, key)
            )
            for key, item in data.items()
        }
    is_secret = is_secret or bool(node and node.format == "password")
    return "***" if is_secret and data is not None else data


def _is_secret(holder: Any, key: str | int) -> bool:
    return key in ("data", "stringData") and holder.get("kind") == "Secret"

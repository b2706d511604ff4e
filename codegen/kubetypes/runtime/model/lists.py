"""Opens a `List`, or a typed one such as a `PodList`, as kubectl does."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .errors import MAX_DEPTH, Steps


def open_lists(document: Any, steps: Steps = ()) -> Iterator[tuple[Steps, Any]]:
    """Each object, with the steps that lead to it."""
    if len(steps) >= MAX_DEPTH or not _is_list(document):
        yield steps, document
        return
    kind = document["kind"].removesuffix("List")
    identity = {"apiVersion": document.get("apiVersion"), "kind": kind}
    items: list[Any] = document.get("items") or []
    for index, item in enumerate(items):
        # A server leaves these out of the items of a typed list, such as a PodList.
        if kind and item.__class__ is dict and not any(map(item.get, identity)):
            item = identity | item | identity
        yield from open_lists(item, (*steps, "items", index))


def _is_list(document: Any) -> bool:
    if document.__class__ is not dict or not isinstance(document.get("kind"), str):
        return False
    kind, items = document["kind"], document.get("items")
    if items is None:
        return kind == "List" or (kind.endswith("List") and "items" in document)
    if items.__class__ is not list:
        return False
    # kubectl goes by `items` alone, and fails on a kind that has them as its own data.
    have_kinds = (item.__class__ is dict and "kind" in item for item in items)
    return kind.endswith("List") or (bool(items) and all(have_kinds))

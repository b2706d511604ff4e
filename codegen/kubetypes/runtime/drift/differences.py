"""The differences between a live object and what an apply would make of it."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from ..model.errors import Steps, format_path
from ..model.json_values import Object, is_list, is_object
from ..server.pairing import item_identity, item_node, list_keys, member_node, same_json
from ..server.schema import Node
from ..server.stored_form import stored
from .applying import applied
from .carried_over import carry_over
from .masking import sealed, shown
from .owners import Owners, managed_fields
from .server_fields import SERVER_METADATA


@dataclass(frozen=True)
class Difference:
    """One thing that applying would change. A Secret's values are masked."""

    steps: Steps
    """The keys and indexes from the root. A new item has the index that it will get."""
    live: Any
    """The JSON value now, or None if there is none."""
    desired: Any
    """The JSON value after the apply, or None if it is removed."""

    @property
    def path(self) -> str:
        return format_path(self.steps)

    def __str__(self) -> str:
        if self.live is self.desired is None:
            return f"{self.path}: add or remove a null"
        if self.live is None:
            return f"{self.path}: add {self.desired!r}"
        if self.desired is None:
            return f"{self.path}: remove {self.live!r}"
        return f"{self.path}: change {self.live!r} to {self.desired!r}"


def differences(
    desired: Object, live: Object | None, node: Node, manager: str | None
) -> list[Difference]:
    owners = Owners.of(live or {}, manager)
    ignored = {"status"} if _ignores_status(node, live or {}) else set[str]()
    wanted = _without(desired, ignored)
    metadata = _without(desired.get("metadata") or {}, SERVER_METADATA)
    if not metadata.get("namespace") or (node.kind and not node.kind.namespaced):
        metadata.pop("namespace", None)
    if node.kind or node.is_embedded_resource or "metadata" in desired:
        wanted["metadata"] = metadata
    before: Object = {}
    if live is None:
        after = stored(wanted, node)
    else:
        live = _without(live, ignored)
        if "metadata" in wanted:
            live["metadata"] = _without(live.get("metadata") or {}, {"managedFields"})
        before = stored(live, node)
        after = stored(applied(live, wanted, node, owners), node)
        carry_over(before, after, node)
    before, after = (_without(sealed(value), ignored) for value in (before, after))
    return list(_compare(before, after, node, ()))


def _ignores_status(node: Node, live: Object) -> bool:
    if node.kind:
        return node.dialect == "built-in" or node.kind.status_subresource
    # With no schema to say, it counts if someone wrote it through the object itself.
    direct = [entry for entry in managed_fields(live) if not entry.get("subresource")]
    owners = Owners.of({"metadata": {"managedFields": direct}})
    return "status" not in node.fields and not owners.field("status").trees


def _without(value: Object, keys: frozenset[str] | set[str]) -> Object:
    return {key: part for key, part in value.items() if key not in keys}


def _compare(
    old: Any, new: Any, node: Node | None, steps: Steps
) -> Iterator[Difference]:
    if same_json(old, new):
        return
    if old is None and is_object(new) and new:
        old = Object()
    elif new is None and is_object(old) and old:
        new = Object()
    if is_object(old) and is_object(new):
        for key in old | new:
            if (key in old) != (key in new) and old.get(key) is new.get(key):
                yield Difference((*steps, key), None, None)
            member = member_node(node, key)
            yield from _compare(old.get(key), new.get(key), member, (*steps, key))
    elif is_list(old) and is_list(new):
        yield from _compare_items(old, new, node, steps)
    else:
        yield Difference(steps, shown(old), shown(new))


def _compare_items(
    old: list[Any], new: list[Any], node: Node | None, steps: Steps
) -> Iterator[Difference]:
    keyed = list_keys(node) is not None
    places: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for index, item in enumerate(old):
        places[item_identity(item, node) if keyed else index].append(index)
    paired: list[int] = []
    for index, item in enumerate(new):
        if partners := places[item_identity(item, node) if keyed else index]:
            paired.append(place := partners.popleft())
            yield from _compare(old[place], item, item_node(node), (*steps, place))
        else:
            yield Difference((*steps, index), None, shown(item))
    for index in sorted(set(range(len(old))).difference(paired)):
        yield Difference((*steps, index), shown(old[index]), None)
    if paired != sorted(paired):
        yield Difference(steps, shown(old), shown(new))

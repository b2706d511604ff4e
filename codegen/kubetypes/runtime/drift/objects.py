"""`drift` and `without_server_fields`."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from typing import Any, overload

from ..merge.operands import Manifest, as_object, as_pair, in_form_of
from ..model.errors import Steps, format_path
from ..model.model import M, Model, require_object
from ..model.reading import Object, class_checker, is_list
from ..model.secrets import follow, masked
from ..model.state import mutable_class
from ..server.class_schemas import schema_of
from ..server.edits import edits_of
from ..server.pairing import Change, changes
from ..server.schema import Node
from ..server.stored_form import stored
from .applying import applied
from .owners import Owners, managed_fields
from .server_fields import SERVER_METADATA, clear, drop_gated_fields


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


def drift(
    desired: M | Manifest, live: M | Manifest | None, manager: str | None = None
) -> list[Difference]:
    """What a forced server-side apply of `desired` would change in `live`.

    With the field `manager` that applies it, that includes what it owns and no longer
    wants. A `live` of None is an object that does not exist yet.
    """
    wanted, current = as_pair("drift", desired, desired if live is None else live)
    data = None if live is None else _checked_json(current)
    node = schema_of(mutable_class(wanted))
    before, after = _before_and_after(_checked_json(wanted), data, node, manager)
    return [_shown(one, node, before, after) for one in changes(before, after, node)]


@overload
def without_server_fields(obj: M) -> M: ...
@overload
def without_server_fields(obj: Manifest) -> dict[str, Any]: ...
def without_server_fields(obj: Any) -> Any:
    """A mutable copy of a live object that is fit to apply or commit.

    It lacks the status, and what the server and its controllers record or allocate.
    """
    live = as_object(obj)
    require_object("without_server_fields", live)
    cls = mutable_class(live)
    data = _checked_json(live)
    clear(data, schema_of(cls))
    if data.get("kind") == "List" and is_list(data.get("items")):  # kubectl's own.
        data["items"] = [*map(without_server_fields, data["items"])]
    return in_form_of(obj, cls._read(data, False))


def _checked_json(obj: Model) -> dict[str, Any]:
    """The operations trust the types, which no constructor checks."""
    data = obj.to_dict()
    cls: type = mutable_class(obj)
    class_checker(cls)(data, 0)
    return data


def _before_and_after(
    desired: Object, live: Object | None, node: Node, manager: str | None
) -> tuple[Object, Object]:
    """The live object and what the apply makes of it, as the server stores them."""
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
        drop_gated_fields({}, wanted, node)
        after = stored(wanted, node)
    else:
        live = _without(live, ignored)
        if "metadata" in wanted:
            live["metadata"] = _without(live.get("metadata") or {}, {"managedFields"})
        drop_gated_fields(live, wanted, node)
        before = stored(live, node)
        after = stored(applied(live, wanted, node, owners), node)
        edits_of(node).updated(after, before)
    return _without(before, ignored), _without(after, ignored)


def _shown(change: Change, node: Node, *roots: Object) -> Difference:
    """What is secret in either version of the object is masked in both values."""
    steps, old, new = change.steps, change.old, change.new
    for root in roots:
        shown, place = follow(root, change.steps, node)
        old, new = masked(old, place), masked(new, place)
        if shown != change.steps:
            steps = shown
    return Difference(steps, old, new)


def _ignores_status(node: Node, live: Object) -> bool:
    if node.kind:
        return node.dialect == "built-in" or node.kind.status_subresource
    # With no schema to say, it counts if someone wrote it through the object itself.
    direct = [entry for entry in managed_fields(live) if not entry.get("subresource")]
    owners = Owners.of({"metadata": {"managedFields": direct}})
    return "status" not in node.fields and not owners.field("status").trees


def _without(value: Object, keys: AbstractSet[str]) -> Object:
    return {key: part for key, part in value.items() if key not in keys}

"""Who owns the parts of a live object, by its `managedFields`."""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from ..model.errors import DecodeError
from ..model.reading import Object, is_object

Tree = dict[str, Any]
"""FieldsV1: `f:` a field, `k:` an item's keys, `v:` a set's value, `.` the whole."""


class Owners(NamedTuple):
    """The claims at and below one path: those of the applier, and of all the rest."""

    mine: Sequence[Tree] = ()
    others: Sequence[Tree] = ()

    @classmethod
    def of(cls, live: Object, manager: str | None = None) -> Owners:
        mine: list[Tree] = []
        others: list[Tree] = []
        for entry in managed_fields(live):
            if is_object(tree := entry.get("fieldsV1")):
                writer = entry.get("manager") or "", entry.get("operation")
                is_mine = writer == (manager, "Apply") and not entry.get("subresource")
                (mine if is_mine else others).append(tree)
        return cls(mine, others)

    @property
    def trees(self) -> Sequence[Tree]:
        return [*self.mine, *self.others]

    def field(self, key: str) -> Owners:
        step = f"f:{key}"
        mine, others = (
            [tree[step] for tree in trees if is_object(tree.get(step))]
            for trees in self
        )
        return Owners(mine, others)

    def items(self, identity: Callable[[Any], Hashable]) -> dict[Hashable, Owners]:
        found: dict[Hashable, tuple[list[Tree], list[Tree]]] = {}
        for side, trees in enumerate(self):
            for step, part in (pair for tree in trees for pair in tree.items()):
                if step.startswith(("k:", "v:")) and is_object(part):
                    name = identity(_value_of(step))
                    found.setdefault(name, ([], []))[side].append(part)
        return {name: Owners(*sides) for name, sides in found.items()}

    def is_mine_alone(self, by_its_parts: bool) -> bool:
        """Whether only the applier owns it. `by_its_parts` counts owners of parts."""
        mine, others = (
            any(by_its_parts or not tree or "." in tree for tree in trees)
            for trees in self
        )
        return mine and not others

    def list_keys(self) -> Sequence[str] | None:
        """What the server tells the items apart by, for a list that has no schema."""
        steps = [step for tree in self.trees for step in tree if step != "."]
        keys = [_value_of(step) for step in steps if step.startswith("k:")]
        names = {name for key in keys if is_object(key) for name in key}
        return sorted(names) if steps else None

    def is_atomic(self) -> bool:
        """Whether an object that has no schema is owned only as a whole."""
        return bool(self.trees) and not any(self.trees)


def managed_fields(live: Object) -> list[Object]:
    metadata: Object = live.get("metadata") or {}
    return [*filter(is_object, metadata.get("managedFields") or ())]


def _value_of(step: str) -> Any:
    try:
        return json.loads(step[2:])
    except ValueError:
        reason = "an item's key is not JSON"
        raise DecodeError(reason, "metadata", "managedFields") from None

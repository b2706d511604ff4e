"""A forced server-side apply, up to where the server decodes and defaults the result.

Unlike `merge_from`, it takes nulls and empty values at their word, and removes what
only the applier owned and no longer names.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from ..merge.merge_from import interleave, sole_items
from ..model.reading import Object, is_list, is_object
from ..server.pairing import identity_by, is_atomic, item_node, list_keys, member_node
from ..server.schema import Node
from .owners import Owners


def applied(live: Any, desired: Any, node: Node | None, owners: Owners) -> Any:
    """As on the server, what is left empty by a removal becomes a null."""
    if live and is_object(live) and (desired is None or is_object(desired)):
        node = node and node.for_value(live)
        if not (is_atomic(node) if node else desired and owners.is_atomic()):
            return _members(live, desired or {}, node, owners) or None
    elif live and is_list(live) and (desired is None or is_list(desired)):
        keys = list_keys(node) if node else owners.list_keys()
        if keys is not None:
            return _items(live, desired or [], item_node(node), keys, owners) or None
    return desired


def _members(
    live: Object, desired: Object, node: Node | None, owners: Owners
) -> Object:
    result = dict(live)
    for key in live | desired if owners.mine else desired:
        member, its_owners = member_node(node, key), owners.field(key)
        if key in desired:
            result[key] = applied(live.get(key), desired[key], member, its_owners)
        elif its_owners.is_mine_alone(node is None or key in node.fields):
            del result[key]
        else:
            result[key] = _unnamed(live[key], member, its_owners)
    return result


def _items(
    live: list[Any],
    desired: list[Any],
    node: Node | None,
    keys: Sequence[str],
    owners: Owners,
) -> list[Any]:
    def identity(item: Any) -> Hashable:
        return identity_by(keys, item, node)

    by_item, nobody = owners.items(identity), Owners()
    old = [(identity(item), item) for item in live]
    partners = sole_items(old)
    new = [
        (name, applied(partners.get(name), item, node, by_item.get(name, nobody)))
        for name, item in ((identity(item), item) for item in desired)
    ]
    named = {name for name, _ in new}
    staying: list[tuple[Hashable, Any]] = []
    for name, item in old:
        its_owners = by_item.get(name, nobody)
        if name in named:
            staying.append((name, item))
        elif not its_owners.is_mine_alone(False):
            staying.append((name, _unnamed(item, node, its_owners)))
    return list(interleave(staying, new))


def _unnamed(live: Any, node: Node | None, owners: Owners) -> Any:
    """A value that stays, less those of its parts that only the applier owned."""
    if any(tree.keys() - {"."} for tree in owners.mine):
        return applied(live, None, node, owners)
    return live

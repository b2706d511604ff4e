"""`overlay`, which applies strategic merge patches."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Literal, cast, overload

from ..model.encode import as_part, encode_any
from ..model.errors import DecodeError, wrong_type
from ..model.model import M, Model, require_object
from ..model.reading import Object, check_depth, hide_secret_keys, is_list, is_object
from ..model.state import mutable_class
from ..server.class_schemas import require_one_class, schema_of
from ..server.pairing import hashable_json, identity_by, item_node, key_value
from ..server.schema import Node
from .operands import Manifest, as_object, in_form_of
from .strategic import (
    DELETE_FROM,
    PATCH,
    RETAIN_KEYS,
    SET_ORDER,
    is_directive,
    strategic_keys,
    strategic_member,
)

NewItems = Literal["first", "last"]


@overload
def overlay(base: M, *layers: M | Manifest, new_items: NewItems = "first") -> M: ...
@overload
def overlay(
    base: Manifest, *layers: Model | Manifest, new_items: NewItems = "first"
) -> dict[str, Any]: ...
def overlay(base: Any, *layers: object, new_items: NewItems = "first") -> Any:
    """A new, mutable object: `base` with each layer applied as a strategic merge patch.

    A layer is an object of the same class, or a dict with the manifest's names. A null
    in it deletes, and `$patch`, `$setElementOrder` and `$retainKeys` work. `new_items`
    says where a list that merges gets the items that it lacks.
    """
    if new_items not in ("first", "last"):
        raise ValueError(f'new_items must be "first" or "last", not {new_items!r}')
    start = as_object(base)
    require_object("overlay", start)
    cls = mutable_class(start)
    data = start.to_dict()
    for layer in layers:
        if not issubclass(type(layer), Mapping):
            require_one_class("overlay", start, as_object(layer, start))
        patch = encode_any(layer, as_part(cls))
        check_depth(patch, 0)
        if _action(patch) == "delete":
            raise DecodeError("a layer cannot delete the whole object", PATCH)
        # Keep `apiVersion` and `kind` when a layer replaces the whole object.
        identity = {key: data[key] for key in ("apiVersion", "kind") if key in data}
        try:
            data = _Patcher(new_items).patched(data, patch, schema_of(cls))
        except DecodeError as error:
            hide_secret_keys(error, start)
            raise
        data |= {k: v for k, v in identity.items() if k not in data and k not in patch}
    return in_form_of(base, cls._read(data, False))


class _Patcher:
    """Changes neither input. A malformed patch is a DecodeError."""

    def __init__(self, new_items: NewItems) -> None:
        self.appends = new_items == "last"

    def patched(self, base: Any, patch: Object, node: Node | None) -> Object:
        node = node and node.for_value(patch)
        is_whole = _action(patch) == "replace" or not is_object(base)
        if is_whole or (node and node.patch_strategy == "replace"):
            base = {}
        result = _retained(base, patch)
        ordered = [k.removeprefix(SET_ORDER) for k in patch if k.startswith(SET_ORDER)]
        for key in dict.fromkeys([*patch, *ordered]):
            if not is_directive(key):
                _at(key, self._member, result, patch, key, node)
        for directive in patch:
            if directive.startswith(DELETE_FROM):
                _delete_values(result, patch, directive)
        return result

    def _member(
        self, result: Object, patch: Object, key: str, owner: Node | None
    ) -> None:
        old, new = result.get(key), patch.get(key, [])
        order = _listed(patch, SET_ORDER + key)
        if key not in patch and not is_list(old):
            return
        if new is None or _action(new) == "delete" or new == [{PATCH: "delete"}]:
            result.pop(key, None)
        elif is_object(new):
            result[key] = self.patched(old, new, strategic_member(owner, key))
        elif is_list(new):
            node = strategic_member(owner, key)
            keys = strategic_keys(node)
            if keys is None and key in patch:
                if old and any(_action(i) == "delete" and len(i) > 1 for i in new):
                    reason = "this list has no key to delete by; give the items to keep"
                    raise DecodeError(reason)
                result[key] = _verbatim(new)
            else:
                result[key] = self._items(old, new, order, keys or (), item_node(node))
        else:
            result[key] = new

    def _items(
        self,
        base: Any,
        patch: list[Any],
        order: list[Any] | None,
        keys: Sequence[str],
        node: Node | None,
    ) -> list[Any]:
        if not is_list(base) or {PATCH: "replace"} in patch:
            base = [
                _at(i, self.patched, None, item, node) if is_object(item) else item
                for i, item in enumerate(patch)
                if _at(i, _is_data, item)
            ]
            patch = []
        order_keys = keys if _names_several(order, keys) else keys[:1]
        if order and len(_first_places(order, order_keys, node)) == len(order):
            keys = order_keys  # kubectl's own patches name a port by its number alone.
        items, kept, named = self._merged_items(base, patch, keys, node)
        if not order:
            if self.appends:
                return items
            return _in_order(items, named, kept, keys, node)
        remaining = (identity_by(order_keys, item, node) for item in order)
        if not all(identity_by(order_keys, i, node) in remaining for i in named):
            raise DecodeError("$setElementOrder must name these items, in their order")
        # kubectl treats the first `len(base)` items as old, even after a deletion.
        return _in_order(items, order, len(base) if keys else kept, order_keys, node)

    def _merged_items(
        self, base: list[Any], patch: list[Any], keys: Sequence[str], node: Node | None
    ) -> tuple[list[Any], int, list[Any]]:
        """The items, how many are the base's, and those that the patch names."""
        for index, item in enumerate(patch):
            _at(index, _check_item, item, keys, node)
        places = _first_places(base, keys, node)
        deleted = {
            _identity_in(places, item, keys, node)
            for item in patch
            if _action(item) == "delete"
        }
        items = [item for item in base if identity_by(keys, item, node) not in deleted]
        if patch and not keys:
            items = [*{hashable_json(item): item for item in items}.values()]
        kept, places, named = len(items), _first_places(items, keys, node), list[Any]()
        # Items that share a key are all patched, since the last of two `env` wins.
        repeats: dict[Hashable, list[int]] = {}
        for place, item in enumerate(items if len(places) < kept else ()):
            repeats.setdefault(identity_by(keys, item, node), []).append(place)
        for index, item in enumerate(patch):
            if _is_data(item):
                name = _identity_in(places, item, keys, node)
                place = places.setdefault(name, len(items))
                if place == len(items):
                    items.append(None if keys else _verbatim(item))
                for at in repeats.get(name, [place]) if keys else ():
                    items[at] = _at(index, self.patched, items[at], item, node)
                named.append(items[place])
        return items, kept, named


def _identity_in(
    places: Mapping[Any, int], item: Any, keys: Sequence[str], node: Node | None
) -> Hashable:
    """The identity of the item that a patch's item means.

    `{port: 53}` means 53/TCP, as TCP is the default. To delete, it also means 53/UDP
    if there is no 53/TCP. A key that is left out and has no default matches any value.
    """
    exact = cast("tuple[Hashable, ...]", identity_by(keys, item, node))
    if exact in places or len(keys) < 2:
        return exact
    is_deletion = _action(item) == "delete"
    given = [
        index
        for index, key in enumerate(keys)
        if (item.get(key) if is_deletion else exact[index]) is not None
    ]
    if len(given) == len(keys):
        return exact
    for name in places:
        if name.__class__ is tuple and all(name[i] == exact[i] for i in given):
            return cast("Hashable", name)
    return exact


def _names_several(order: list[Any] | None, keys: Sequence[str]) -> bool:
    """False if `$setElementOrder` names its items by their first key alone."""
    return not order or any(is_object(i) and i.keys() - keys[:1] for i in order)


def _in_order(
    items: list[Any],
    named: list[Any],
    kept: int,
    keys: Sequence[str],
    node: Node | None,
) -> list[Any]:
    """kubectl's order: the `named` items as given, and each other one before the first
    of them that used to follow it. The first `kept` items are the base's."""
    rank = _first_places(named, keys, node)
    old_place = _first_places(items[:kept], keys, node)
    pairs = [(identity_by(keys, item, node), item) for item in items]
    others = deque(pair for pair in pairs if pair[0] not in rank)
    result: list[Any] = []
    ranked = sorted((p for p in pairs if p[0] in rank), key=lambda p: rank[p[0]])
    for identity, item in ranked:
        place = old_place.get(identity, -1)
        while others and old_place.get(others[0][0], kept) < place:
            result.append(others.popleft()[1])
        result.append(item)
    return result + [item for _, item in others]


def _first_places(
    items: list[Any], keys: Sequence[str], node: Node | None
) -> dict[Hashable, int]:
    places: dict[Hashable, int] = {}
    for place, item in enumerate(items):
        places.setdefault(identity_by(keys, item, node), place)
    return places


def _check_item(item: Any, keys: Sequence[str], node: Node | None) -> None:
    if _action(item) == "merge" and len(item) == 1:
        return
    if keys and not is_object(item):
        raise wrong_type(item, dict)
    if keys and key_value(item, keys[0], node) is None:
        raise DecodeError("this list merges on this field, so it is needed", keys[0])


def _retained(base: Object, patch: Object) -> Object:
    kept = _listed(patch, RETAIN_KEYS)
    if kept is None:
        return dict(base)
    names = set(map(hashable_json, kept))
    for key, value in patch.items():
        if value is not None and not is_directive(key) and key not in names:
            raise DecodeError(f"{RETAIN_KEYS} must name every field beside it", key)
    return {key: value for key, value in base.items() if key in names}


def _delete_values(result: Object, patch: Object, directive: str) -> None:
    key = directive.removeprefix(DELETE_FROM)
    deleted = set(map(hashable_json, _listed(patch, directive) or ()))
    if is_list(result.get(key)):
        result[key] = [v for v in result[key] if hashable_json(v) not in deleted]


def _verbatim(value: Any) -> Any:
    """A value that is taken whole, less its directives and what they delete."""
    if is_list(value):
        return [_verbatim(item) for item in value if _is_data(item)]
    if not is_object(value):
        return value
    return {
        key: _verbatim(part)
        for key, part in value.items()
        if not is_directive(key) and _action(part) != "delete"
    }


def _is_data(item: Any) -> bool:
    """Whether a list's item is neither a deletion nor a directive for the list."""
    action = _action(item)
    return action is None or (action != "delete" and len(item) > 1)


def _action(value: Any) -> str | None:
    if not is_object(value) or PATCH not in value:
        return None
    if value[PATCH] not in ("delete", "merge", "replace"):
        raise DecodeError("expected 'delete', 'merge' or 'replace'", PATCH)
    return str(value[PATCH])


def _listed(patch: Object, directive: str) -> list[Any] | None:
    value = patch.get(directive)
    if value is None or is_list(value):
        return value
    raise DecodeError(f"{directive} takes a list")


def _at(step: str | int, function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except DecodeError as error:
        error.inside(step)
        raise

"""Which items of two lists are the same item, and the order of the merged list."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

from ...objects.class_fields import REQUIRED, UNKNOWN, Field, layout_of
from ...objects.copying import frozen
from ...objects.encode import encode_any
from ...objects.model import Model


def interleave(
    old: list[tuple[Hashable, Any]], new: list[tuple[Hashable, Any]]
) -> Iterator[Any]:
    """The server's order: that of `new`, with the other old items left in place."""
    old_keys = {key for key, _ in old}
    common = dict.fromkeys(key for key, _ in new if key in old_keys)
    awaited = list(reversed(common))
    pending = iter(new)
    for key, item in old:
        if key not in common:
            yield item
        elif awaited and key == awaited[-1]:
            awaited.pop()
            for new_key, new_item in pending:
                yield new_item
                if new_key == key:
                    break
    yield from (item for _, item in pending)


def identity(item: Any, keys: dict[str, Any]) -> Hashable:
    """The values of an item's keys, or the whole item if the list is a set."""
    if not keys or not isinstance(item, Model | Mapping):
        return _frozen(item)
    return tuple(
        _frozen(default if (value := _key_value(item, key)) is None else value)
        for key, default in keys.items()
    )


def _key_value(item: Model | Mapping[str, Any], key: str) -> Any:
    if not isinstance(item, Model):
        return item.get(key)
    field = layout_of(type(item)).by_wire.get(key)
    if field is None:
        return vars(item).get(UNKNOWN, {}).get(key)
    value = vars(item).get(field.name)
    return None if is_zero(field, value) else value


def _frozen(value: Any) -> Hashable:
    return frozen(encode_any(value))


def is_zero(field: Field, value: object) -> bool:
    return field.default is REQUIRED and value == field.shape.zero()

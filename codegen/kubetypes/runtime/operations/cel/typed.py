"""Shows JSON to a rule with the types that its schema gives it."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ...values.equality import hashable_json
from ...values.errors import DecodeError
from ...values.scalars import read_bytes
from ...values.schema import Node
from .values import CelError, KeyedList, Value, type_of

_ESCAPES = {"underscores": "__", "dot": ".", "dash": "-", "slash": "/"}
_KEYWORDS = (
    "true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop"
    "|package|namespace|return|var|void|while"
)


def typed(data: Any, node: Node | None) -> Value:
    """Without a node, as in an unknown field, JSON's own types stand."""
    node = node and node.for_value(data)
    if type(data) is dict:
        return _Object(data, node)
    if type(data) is list:
        items = [typed(item, node and node.item) for item in data]
        if node and node.list_type in ("set", "map"):
            return KeyedList(items, lambda item: _identity(item, node.list_map_keys))
        return items
    if type(data) is int and (
        (node and node.form == "number") or not -(2**63) <= data < 2**63
    ):
        return float(str(data))
    return _from_text(data, node) if node and type(data) is str else data


def _from_text(text: str, node: Node) -> Value:
    if node.form == "bytes":
        try:
            return read_bytes(text)
        except DecodeError as error:
            raise CelError(error.reason) from None
    if node.form == "date-time" or node.format in ("date", "duration"):
        from .library.times import from_schema

        return from_schema(text, node.format)
    return text


def _identity(item: Value, keys: Sequence[str]) -> Hashable:
    if isinstance(item, _Object):
        data = item.data
        return hashable_json([data.get(key) for key in keys] if keys else data)
    if type_of(item) == "list":
        return tuple(_identity(part, ()) for part in item)
    return hashable_json(item)


class _Object(Mapping[str, Value]):
    """An object or a map. Each entry is converted when a rule first reads it."""

    def __init__(self, data: dict[str, Any], node: Node | None) -> None:
        self.data, self._node = data, node
        self._is_struct = bool(node and node.form == "struct")
        self._known: dict[str, Value] = {}

    def __getitem__(self, name: str) -> Value:
        if name not in self._known:
            key = self._key(name)
            part = self._node and self._node.member(key)
            self._known[name] = typed(self.data[key], part)
        return self._known[name]

    def __contains__(self, name: object) -> bool:
        """A field that is null is absent, but a map's entry is not."""
        if self._is_struct and isinstance(name, str):
            return self.data.get(self._key(name)) is not None
        return name in self.data

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def _key(self, name: str) -> str:
        return _unescaped(name) if self._is_struct and name not in self.data else name


@lru_cache(maxsize=1024)
def _unescaped(name: str) -> str:
    if keyword := re.fullmatch(f"__({_KEYWORDS})__", name):
        return keyword[1]
    return re.sub(f"__({'|'.join(_ESCAPES)})__", lambda found: _ESCAPES[found[1]], name)

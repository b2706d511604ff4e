"""Shows JSON to a rule with its schema's types, which also decide what is equal."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ..model.errors import DecodeError
from ..model.scalars import read_bytes
from ..server.pairing import hashable_json, same_json
from ..server.schema import Node
from ..server.value_types import is_whole
from .cost import traverse
from .values import KEYS, NUMBERS, CelError, Duration, EmptySum, Value, to_key, type_of

_ESCAPES = {"underscores": "__", "dot": ".", "dash": "-", "slash": "/"}
_KEYWORDS = (
    "true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop"
    "|package|namespace|return|var|void|while"
)


def typed(data: Any, node: Node | None) -> Value:
    """Without a node, as in an unknown field, JSON's own types stand."""
    node = node and node.for_value(data)
    name = type_of(data)
    if name == "map":
        return SchemaMap(data, node)
    if name == "list" and node:
        return SchemaList((typed(item, node.item) for item in data), node)
    if name == "int" and ((node and node.form == "number") or abs(data) > 2**63):
        return float(data) if abs(data) < 1e308 else math.inf
    return _from_text(data, node) if node and name == "string" else data


class SchemaList(list[Value]):
    def __init__(self, items: Iterable[Value], node: Node) -> None:
        super().__init__(items)
        self.node = node
        self.is_keyed = node.list_type in ("set", "map")
        """If so, `==` ignores its order, and `+` merges by key."""

    def key(self, item: Value) -> Hashable:
        if (keys := self.node.list_map_keys) and isinstance(item, SchemaMap):
            return hashable_json([item.data.get(key) for key in keys])
        if type_of(item) not in KEYS:
            raise CelError(f"a set cannot compare or add items of type {type_of(item)}")
        return to_key(item)

    def by_key(self, *more: Value) -> dict[Hashable, Value]:
        # The server stores a whole number as an integer, and then looks it up as a
        # double. So it never finds one.
        own = {("int", it) if is_whole(it) else self.key(it): it for it in self}
        return own | {self.key(item): item for item in more}


class SchemaMap(Mapping[str, Value]):
    """An object or a map. Each entry is converted when a rule first reads it."""

    def __init__(self, data: dict[str, Any], node: Node | None) -> None:
        self.data, self._node = data, node
        self._is_struct = bool(node and node.form == "struct")
        self._known: dict[str, Value] = {}

    def part(self, key: str) -> Node | None:
        return self._node and self._node.member(key)

    def __getitem__(self, name: str) -> Value:
        if name not in self._known:
            key = _unescaped(name) if self._is_struct else name
            self._known[name] = typed(self.data.get(key), self.part(key))
        return self._known[name]

    def __contains__(self, name: object) -> bool:
        """A field that is null is absent, but a map's entry is not."""
        if self._is_struct and isinstance(name, str):
            return self.data.get(_unescaped(name)) is not None
        return name in self.data

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)


@lru_cache(maxsize=1024)
def _unescaped(name: str) -> str:
    if keyword := re.fullmatch(f"__({_KEYWORDS})__", name):
        return keyword[1]
    return re.sub(f"__({'|'.join(_ESCAPES)})__", lambda found: _ESCAPES[found[1]], name)


def _from_text(text: str, node: Node) -> Value:
    if node.form == "bytes":
        with suppress(DecodeError):
            if "+" not in text and "/" not in text:
                return read_bytes(text)
        raise CelError("the server's rules cannot read base64 that has + or /")
    format_name = node.format if node.form == "string" else node.form
    if format_name in ("date-time", "date", "duration"):
        from .library.times import from_schema

        return from_schema(text, format_name)
    return text


def equal(left: Value, right: Value) -> bool:
    name, other = type_of(left), type_of(right)
    traverse(min(len(left), len(right)) if name == other in ("string", "bytes") else 1)
    if name != other:
        if EmptySum in (type(left), type(right)) and Duration(0) in (left, right):
            return True
        if name not in NUMBERS or other not in NUMBERS:
            return False
        if "double" in (name, other):
            return float(left) == float(right)
    if name == "optional":
        return equal([*left.held], [*right.held])
    if name not in ("list", "map"):
        return bool(left == right)
    if len(left) != len(right):
        return False
    if name == "map":
        return all(_same_entry(left, right, key) for key in left)
    if isinstance(left, SchemaList) and left.is_keyed:
        traverse(len(left))
        return all(map(equal, map(left.by_key().get, map(left.key, right)), right))
    return all(map(equal, left, right))


def _same_entry(left: Value, right: Value, key: Value) -> bool:
    if type(left) is type(right) is SchemaMap and not left.part(key):
        # The server compares an unknown field only if both sides have it.
        traverse(len(repr(left.data[key])) // 10 + 1)
        return key not in right.data or same_json(left.data[key], right.data[key])
    if key in left and key in right:
        return equal(left[key], right[key])
    return key not in left and key not in right

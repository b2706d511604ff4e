"""A position in a document, for messages."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from ..errors import UserError
from ..graph.paths import child_path

T = TypeVar("T")
Json = dict[str, Any]

_NOUNS: dict[object, str] = {
    str: "a string",
    bool: "true or false",
    int: "an integer",
    list: "a list",
    dict: "a mapping",
}


class Place(NamedTuple):
    file: str
    path: str

    def child(self, key: str) -> "Place":
        return Place(self.file, child_path(self.path, key))

    def inside(self, mark: str) -> "Place":
        """That of a list's items (`[]`), or of a map's values (`{}`)."""
        return Place(self.file, self.path + mark)

    def error(self, problem: str) -> UserError:
        return UserError(f"{self.file}: {self.path}: {problem}")

    def wrong_type(self, key: str, expected: object) -> UserError:
        return self.error(f"`{key}` must be {_NOUNS.get(expected, 'a number')}")

    def optional(self, holder: Mapping[str, Any], key: str, expected: type[T]) -> T:
        """The value at a key, or an empty one. YAML reads a bare `key:` as null."""
        value = holder.get(key)
        if value is None:
            return expected()
        if not isinstance(value, expected):
            raise self.wrong_type(key, expected)
        return value

    def required(self, holder: Mapping[str, Any], key: str, expected: type[T]) -> T:
        value = self.optional(holder, key, expected)
        if not value:
            raise self.error(f"`{key}` is missing or empty; add it")
        return value

    def mapping(self, value: object) -> Json:
        if not isinstance(value, dict):
            raise self.error("expected a mapping here")
        return value

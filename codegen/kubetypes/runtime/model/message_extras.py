"""What a protobuf message says that JSON cannot, kept so that it is written back."""

from __future__ import annotations

from typing import Any, Literal

Json = dict[str, Any]
Numbers = tuple[int, ...]
"""A path of field numbers. All but the last are of messages that JSON flattens."""


class Extras:
    """One object's protobuf details. Copies share it, so only the reader edits it."""

    # Not a NamedTuple: making the first one would slow every program's import.
    def __init__(
        self,
        zeros: frozenset[Numbers],
        unknown: dict[Numbers, bytearray],
        verbatim: dict[str, bytearray],
    ) -> None:
        self.zeros = zeros
        """The fields that came as a zero which stands for no value."""
        self.unknown = unknown
        """The undeclared fields, by the path of the flattened message that had them."""
        self.verbatim = verbatim
        """By wire name, the fields that carry JSON text, as they were spelt."""

    def replaced(self, **changes: Any) -> Extras:
        return Extras(**(vars(self) | changes))

    def followed_by(self, later: Extras) -> Extras:
        """Unknown fields have no schema, so protobuf merges them by appending."""
        unknown = self.unknown.copy()
        for path, raw in later.unknown.items():
            unknown[path] = unknown.get(path, bytearray()) + raw
        return Extras(self.zeros | later.zeros, unknown, self.verbatim | later.verbatim)


NO_EXTRAS = Extras(frozenset(), {}, {})


class JsonWithExtras(dict[str, Any]):
    """An unbuilt object's JSON. Any copy that is handed out is a plain dict."""

    __slots__ = ("extras",)
    extras: Extras

    def keep(self, where: Literal["unknown", "verbatim"], key: Any, raw: bytes) -> None:
        """Appends the bytes in place, so that reading takes linear time."""
        kept: Any = getattr(self.extras, where) or {}  # An empty one may be shared.
        kept.setdefault(key, bytearray()).extend(raw)
        self.extras = self.extras.replaced(**{where: kept})

    def __eq__(self, other: object) -> bool:
        theirs = other.extras if isinstance(other, JsonWithExtras) else NO_EXTRAS
        return self.extras.unknown == theirs.unknown and super().__eq__(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return JsonWithExtras, ({**self},), (None, {"extras": self.extras})


def with_extras(data: Json) -> JsonWithExtras:
    if not isinstance(data, JsonWithExtras):
        data = JsonWithExtras(data)
        data.extras = NO_EXTRAS
    return data

"""`drift` and `without_server_fields`, for objects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..operations.drift import server_fields
from ..operations.drift.differences import Difference, differences
from .arguments import M, require_one_class
from .class_schemas import schema_of
from .encode import encode_any
from .kinds import from_dict
from .model import Model

__all__ = ["Difference", "drift", "without_server_fields"]


def drift(
    desired: M | Mapping[str, Any],
    live: M | Mapping[str, Any] | None,
    manager: str | None = None,
) -> list[Difference]:
    """What a forced server-side apply of `desired` would change in `live`.

    With the field `manager` that applies it, that includes what it owns and no longer
    wants. A `live` of None is an object that does not exist yet.
    """
    wanted = _as_object(desired, live)
    current = None if live is None else _as_object(live, wanted)
    require_one_class("drift", wanted, wanted if current is None else current)
    data = None if current is None else current.to_dict()
    return differences(wanted.to_dict(), data, schema_of(wanted.__class__), manager)


def without_server_fields(obj: M) -> M:
    """A copy of a live object that is fit to apply or commit.

    It lacks the status, and what the server and its controllers record or allocate.
    """
    if not isinstance(obj, Model):
        found = type(obj).__name__
        raise TypeError(f"without_server_fields() needs an object, got {found}")
    cls = type(obj)
    data = server_fields.without_server_fields(obj.to_dict(), schema_of(cls))
    return cls.from_dict(data)


def _as_object(value: Any, like: object) -> Any:
    if not isinstance(value, Mapping):
        return value
    read = like.from_dict if isinstance(like, Model) else from_dict
    return read(encode_any(value))

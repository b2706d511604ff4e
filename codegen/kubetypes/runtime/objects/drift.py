"""`drift` and `without_server_fields`, for objects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..operations.drift import server_fields
from ..operations.drift.differences import Difference, differences
from .arguments import M, require_object, require_one_class
from .checking import checker_of
from .class_schemas import schema_of
from .encode import as_part, encode_any
from .kinds import from_dict
from .model import Model
from .state import mutable_class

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
    data = None if current is None else _checked_json(current)
    node = schema_of(mutable_class(wanted))
    return differences(_checked_json(wanted), data, node, manager)


def without_server_fields(obj: M) -> M:
    """A mutable copy of a live object that is fit to apply or commit.

    It lacks the status, and what the server and its controllers record or allocate.
    """
    require_object("without_server_fields", obj)
    cls = mutable_class(obj)
    data = server_fields.without_server_fields(_checked_json(obj), schema_of(cls))
    return cls.from_dict(data)


def _as_object(value: Any, like: object) -> Any:
    if not issubclass(value.__class__, Mapping):
        return value
    if isinstance(like, Model):
        cls = mutable_class(like)
    else:
        cls = type(from_dict(_identity(value), unknown="keep"))
    return cls.from_dict(encode_any(value, as_part(cls)))


def _identity(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: data.get(key) for key in ("apiVersion", "kind")}


def _checked_json(obj: Model) -> dict[str, Any]:
    """The operations trust the types, which no constructor checks."""
    data = obj.to_dict()
    checker_of(as_part(mutable_class(obj)))(data, 0)
    return data

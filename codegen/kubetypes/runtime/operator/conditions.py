"""How a condition changes, by the rules of apimachinery's `SetStatusCondition`."""

from __future__ import annotations

from collections.abc import Mapping, MutableMapping
from datetime import UTC, datetime
from typing import Any

from ..model.encode import as_part, encode_any
from ..model.errors import suggest
from ..model.fields import ANY, camel_case
from ..model.kinds import Unstructured, find_built_in_class
from ..model.model import Model
from ..model.state import fields_of, mutable_class, unknown_entries

TRANSITION_TIME = "lastTransitionTime"
_ZERO_TIME = "0001-01-01T00:00:00Z"
_RESTATED = ("reason", "message", "observedGeneration")
"""Leaving one of these out clears it. A kind's own fields stay until they are given."""


def next_condition(
    old: dict[str, Any] | None, given: dict[str, Any], now: str | None
) -> dict[str, Any] | None:
    """The new condition, or None if unchanged. `now` is None if it has no time."""
    new = {key: value for key, value in given.items() if value is not None}
    moment = new.pop(TRANSITION_TIME, _ZERO_TIME)
    if old is not None and old.get("status") == new["status"]:
        if all(_is_same(old, new, key) for key in (*new, *_RESTATED)):
            return None
    elif moment := now if moment == _ZERO_TIME else moment:
        new[TRANSITION_TIME] = moment
    held = old or {}
    return {k: v for k, v in held.items() if k in new or k not in _RESTATED} | new


def _is_same(old: dict[str, Any], new: dict[str, Any], key: str) -> bool:
    """The server drops a zero, so a zero is no change from an absent field."""
    return (old.get(key) or None) == (new.get(key) or None)


def set_condition(
    conditions: list[Any] | Model | MutableMapping[str, Any],
    condition: Model | Mapping[str, Any] | None = None,
    *,
    now: datetime | None = None,
    **fields: Any,
) -> bool:
    """Adds or updates the condition of one `type`, and says whether anything changed.

    `conditions` is a list, or a status or an object that has one. Give a condition, or
    keywords such as `type`, `status`, `reason`, `message` and `observed_generation`.
    The transition time moves only when the status changes.
    """
    given = _given(None, condition, fields)  # Checked before a list is made for it.
    items, cls = _find(conditions, condition)
    if cls is not None:
        given = _given(cls, condition, fields)
    written: list[dict[str, Any]] = encode_any(items)
    if any(item.__class__ is not dict for item in written):
        raise TypeError("each of the conditions must be an object or a dict")
    types = [item.get("type") for item in written]
    index = types.index(given["type"]) if given["type"] in types else len(items)
    old = written[index] if index < len(items) else None
    new = next_condition(old, given, _time_text(cls, now))
    if new is None:
        return False
    # The old condition is replaced and not edited, as a cached object may share it.
    items[index : index + 1] = [new if cls is None else cls.from_dict(new)]
    return True


def _find(holder: Any, condition: object) -> tuple[list[Any], Any]:
    """The list, made if it is absent, and its items' class, which is None for dicts."""
    cls: type = holder.__class__
    if issubclass(cls, list):
        return holder, _item_class(holder[0] if holder else condition)
    if issubclass(cls, Unstructured):
        return _find(_ensured(unknown_entries(holder), "status", {}), {})
    if issubclass(cls, Model):
        fields = fields_of(cls).by_wire
        field = fields.get("conditions") or fields.get("status")
        if field is None or not (field.shape.is_container or field.shape.form == "any"):
            raise TypeError(f"{cls.__name__} has no field for conditions")
        if getattr(holder, field.name) is None:
            empty: Any = [] if field.wire == "conditions" else {}
            setattr(holder, field.name, field.shape.empty() or empty)
        items, item_class = _find(getattr(holder, field.name), {})
        return items, field.shape.item.cls or item_class
    if issubclass(cls, MutableMapping):
        if _is_whole_object(holder):
            return _find(_ensured(holder, "status", {}), {})
        if (items := _ensured(holder, "conditions", [])).__class__ is not list:
            raise TypeError(f"conditions must be a list, not {type(items).__name__}")
        return _find(items, {})
    raise TypeError(
        "set_condition() edits a list of conditions, or a status or an object that"
        f" has one; it cannot edit a {cls.__name__}"
    )


def _item_class(example: object) -> Any:
    if example is None:
        return find_built_in_class("meta.v1.Condition")
    return mutable_class(example) if isinstance(example, Model) else None


def _is_whole_object(holder: Any) -> bool:
    """False for a status. kopf's patch has a `status` attribute even while empty."""
    parts = [holder.get(key) for key in ("metadata", "spec", "status")]
    parts.append(getattr(holder, "status", None))
    is_object = any(isinstance(part, Mapping | Model) for part in parts)
    return is_object and "conditions" not in holder


def _ensured(holder: MutableMapping[str, Any], key: str, empty: object) -> Any:
    if holder.get(key) is None:
        holder[key] = empty
    return holder[key]


def _given(cls: Any, condition: object, keywords: dict[str, Any]) -> dict[str, Any]:
    if not issubclass(type(condition), Model | Mapping | type(None)):
        found = type(condition).__name__
        raise TypeError(f"a condition is an object or a dict, not {found}")
    named = {_wire_name(cls, name): value for name, value in keywords.items()}
    shape = ANY if cls is None else as_part(cls)
    given: dict[str, Any] = encode_any(condition or {}, shape)
    given |= encode_any(named, shape)
    for key in given.keys() & {"last_transition_time", "observed_generation"}:
        raise ValueError(f"a dict takes the manifest's names: {camel_case(key)!r}")
    if isinstance(given.get("status"), bool):
        given["status"] = str(given["status"])
    for key in ("type", "status"):
        if not (given.get(key) and isinstance(given[key], str)):
            raise ValueError(f"a condition needs a {key}, as a string")
    # The server wants a meta.v1.Condition's message even if it is empty.
    is_needed = (
        condition is None if cls is None else "message" in fields_of(cls).required
    )
    if is_needed and given.get("message") is None:
        given["message"] = ""
    return given


def _wire_name(cls: Any, name: str) -> str:
    if cls is None:
        return camel_case(name)
    fields = fields_of(cls)
    if name not in fields.wires and name not in fields.by_wire:
        hint = suggest(name, fields.names)
        raise TypeError(f"{cls.__name__} has no field {name!r}{hint}")
    return fields.wires.get(name, name)


def _time_text(cls: Any, now: datetime | None) -> str | None:
    field = None if cls is None else fields_of(cls).by_wire.get(TRANSITION_TIME)
    if cls is not None and field is None:
        return None
    moment = (now or datetime.now(UTC)).replace(microsecond=0)
    text: str = encode_any(moment, field.shape if field else ANY)
    return text

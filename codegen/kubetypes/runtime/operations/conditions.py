"""How a condition changes, by the rules of apimachinery's `SetStatusCondition`."""

from __future__ import annotations

from typing import Any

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

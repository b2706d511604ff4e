"""Joins affinity rules so that all of them hold."""

from __future__ import annotations

from ..model.json_values import Object
from .members import items_at, object_at

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
_TERMS = "nodeSelectorTerms"


def joined_affinity(old: Object, new: Object) -> Object:
    """Joins two NodeAffinity, PodAffinity or PodAntiAffinity values."""
    joined = dict(old)
    for key, rules in new.items():
        if not old.get(key):
            joined[key] = rules
        elif key == REQUIRED and old[key].__class__ is dict:
            terms = (items_at(object_at(v, key), _TERMS, Object) for v in (old, new))
            joined[key] = old[key] | {_TERMS: _both(*terms)}
        elif key in (REQUIRED, PREFERRED):
            joined[key] = _extended(old, new, key)
    return joined


def _extended(old: Object, new: Object, key: str) -> list[Object]:
    held = items_at(old, key, Object)
    return held + [item for item in items_at(new, key, Object) if item not in held]


def _both(old: list[Object], new: list[Object]) -> list[Object]:
    """A node needs only one of a list's terms, so appending would loosen the rule."""
    if not (old and new):
        return old or new
    terms: list[Object] = []
    for term in old:
        narrowed = [_narrowed(term, other) for other in new]
        terms += [term] if term in narrowed else narrowed
    return terms


def _narrowed(term: Object, other: Object) -> Object:
    if not (any(term.values()) and any(other.values())):
        return {}  # An empty term matches no node.
    return term | {key: _extended(term, other, key) for key in other if other[key]}

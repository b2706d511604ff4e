"""Joins affinity rules so that all of them hold."""

from __future__ import annotations

from .members import Json, items_at, object_at

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
_TERMS = "nodeSelectorTerms"


def joined_affinity(old: Json, new: Json) -> Json:
    """Of two NodeAffinity, PodAffinity or PodAntiAffinity values."""
    joined = dict(old)
    for key, rules in new.items():
        if not old.get(key):
            joined[key] = rules
        elif key == REQUIRED and old[key].__class__ is dict:
            terms = (items_at(object_at(v, key), _TERMS, Json) for v in (old, new))
            joined[key] = old[key] | {_TERMS: _both(*terms)}
        elif key in (REQUIRED, PREFERRED):
            joined[key] = _extended(old, new, key)
    return joined


def _extended(old: Json, new: Json, key: str) -> list[Json]:
    held = items_at(old, key, Json)
    return held + [item for item in items_at(new, key, Json) if item not in held]


def _both(old: list[Json], new: list[Json]) -> list[Json]:
    """A node needs only one of a list's terms, so appending would loosen the rule."""
    if not (old and new):
        return old or new
    terms: list[Json] = []
    for term in old:
        narrowed = [_narrowed(term, other) for other in new]
        terms += [term] if term in narrowed else narrowed
    return terms


def _narrowed(term: Json, other: Json) -> Json:
    if not (any(term.values()) and any(other.values())):
        return {}  # An empty term matches no node.
    return term | {key: _extended(term, other, key) for key in other if other[key]}

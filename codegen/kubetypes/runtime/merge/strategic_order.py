"""The order of a list after a strategic merge, which is not server-side apply's."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Sequence
from typing import Any


def in_patch_order(
    items: Sequence[Any],
    identities: Sequence[Hashable],
    named: Sequence[Hashable],
    old_count: int,
) -> list[Any]:
    """The `named` items in that order, and each other one before the first of them
    that used to follow it. The first `old_count` items are the base's."""
    rank, old_place = first_places(named), first_places(identities[:old_count])
    pairs = list(zip(identities, items, strict=True))
    unnamed = [pair for pair in pairs if pair[0] not in rank]
    others = deque(sorted(unnamed, key=lambda p: old_place.get(p[0], old_count)))
    result: list[Any] = []
    ranked = sorted((p for p in pairs if p[0] in rank), key=lambda p: rank[p[0]])
    for identity, item in ranked:
        place = old_place.get(identity, -1)
        while others and old_place.get(others[0][0], old_count) < place:
            result.append(others.popleft()[1])
        result.append(item)
    return result + [item for _, item in others]


def first_places(identities: Sequence[Hashable]) -> dict[Hashable, int]:
    places: dict[Hashable, int] = {}
    for place, identity in enumerate(identities):
        places.setdefault(identity, place)
    return places

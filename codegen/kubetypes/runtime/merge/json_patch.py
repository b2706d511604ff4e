"""The difference of two values, as a JSON patch (RFC 6902) that guards each index."""

from __future__ import annotations

import json
import re
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from ..model.reading import is_list, is_object
from ..server.pairing import identity_by, item_node, list_keys, partners, same_json
from ..server.schema import Node
from .strategic import strategic_keys, strategic_member

Operation = dict[str, Any]

_ESCAPED = re.compile(r"[^\t\n\r -~]|[<>&]")
"""What Go and a client may spell differently in JSON."""
_text = json.JSONEncoder(sort_keys=True).encode


def json_difference(old: Any, new: Any, node: Node | None) -> list[Operation]:
    return list(_changes(old, new, node, ""))


def _changes(old: Any, new: Any, node: Node | None, path: str) -> Iterator[Operation]:
    if same_json(old, new):
        return
    if is_object(old) and is_object(new):
        for key in old:
            if key not in new:
                yield {"op": "remove", "path": _below(path, key)}
        for key, value in new.items():
            if key in old:
                member = strategic_member(node, key)
                yield from _changes(old[key], value, member, _below(path, key))
            else:
                yield {"op": "add", "path": _below(path, key), "value": value}
        return
    by_item = None
    if is_list(old) and is_list(new):
        by_item = _item_changes(old, new, node, path)
    yield from by_item or [{"op": "replace", "path": path, "value": new}]


def _item_changes(
    old: list[Any], new: list[Any], node: Node | None, path: str
) -> list[Operation] | None:
    """Edits, removals from the end, then insertions. None if one has no guard."""
    keys, item = list_keys(node) or strategic_keys(node) or (), item_node(node)
    within = ""
    if not keys and item and item.kind and all(map(_is_named, old + new)):
        keys, within = ("namespace", "name"), "/metadata"

    def key_holder(value: Any) -> Any:
        return value["metadata"] if within else value

    def name_of(value: Any) -> Hashable:
        # Serialising a whole item is several times faster than hashing its parts.
        return identity_by(keys, key_holder(value), item) if keys else _text(value)

    old_names, new_names = [*map(name_of, old)], [*map(name_of, new)]
    kept = _kept_places(partners(new_names, old_names, keys=(), item=None))
    repeats = Counter(old_names) | Counter(new_names)
    steps: list[tuple[list[Operation], list[Operation]]] = []

    def guard(value: Any, name: Hashable, index: int) -> list[Operation]:
        if keys and repeats[name] == 1 and is_object(value):
            here, held = f"{path}/{index}{within}", key_holder(value)
            tests = [(_below(here, key), held[key]) for key in keys if key in held]
            return [test for pair in tests for test in _tests(*pair)]
        return _tests(f"{path}/{index}", value)

    for index, place in kept.items():
        if edits := list(_changes(old[index], new[place], item, f"{path}/{index}")):
            steps.append((guard(old[index], old_names[index], index), edits))
    staying = set(new_names)
    for index in reversed(range(len(old))):
        if index not in kept:
            # A moved item is removed and added again, which would undo another
            # writer's edit of it. So all of it is tested, and not only its keys.
            name = None if old_names[index] in staying else old_names[index]
            removal = {"op": "remove", "path": f"{path}/{index}"}
            steps.append((guard(old[index], name, index), [removal]))
    following = deque(kept.values())
    appended: list[Operation] = []
    for index, value in enumerate(new):
        if not following:
            appended.append({"op": "add", "path": f"{path}/-", "value": value})
        elif index == following[0]:
            following.popleft()
        else:
            insertion = {"op": "add", "path": f"{path}/{index}", "value": value}
            tests = guard(new[following[0]], new_names[following[0]], index)
            steps.append((tests, [insertion]))
    if not all(tests for tests, _ in steps):
        return None
    return [step for tests, edits in steps for step in tests + edits] + appended


def _is_named(resource: Any) -> bool:
    metadata = resource.get("metadata") if is_object(resource) else None
    return is_object(metadata) and "name" in metadata


def _kept_places(places: Sequence[int | None]) -> dict[int, int]:
    """Pairs the most items that are still in order, so that the fewest are moved."""
    # The longest increasing subsequence. Each run links to the run that it extends.
    runs: list[tuple[int, int, Any]] = []
    for index, place in enumerate(places):
        if place is not None:
            length = bisect_left(runs, place, key=lambda run: run[0])
            link = runs[length - 1] if length else None
            runs[length : length + 1] = [(place, index, link)]
    kept: dict[int, int] = {}
    link = runs[-1] if runs else None
    while link:
        place, index, link = link
        kept[index] = place
    return dict(reversed(kept.items()))


def _tests(path: str, value: Any) -> list[Operation]:
    """Tests of the parts that can be tested. The server compares them as JSON text, so
    it fails a true test of `"a && b"`, which Go escapes."""
    parts = _testable_parts(value)
    return [
        {"op": "test", "path": path + below, "value": part}
        for below, part in ([("", value)] if parts is None else parts)
    ]


def _testable_parts(value: Any) -> list[tuple[str, Any]] | None:
    """The largest parts that have one spelling, by path. None if the whole has one."""
    if isinstance(value, str):
        return [] if _ESCAPED.search(value) else None
    if value is None or isinstance(value, float):
        return []
    split: dict[str | int, list[tuple[str, Any]]] = {}
    for step, part in _parts(value):
        if part != {} and (found := _testable_parts(part)) is not None:
            split[step] = found
    if not split:
        return None
    return [
        (_below("", str(step)) + below, inner)
        for step, part in _parts(value)
        for below, inner in split.get(step, [("", part)])
    ]


def _parts(value: Any) -> Iterable[tuple[str | int, Any]]:
    if is_object(value):
        return value.items()
    return enumerate(value) if is_list(value) else ()


def _below(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"

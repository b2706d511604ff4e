"""The difference of two values, as a JSON patch (RFC 6902) that guards each index."""

from __future__ import annotations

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
    old_names, new_names = (
        [identity_by(keys, value, item) for value in items] for items in (old, new)
    )
    kept = _kept_places(partners(new_names, old_names, keys=(), item=None))
    repeats = Counter(old_names) | Counter(new_names)
    steps: list[tuple[list[Operation], list[Operation]]] = []

    def guard(value: Any, name: Hashable, index: int) -> list[Operation]:
        if keys and repeats[name] == 1 and is_object(value):
            here = f"{path}/{index}"
            tests = [(_below(here, key), value[key]) for key in keys if key in value]
            return [test for pair in tests for test in _tests(*pair)]
        return list(_tests(f"{path}/{index}", value))

    for index, place in kept.items():
        if edits := list(_changes(old[index], new[place], item, f"{path}/{index}")):
            steps.append((guard(old[index], old_names[index], index), edits))
    staying = set(new_names)
    for index in reversed(range(len(old))):
        if index not in kept:
            # An item that moves is written anew, which must not undo another's edit.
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


def _tests(path: str, value: Any) -> Iterator[Operation]:
    """Tests of the parts that can be tested. The server compares them as JSON text, so
    it fails a true test of `"a && b"`, which Go escapes."""
    if _has_one_spelling(value):
        yield {"op": "test", "path": path, "value": value}
    else:
        for step, part in _parts(value):
            yield from _tests(_below(path, str(step)), part)


def _has_one_spelling(value: Any) -> bool:
    if isinstance(value, str):
        return not _ESCAPED.search(value)
    if value is None or isinstance(value, float):
        return False
    return all(_has_one_spelling(part) for _, part in _parts(value))


def _parts(value: Any) -> Iterable[tuple[str | int, Any]]:
    if is_object(value):
        return value.items()
    return enumerate(value) if is_list(value) else ()


def _below(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"

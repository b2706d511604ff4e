"""Runs the edits that the server makes to a built-in value.

An example is `imagePullPolicy`, whose default depends on `image`. Edits are data in a
struct's schema, so a package has only those of its own types.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

from ..model.quantity import canonical_quantity
from ..model.reading import Object, is_list, is_object
from ..model.scalars import write_bytes

Condition = tuple[Sequence[Any], str, Any]
"""A path, one of `_TESTS`, and its operand."""
Path = Sequence[str | Sequence[Condition]]
"""Each step is a key, or the conditions that pick an item of a list."""


class Edit(NamedTuple):
    verb: str
    path: Path
    argument: Any = None
    conditions: Sequence[Condition] = ()


Verb = Callable[[Object, Edit], None]

_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "in": lambda value, values: value in values,
    "not in": lambda value, values: value not in values,
    "prefix": lambda value, prefix: str(value).startswith(prefix),
    "below": lambda value, bound: isinstance(value, int) and value < bound,
}


def run(edits: Iterable[Any], value: Object, verbs: Mapping[str, Verb] = {}) -> None:
    """`verbs` adds edits that need more than the value, such as the live object."""
    for edit in map(Edit._make, edits):
        if meets(value, edit.conditions):
            (verbs.get(edit.verb) or _VERBS[edit.verb])(value, edit)


def meets(value: Any, conditions: Iterable[Condition]) -> bool:
    return all(_TESTS[test](at(value, path), to) for path, test, to in conditions)


def at(value: Any, path: Path) -> Any:
    """None if there is nothing there."""
    for step in path:
        if isinstance(step, str):
            value = value.get(step) if is_object(value) else None
        else:
            value = next((item for item in objects(value) if meets(item, step)), None)
    return value


def objects(value: Any) -> list[Object]:
    """An object itself, or those of a list."""
    return [*filter(is_object, value if is_list(value) else [value])]


def put(value: Object, path: Path, new: Any) -> None:
    """Makes what is missing on the way. An item is appended."""
    *parents, last = path
    if new is None:
        return
    holder = at(value, parents)
    if holder is None:
        put(value, parents, {last: new} if isinstance(last, str) else [new])
    elif isinstance(last, str) and is_object(holder):
        holder[last] = new
    elif is_list(holder):
        holder.append(new)


def drop(value: Object, path: Path) -> None:
    """Also drops a list, or a map such as `metadata.labels`, that this empties."""
    if at(value, path) is None:
        return
    *parents, last = path
    holder = at(value, parents)
    if isinstance(last, str):
        del holder[last]
    else:
        holder[:] = [item for item in holder if not meets(item, last)]
    if not holder and (len(parents) > 1 or not isinstance(last, str)):
        del at(value, parents[:-1])[parents[-1]]


def _fill(value: Object, edit: Edit) -> None:
    if at(value, edit.path) is None:
        put(value, edit.path, deepcopy(edit.argument))


def _copy(value: Object, edit: Edit) -> None:
    """`copy` fills an unset field, `merge` a map's gaps, and `set` overwrites."""
    source, conversion = edit.argument
    old, new = at(value, edit.path), at(value, source)
    if conversion and new is not None:
        with suppress(AttributeError):  # The server refuses a value of a wrong type.
            new = _CONVERSIONS[conversion](new)
    if edit.verb != "copy" and is_object(old) and is_object(new):
        put(value, edit.path, old | new if edit.verb == "set" else new | old)
    elif old is None or edit.verb == "set":
        put(value, edit.path, new)


def _within(value: Object, edit: Edit) -> None:
    for part in objects(at(value, edit.path)):
        run(edit.argument, part)


def _as_json(value: Object, edit: Edit) -> None:
    """Edits JSON that is held as text, and gives it one spelling."""
    try:
        parsed = json.loads(at(value, edit.path), object_hook=_as_go_reads)
    except (TypeError, ValueError, RecursionError):
        parsed = None
    if not parsed:
        drop(value, edit.path)
        return
    put(value, edit.path, parsed)
    run(edit.argument, value)
    if edited := at(value, edit.path):
        put(value, edit.path, json.dumps(edited, sort_keys=True))


def _as_go_reads(members: Object) -> Object:
    result: Object = {}
    for key, part in members.items():
        name = key[:1].lower() + key[1:]
        if part is not None and name.endswith(("Value", "tolerance")):
            part = canonical_quantity(part)
        if part not in (None, "", "0"):
            result[name] = part
    return result


def _pull_policy(image: str) -> str:
    name, _, digest = image.partition("@")
    tag = name.rpartition("/")[2].partition(":")[2]
    is_latest = tag == "latest" or (name and not tag and not digest)
    return "Always" if is_latest else "IfNotPresent"


_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    "base64": lambda texts: {
        key: write_bytes(text.encode(errors="replace")) for key, text in texts.items()
    },
    "empty if only named": lambda value: {} if value.keys() <= {"name"} else None,
    "list kind": lambda kind: f"{kind}List",
    "lower case": lambda text: text.lower(),
    "pull policy": _pull_policy,
}
_VERBS: dict[str, Verb] = {
    "copy": _copy,
    "drop": lambda value, edit: drop(value, edit.path),
    "fill": _fill,
    "json": _as_json,
    "merge": _copy,
    "put": lambda value, edit: put(value, edit.path, edit.argument),
    "set": _copy,
    "within": _within,
}

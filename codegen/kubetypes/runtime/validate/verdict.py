"""The server's verdict on a create or an update."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..model.errors import TOO_DEEP
from ..model.reading import Object
from ..server.decoding import decoded
from ..server.problems import Problem, below, beyond, inside
from ..server.schema import Node
from .metadata import is_resource, metadata_changes
from .warnings import warnings_in


def problems_in(
    data: Any, node: Node, old: Any = None, *, warnings: bool = False
) -> list[Problem]:
    """Why the server would refuse to create `data`, or to update `old` to it."""
    try:
        problems = _problems(data, node, old, warnings)
    except RecursionError:
        return [Problem((), TOO_DEEP)]
    return _in_order(dict.fromkeys(problems), data)


def missing_rules_warning(node: Node) -> str:
    """The warning for a node that was generated without its CEL rules."""
    return (
        f"CEL rules were not checked for {node.id}, as it was generated without them."
        " To get them, remove any `cel = false` from kubetypes.toml, and run"
        " `kubetypes generate --update-pins`."
    )


def _problems(data: Any, node: Node, old: Any, warnings: bool) -> list[Problem]:
    if _is_list_kind(node) and _items_of(data):
        return _list_problems(data, node, old, warnings)
    value, dropped = decoded(data, node)
    unreadable = [problem for problem in dropped if problem.severity == "error"]
    if value.__class__ is not dict:
        from .checking import Checked

        return unreadable or Checked(value, node).problems
    old = decoded(old, node)[0] if old.__class__ is dict else None
    if _has_own_status(node):
        value.pop("status", None)
        data = {key: part for key, part in data.items() if key != "status"}
        if old and "status" in old and node.dialect == "custom":
            value["status"] = old["status"]
    warned: list[Problem] = []
    if warnings:
        warned += [problem for problem in dropped if problem.severity == "warning"]
        warned += warnings_in(data, value.get("metadata", {}), node)
    if node.dialect == "built-in":
        from ..rules import built_in_problems, warning_problems

        if warnings:
            warned += warning_problems(value, node, is_update=old is not None)
        found = built_in_problems(value, node, old)
    else:
        from .checking import custom_problems

        found = custom_problems(value, node, old)
    if old is not None and is_resource(node):
        changes = metadata_changes(value.get("metadata", {}), old.get("metadata", {}))
        found += inside("metadata", changes)
    found = unreadable + beyond(unreadable, found)
    return found + _beside(warned, found)


def _beside(warnings: list[Problem], errors: list[Problem]) -> list[Problem]:
    """The first warning about each value, unless an error already covers it."""
    repeated = {error.steps[:-1] for error in errors if error.reason == "duplicate"}
    firsts = {p.steps: p for p in reversed(warnings) if p.steps not in repeated}
    return beyond(errors, firsts.values())


def _list_problems(data: Object, node: Node, old: Any, warnings: bool) -> list[Problem]:
    """Each item is a request of its own, which updates the old item of its name."""
    stored = {_name_of(item): item for item in _items_of(old) if _name_of(item)}
    problems = decoded(data | {"items": []}, node)[1]
    for index, item in enumerate(data["items"]):
        before = stored.get(_name_of(item))
        found = _problems(item, node.fields["items"].item, before, warnings)
        problems += below(("items", index), found)
    return problems


def _items_of(data: Any) -> list[Any]:
    items: Any = data.get("items") if data.__class__ is dict else None
    return items if items.__class__ is list else []


def _name_of(item: Any) -> str:
    metadata: Any = item.get("metadata") if item.__class__ is dict else None
    if metadata.__class__ is dict and metadata.get("name"):
        return f"{metadata.get('namespace')}/{metadata['name']}"
    return ""


def _is_list_kind(node: Node) -> bool:
    items = node.fields.get("items")
    return bool(node.kind and items and is_resource(items.item))


def _has_own_status(node: Node) -> bool:
    """Whether only a request to the status subresource can set the status."""
    if node.dialect == "built-in":
        return is_resource(node)
    return bool(node.kind and node.kind.status_subresource)


def _in_order(problems: Iterable[Problem], data: Any) -> list[Problem]:
    """In the order of the data. A field's problems come before its parent's."""
    ranks: dict[int, dict[str | int, int]] = {}

    def ranks_in(holder: Any) -> dict[str | int, int]:
        if id(holder) not in ranks:
            keys: Any = holder if holder.__class__ is dict else ()
            keys = range(len(holder)) if holder.__class__ is list else keys
            ranks[id(holder)] = {key: rank for rank, key in enumerate(keys)}
        return ranks[id(holder)]

    def position(problem: Problem) -> list[float]:
        path: list[float] = []
        value = data
        for step in problem.steps:
            if step not in ranks_in(value):
                break
            path.append(ranks_in(value)[step])
            value = value[step]
        return [*path, float("inf")]

    return sorted(problems, key=position)

"""`place`, which finds where an object keeps each class of scheduling rule."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from ..model.arguments import M, require_object
from ..model.class_fields import Field
from ..model.encode import encode_any
from ..model.package import is_generated
from ..model.state import fields_of
from .joined_affinity import joined_affinity

if TYPE_CHECKING:
    from ..._classes import (
        NodeAffinity,
        PodAffinity,
        PodAntiAffinity,
        TopologySpreadConstraint,
    )

_RULES = ("NodeAffinity", "PodAffinity", "PodAntiAffinity", "TopologySpreadConstraint")
_Path = tuple[Field, ...]


def place(
    target: M,
    *rules: NodeAffinity | PodAffinity | PodAntiAffinity | TopologySpreadConstraint,
) -> M:
    """Adds rules to those that `target` has, so that all hold, and returns `target`.

    That is any object with one field for each rule's class, at any depth: a workload,
    a custom resource, a PodSpec or an Affinity. To add a rule again changes nothing.
    """
    require_object("place", target)
    classes = [_rule_class(rule) for rule in rules]
    # Every field is found first, so that a refusal leaves the target as it was.
    owner: type = type(target)
    paths = [_only_path(owner, cls) for cls in classes]
    for rule, cls, (*parents, last) in zip(rules, classes, paths, strict=True):
        holder: Any = target
        for field in parents:
            if getattr(holder, field.name) is None:
                setattr(holder, field.name, field.shape.empty())
            holder = getattr(holder, field.name)
        held, new = getattr(holder, last.name), encode_any(rule)
        if last.shape.form != "list":
            joined = joined_affinity(encode_any(held) or {}, new)
            setattr(holder, last.name, cls.from_dict(joined))
        elif new not in encode_any(held or []):
            setattr(holder, last.name, [*(held or ()), cls.from_dict(new)])
    return target


def _rule_class(rule: object) -> Any:
    for cls in type(rule).__mro__:
        if is_generated(cls) and cls.__name__ in _RULES:
            return cls
    raise TypeError(f"place() takes a {' or '.join(_RULES)}, not {type(rule).__name__}")


@cache
def _only_path(owner: type, rule: type) -> _Path:
    paths = [*_paths(owner, rule, ())]
    if not paths:
        raise TypeError(f"{owner.__name__} has no field for a {rule.__name__}")
    if len(paths) > 1:
        found = ", ".join(".".join(field.name for field in path) for path in paths)
        raise TypeError(
            f"{owner.__name__} has several fields for a {rule.__name__} ({found});"
            " give place() the part that you mean"
        )
    return paths[0]


def _paths(owner: type, rule: type, above: _Path) -> Iterator[_Path]:
    for field in fields_of(owner).by_name.values():
        shape = field.shape
        if shape.cls is rule or (shape.form == "list" and shape.item.cls is rule):
            yield (*above, field)
        elif shape.form == "model" and field.wire != "status" and field not in above:
            yield from _paths(shape.cls, rule, (*above, field))

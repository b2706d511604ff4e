"""`place`, which adds scheduling rules wherever an object keeps them."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from functools import cache
from typing import TYPE_CHECKING, Any

from ..model.encode import encode_any
from ..model.fields import Field, is_generated
from ..model.frozen import thawed
from ..model.model import M, Model, require_object
from ..model.reading import Object
from ..model.state import editable, entries, fields_of, set_entry
from ..server.class_schemas import schema_of
from ..server.schema import Node
from .members import items_at, object_at
from .requirements import MAX_ALTERNATIVES
from .structured import PREFERRED, REQUIRED

if TYPE_CHECKING:
    from ..._classes import (
        NodeAffinity,
        PodAffinity,
        PodAntiAffinity,
        Toleration,
        TopologySpreadConstraint,
    )

_RULES = (
    "NodeAffinity",
    "PodAffinity",
    "PodAntiAffinity",
    "Toleration",
    "TopologySpreadConstraint",
)
_TERMS = "nodeSelectorTerms"
_Path = tuple[Field, ...]


def place(
    target: M,
    *rules: NodeAffinity
    | PodAffinity
    | PodAntiAffinity
    | Toleration
    | TopologySpreadConstraint,
) -> M:
    """Adds rules to those that `target` has, so that all hold, and returns `target`.

    That is any object with one field for each rule's class, at any depth: a workload,
    a custom resource, a PodSpec or an Affinity. To add a rule again changes nothing.
    Only `target` is edited. It gets copies of the objects on the way to each field.
    """
    require_object("place", target)
    editable(target)
    owner: type = type(target)
    node = None
    with suppress(TypeError):  # A user's own class has no schema.
        node = schema_of(owner)
    # A draft takes the rules, so that a refusal leaves the target as it was.
    draft, edited = copy(target), set[str]()
    for rule in rules:
        cls = _rule_class(rule)
        path = _only_path(owner, cls)
        _add(draft, path, cls, encode_any(rule), node)
        edited.add(path[0].name)
    for name in edited:
        setattr(target, name, getattr(draft, name))
    return target


def _add(holder: Model, path: _Path, cls: Any, rule: Object, node: Node | None) -> None:
    field = path[0]
    held: Any = entries(holder).get(field.wire)
    if path[1:]:
        is_spec = bool(node and node.kind) and field.wire == "spec"
        node = node and node.member(field.wire)
        if held is None:
            held = _new_part(field, path[1].wire, node, is_spec)
        elif isinstance(held, Model):
            held = thawed(held) if held._mutable_class else copy(held)
        else:
            held = field.shape.cls.from_dict(encode_any(held, field.shape))
        _add(held, path[1:], cls, rule, node)
    elif field.shape.form != "list":
        held = cls.from_dict(_joined(encode_any(held, field.shape) or {}, rule))
    elif rule not in encode_any(held or [], field.shape):
        held = [*(held or ()), cls.from_dict(rule)]
    setattr(holder, field.name, held)


def _new_part(field: Field, next_key: str, node: Node | None, is_spec: bool) -> Model:
    """An object on the way to a rule, which must leave a valid custom resource valid.

    So it gets the lists and maps that its CRD requires, such as a pod's `containers`.
    """
    part: Model = field.shape.empty()
    if node and node.dialect == "custom":
        for key, member in node.fields.items():
            if not member.is_required or member.has_default or key == next_key:
                continue
            if member.form in ("list", "map"):
                set_entry(part, key, member.json_types[0]())
            elif not (is_spec or node.is_required):
                raise ValueError(
                    f"place() would have to add {field.name}, which requires {key};"
                    f" set {field.name} first"
                )
    return part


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


def _joined(old: Object, new: Object) -> Object:
    """Joins two affinity rules of one class, so that both hold."""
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
        if len(terms) > max(MAX_ALTERNATIVES, len(old), len(new)):
            raise ValueError(f"the rules have over {MAX_ALTERNATIVES} alternatives")
    return terms


def _narrowed(term: Object, other: Object) -> Object:
    if not (any(term.values()) and any(other.values())):
        return {}  # An empty term matches no node.
    return term | {key: _extended(term, other, key) for key in other if other[key]}

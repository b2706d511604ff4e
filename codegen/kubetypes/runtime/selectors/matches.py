"""Whether a selector selects some labels, or an object."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..model.encode import encode_any
from ..model.errors import suggest
from ..model.fields import is_generated
from ..model.model import Model
from ..model.reading import Object
from ..model.state import fields_of, mutable_class
from .members import member, object_at
from .requirements import Requirement, Terms, field_text
from .selector import AnySelector, terms_of

_RENAMED_FIELDS = {
    ("v1", "Pod", "spec.host"): ("spec.nodeName",),
    ("v1", "Event", "source"): ("source.component", "reportingComponent"),
    ("batch/v1", "Job", "status.successful"): ("status.succeeded",),
}
"""The server's selectable fields that are no paths, and where it looks, in order."""

_WHEN_ABSENT = {
    ("v1", "Pod", "spec.hostNetwork"): "false",
    ("v1", "Node", "spec.unschedulable"): "false",
    ("v1", "ReplicationController", "status.replicas"): "0",
    ("batch/v1", "Job", "status.successful"): "0",
}
"""Any other absent field is empty text, whatever its type."""


def matches(selector: AnySelector, labels: Mapping[str, Any] | Model | None) -> bool:
    """Whether the selector selects these labels, or this object or its metadata.

    A selector on fields needs the object. A `selector` of None selects nothing.
    """
    is_object = _is_object(labels)
    terms = terms_of(selector, None if is_object else False)
    paths = {part.key for term in terms for part in term if part.is_field}
    if not is_object:
        if paths:
            raise TypeError(
                f"{min(paths)} is a field, so matches() needs an object, not labels;"
                " for a label of that name, use parse(text, fields=False)"
            )
        return selects(terms, {"metadata": {"labels": encode_any(labels)}})
    data = _whole(labels, paths) if paths else _only_labels(labels)
    return selects(terms, data)


def selects(terms: Terms, data: Object) -> bool:
    labels = object_at(data, "metadata", "labels")
    return any(all(_holds(part, data, labels) for part in term) for term in terms)


def _holds(part: Requirement, data: Object, labels: Object) -> bool:
    if part.is_field:
        return part.holds(_field_value(data, part.key))
    return part.holds(member(labels, part.key, str) if part.key in labels else None)


def _field_value(data: Object, path: str) -> str:
    field = member(data, "apiVersion", str), member(data, "kind", str), path
    for source in _RENAMED_FIELDS.get(field, (path,)):
        *parents, last = source.split(".")
        value: Any = object_at(data, *parents).get(last)
        is_scalar = isinstance(value, str | int | None)
        if not is_scalar:
            raise ValueError(f"{path} is not a string, an integer or a boolean")
        if value is not None and value != "":
            return field_text(value)
    return _WHEN_ABSENT.get(field, "")


def _is_object(subject: Any) -> bool:
    cls: type = subject.__class__
    if subject is None or issubclass(cls, Mapping):
        parts = subject.values() if subject else ()
        return any(type(p) is not str and isinstance(p, Mapping | Model) for p in parts)
    if issubclass(cls, Model) and fields_of(cls).names & {"metadata", "labels"}:
        return True
    raise TypeError(f"matches() takes labels or an object, not {cls.__name__}")


def _only_labels(subject: Any) -> dict[str, Any]:
    """Spares writing the whole object."""
    metadata = _member(subject, "metadata") or subject
    return {"metadata": {"labels": encode_any(_member(metadata, "labels"))}}


def _member(holder: Any, name: str) -> Any:
    is_mapping = issubclass(holder.__class__, Mapping)
    return holder.get(name) if is_mapping else getattr(holder, name, None)


def _whole(subject: Any, paths: set[str]) -> dict[str, Any]:
    data: dict[str, Any] = encode_any(subject)
    if isinstance(subject, Model):
        cls = mutable_class(subject)
        if "metadata" not in fields_of(cls).names:
            return {"metadata": data}
        for path in paths:
            if (data.get("apiVersion"), data.get("kind"), path) not in _RENAMED_FIELDS:
                _require_path(cls, path)
    return {"metadata": data} if "labels" in data and "metadata" not in data else data


def _require_path(cls: Any, path: str) -> None:
    """A misspelt path would read as empty. The server refuses one too."""
    for key in path.split("."):
        if cls is None or not is_generated(cls):
            return
        fields = fields_of(cls).by_wire
        if key not in fields:
            hint = suggest(key, fields)
            raise ValueError(f"{path}: {cls.__name__} has no field {key!r}{hint}")
        cls = fields[key].shape.cls

"""Whether a selector selects an object."""

from __future__ import annotations

from typing import Any

from ..model.json_values import Object
from .members import member, object_at
from .requirements import Requirement, Terms, field_text

RENAMED_FIELDS = {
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


def selects(terms: Terms, data: Object) -> bool:
    labels = object_at(data, "metadata", "labels")
    return any(all(_holds(part, data, labels) for part in term) for term in terms)


def _holds(part: Requirement, data: Object, labels: Object) -> bool:
    if part.is_field:
        return part.holds(_field_value(data, part.key))
    return part.holds(member(labels, part.key, str) if part.key in labels else None)


def _field_value(data: Object, path: str) -> str:
    field = member(data, "apiVersion", str), member(data, "kind", str), path
    for source in RENAMED_FIELDS.get(field, (path,)):
        *parents, last = source.split(".")
        value: Any = object_at(data, *parents).get(last)
        is_scalar = isinstance(value, str | int | None)
        if not is_scalar:
            raise ValueError(f"{path} is not a string, an integer or a boolean")
        if value is not None and value != "":
            return field_text(value)
    return _WHEN_ABSENT.get(field, "")

"""`matches` and `fits_node`, for objects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..model.encode import encode_any
from ..model.errors import suggest
from ..model.model import Model
from ..model.package import is_generated
from ..model.state import fields_of, mutable_class
from .matching import RENAMED_FIELDS, selects
from .scheduling import reasons_against
from .selector import AnySelector, terms_of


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


def fits_node(
    pod_spec: Model | Mapping[str, Any], node: Model | Mapping[str, Any]
) -> list[str]:
    """The reasons why the pod cannot run on the node. The list is empty if it can.

    It weighs `nodeName`, `nodeSelector`, required node affinity, taints and a cordon,
    but not resources or other pods. A pod or a workload may stand for its spec.
    """
    return reasons_against(_json("pod_spec", pod_spec), _json("node", node))


def _json(name: str, value: object) -> dict[str, Any]:
    if not issubclass(type(value), Model | Mapping):
        raise TypeError(f"{name} is an object or a dict, not {type(value).__name__}")
    data: dict[str, Any] = encode_any(value)
    for key in data.keys() & {"api_version", "node_name", "node_selector"}:
        # Taken as it is, the official client's `to_dict()` would seem to fit anywhere.
        raise ValueError(f"{name} has the key {key!r}; use the manifest's names")
    return data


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
            if (data.get("apiVersion"), data.get("kind"), path) not in RENAMED_FIELDS:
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

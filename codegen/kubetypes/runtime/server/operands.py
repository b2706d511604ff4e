"""Dicts and `Unstructured` objects as operands, read as the class of their kind."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..model.arguments import require_one_class
from ..model.encode import as_part, encode_any
from ..model.kinds import from_dict
from ..model.model import Model
from ..model.state import mutable_class
from ..model.unstructured import Unstructured

Manifest = Mapping[str, Any]


def as_object(value: Any, like: object = None) -> Any:
    """A dict takes the class of `like`, if that is an object. Other values pass."""
    if isinstance(value, Unstructured):
        data = value.to_dict()
        if data.get("apiVersion") and data.get("kind"):
            return from_dict(data, unknown="keep")
        return as_object(data, like) if isinstance(like, Model) else value  # A partial.
    if not issubclass(value.__class__, Mapping):
        return value
    if isinstance(like, Model):
        cls = mutable_class(as_object(like))
    else:
        identity = {key: value.get(key) for key in ("apiVersion", "kind")}
        cls = type(from_dict(identity, unknown="keep"))
    return cls.from_dict(encode_any(value, as_part(cls)))


def as_pair(function: str, first: object, second: object) -> tuple[Model, Model]:
    one = as_object(first, second)
    other = as_object(second, one)
    require_one_class(function, one, other)
    return one, other


def in_form_of(given: object, result: Model) -> Any:
    """The inverse of `as_object`."""
    if isinstance(given, Unstructured):
        return mutable_class(given).from_dict(result.to_dict())
    return result if isinstance(given, Model) else result.to_dict()

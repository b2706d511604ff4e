"""The arguments of operations. A dict or an `Unstructured` is read as its kind."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import wraps
from typing import Any, Protocol, TypeVar, cast

from ..model.encode import as_part, encode_any
from ..model.kinds import OWN_KINDS, Kinds, Unstructured
from ..model.model import M, Model
from ..model.state import mutable_class
from ..server.class_schemas import require_one_class

Manifest = Mapping[str, Any]
F = TypeVar("F", bound=Callable[..., Any])

_kinds = ContextVar("kinds", default=OWN_KINDS)


def with_kinds(kinds: Kinds, function: F) -> F:
    """A dependent's form of one of its core's functions, which knows its kinds too."""

    @wraps(function)
    def bound(*arguments: Any, **options: Any) -> Any:
        token = _kinds.set(kinds)
        try:
            return function(*arguments, **options)
        finally:
            _kinds.reset(token)

    bound.__module__ = kinds.packages[0]  # Where pickle will look for it.
    return cast("F", bound)


class Exactly(Protocol[M]):
    """Exactly the class `M`, so that arguments of two classes are a type error.

    With a plain `M` for both, a type checker would accept their common base.
    """

    @property  # type: ignore[override]
    def __class__(self) -> type[M]: ...

    @__class__.setter
    def __class__(self, cls: type[M], /) -> None: ...  # pyright: ignore


def as_object(value: Any, like: object = None) -> Any:
    """A dict takes the class of `like`, if that is an object. Other values pass."""
    if isinstance(value, Unstructured):
        data = value.to_dict()
        if data.get("apiVersion") and data.get("kind"):
            return _kinds.get().from_dict(data, unknown="keep")
        return as_object(data, like) if isinstance(like, Model) else value
    if not issubclass(value.__class__, Mapping):
        return value
    if isinstance(like, Model):
        cls = mutable_class(as_object(like))
    else:
        identity = {key: value.get(key) for key in ("apiVersion", "kind")}
        cls = type(_kinds.get().from_dict(identity, unknown="keep"))
    return cls._read(encode_any(value, as_part(cls)), False)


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

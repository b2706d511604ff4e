"""Keeps `@dataclass` and mixins from replacing the methods of a user's subclass."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from typing import Any

from .construction import ORIGINAL, apply_defaults
from .state import Stateful, built


def prepare_subclass(cls: Any, model: type) -> None:
    if "__init__" in vars(cls) and cls.__new__ is object.__new__:
        # A user's `__init__` may never call ours, so the defaults are set here.
        cls.__new__ = _new_with_defaults
    # `@dataclass` leaves these alone if the class has them. Its own would lose
    # unknown fields, and print secrets.
    for name in ("__init__", "__eq__", "__repr__"):
        owner = next(base for base in cls.__mro__ if _spells_out(base, name))
        setattr(cls, name, vars(owner)[name])
    # A decorated parent's `__dataclass_fields__` would lack this class's fields.
    if "__dataclass_fields__" not in vars(cls):
        cls.__dataclass_fields__ = vars(model)["__dataclass_fields__"]
    # A mixin in front brings a `__dict__` of its own, which would not build the fields.
    if next(base for base in cls.__mro__ if "__dict__" in vars(base)) is not Stateful:
        cls._unbuilt = classmethod(_built_at_once)


def _spells_out(owner: type, name: str) -> bool:
    """Whether a class has a method, and not just the one that `@dataclass` made."""
    body, is_model = vars(owner), Stateful in owner.__mro__
    if name not in body or "__dataclass_fields__" not in body or is_model:
        return name in body
    method = body[name]
    code = getattr(getattr(method, "__wrapped__", method), "__code__", None)
    return code is None or code.co_filename != "<string>"


def _new_with_defaults(cls: Any, /, *arguments: object, **options: object) -> Any:
    instance = cls._blank()
    return instance if ORIGINAL in options else apply_defaults(instance)


def _built_at_once(cls: Any, source: Any, is_shared: bool = False) -> Any:
    instance = vars(Stateful)["_unbuilt"].__func__(cls, source, is_shared)
    built(instance)
    return instance

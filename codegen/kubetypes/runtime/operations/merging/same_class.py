"""Holds two arguments to one class, for type checkers and at run time."""

from __future__ import annotations

from typing import Protocol, TypeVar

from ...objects.model import Model
from ...objects.package import is_generated

M = TypeVar("M", bound=Model)


class Exactly(Protocol[M]):
    """An `M`. Given `M` twice, a type checker would settle for a common base."""

    @property  # type: ignore[override]
    def __class__(self) -> type[M]: ...

    @__class__.setter
    def __class__(self, cls: type[M], /) -> None: ...  # pyright: ignore


def are_one_class(first: object, second: object) -> bool:
    """Whether both are of one generated class, or of a user's subclasses of it."""
    if not (isinstance(first, Model) and isinstance(second, Model)):
        return False
    if type(first) is type(second):
        return True
    return any(
        isinstance(second, base) and is_generated(base) for base in type(first).__mro__
    )


def require_one_class(function: str, first: object, second: object) -> None:
    if not are_one_class(first, second):
        names = (f"{type(v).__module__}.{type(v).__name__}" for v in (first, second))
        found = " and ".join(name.removeprefix("builtins.") for name in names)
        raise TypeError(f"{function}() needs two objects of one class, got {found}")

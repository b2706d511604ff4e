"""Checks of the arguments of public functions, for type checkers and at run time."""

from __future__ import annotations

from typing import Protocol, TypeVar

from .model import Model
from .package import is_generated
from .state import mutable_class

M = TypeVar("M", bound=Model)


class Exactly(Protocol[M]):
    """Exactly the class `M`, so that arguments of two classes are a type error.

    With a plain `M` for both, a type checker would accept their common base.
    """

    @property  # type: ignore[override]
    def __class__(self) -> type[M]: ...

    @__class__.setter
    def __class__(self, cls: type[M], /) -> None: ...  # pyright: ignore


def _origin(instance: object) -> object:
    """Identifies the class by name, since `importlib.reload` makes each one anew."""
    for base in type(instance).__mro__:
        if is_generated(base):
            return base.__module__, base.__name__
    return mutable_class(instance) if isinstance(instance, Model) else None


def require_one_class(function: str, first: object, second: object) -> None:
    """Both must be of one generated class, or of a user's subclasses of it."""
    if not (isinstance(first, Model) and _origin(first) == _origin(second)):
        names = (f"{type(v).__module__}.{type(v).__name__}" for v in (first, second))
        found = " and ".join(name.removeprefix("builtins.") for name in names)
        raise TypeError(f"{function}() needs two objects of one class, got {found}")
    # One class, `Unstructured`, serves every kind that the package lacks.
    if not getattr(type(first), "KIND", None):
        kinds = [getattr(instance, "KIND", "") for instance in (first, second)]
        if all(kinds) and kinds[0] != kinds[1]:
            found = " and ".join(kinds)
            raise TypeError(f"{function}() needs two objects of one kind, got {found}")


def require_object(function: str, value: object) -> None:
    if not isinstance(value, Model):
        found = "class" if isinstance(value, type) else type(value).__name__
        raise TypeError(f"{function}() takes an object of this package, not a {found}")


def require_class(function: str, value: object) -> None:
    found = getattr(value, "__name__", f"a {type(value).__name__}")
    if not (isinstance(value, type) and issubclass(value, Model)):
        raise TypeError(f"{function}() takes a class of this package, not {found}")

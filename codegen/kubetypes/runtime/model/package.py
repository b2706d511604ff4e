"""Finds the generated modules and classes, whatever the package is called."""

from __future__ import annotations

ROOT = __name__.rsplit(".", 3)[0]

CLASSES: dict[str, dict[str, type]] = {}
"""By module and name. A module's own attributes may be patched by a test."""

_roots = {ROOT}
_homes: dict[type, str] = {}


def add_dependent(root: str) -> None:
    """Takes note of a package that has this one as its core, before its classes."""
    _roots.add(root)


def register(cls: type) -> None:
    """Takes note of a new class, if it is a generated one."""
    # A generated module is GROUP.VERSION. Users may keep theirs in the folder too.
    root = cls.__module__.rsplit(".", 2)[0]
    in_package = root in _roots and cls.__module__.count(".") == root.count(".") + 2
    if in_package and any(map(_in_runtime, cls.__bases__)):
        CLASSES.setdefault(cls.__module__, {})[cls.__name__] = cls
        _homes[cls] = root


def is_generated(cls: type) -> bool:
    return cls in _homes


def package_of(cls: type) -> str:
    """The import path of the package that holds a generated class."""
    return _homes[cls]


def is_own(cls: type) -> bool:
    """Whether a class is generated or in the runtime, and so not a user's."""
    return cls in _homes or cls is object or _in_runtime(cls)


def _in_runtime(cls: type) -> bool:
    return cls.__module__.startswith(f"{ROOT}._runtime.")

"""Finds the generated modules and classes, whatever the package is called."""

from __future__ import annotations

from types import ModuleType

ROOT = __name__.rsplit(".", 3)[0]

CLASSES: dict[str, dict[str, type]] = {}
"""By module and name. A module's own attributes may be patched by a test."""

_generated: set[type] = set()


def generated_module(name: str) -> ModuleType:
    from importlib import import_module

    return import_module(f"{ROOT}.{name}")


def register(cls: type) -> None:
    """Takes note of a new class, if it is a generated one."""
    # Users may keep their subclasses in the package's folder too.
    in_package = cls.__module__.startswith(f"{ROOT}.") and not _in_runtime(cls)
    if in_package and any(map(_in_runtime, cls.__bases__)):
        CLASSES.setdefault(cls.__module__, {})[cls.__name__] = cls
        _generated.add(cls)


def is_generated(cls: type) -> bool:
    return cls in _generated


def is_own(cls: type) -> bool:
    """Whether a class is generated or in the runtime, and so not a user's."""
    return cls in _generated or cls is object or _in_runtime(cls)


def _in_runtime(cls: type) -> bool:
    return cls.__module__.startswith(f"{ROOT}._runtime.")

"""Finds the generated modules around the runtime, whatever the package is called."""

from __future__ import annotations

from types import ModuleType

ROOT = __name__.rsplit(".", 3)[0]


def generated_module(name: str) -> ModuleType:
    from importlib import import_module

    return import_module(f"{ROOT}.{name}")


def is_own(cls: type) -> bool:
    """Whether a class is generated or in the runtime, and so no user's subclass."""
    return _in_runtime(cls) or is_generated(cls)


def is_generated(cls: type) -> bool:
    # Users may keep their subclasses in the package's folder too.
    in_package = cls.__module__.startswith(f"{ROOT}.") and not _in_runtime(cls)
    return in_package and any(map(_in_runtime, cls.__bases__))


def _in_runtime(cls: type) -> bool:
    return cls.__module__.startswith(f"{ROOT}._runtime.")

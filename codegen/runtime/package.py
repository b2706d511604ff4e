"""Finds the generated modules around the runtime, whatever the package is called."""

from __future__ import annotations

from types import ModuleType

ROOT = __name__.rsplit(".", 2)[0]


def generated_module(name: str) -> ModuleType:
    from importlib import import_module

    return import_module(f"{ROOT}.{name}")


def is_own(cls: type) -> bool:
    """Whether a class is generated or in the runtime, and so no user's subclass."""
    return cls.__module__.startswith(f"{ROOT}.")


def is_generated(cls: type) -> bool:
    return is_own(cls) and not cls.__module__.startswith(f"{ROOT}._")

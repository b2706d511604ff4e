"""Finds the generated modules around the runtime, whatever the package is called."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType

ROOT = __name__.rsplit(".", 2)[0]


def generated_module(name: str) -> ModuleType:
    return import_module(f"{ROOT}.{name}")

"""Loads a built-in class by name, since `--include` may have left it out."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from .package import ROOT


def find_built_in_class(class_id: str) -> Any:
    """Takes an id such as `meta.v1.Condition`. None if the package lacks the class."""
    module, _, name = f"{ROOT}.{class_id}".rpartition(".")
    try:
        return getattr(import_module(module), name, None)
    except ModuleNotFoundError as error:
        if not f"{module}.".startswith(f"{error.name}."):
            raise
        return None


def built_in_class(class_id: str) -> Any:
    cls = find_built_in_class(class_id)
    if cls is None:
        raise LookupError(
            f"{ROOT} has no {class_id}; generate it with --include {class_id} too"
        )
    return cls

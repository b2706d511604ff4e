"""`json_schema`, for classes."""

from __future__ import annotations

from typing import Any

from ..operations.json_schema import json_schema_of
from .class_schemas import schema_of


def json_schema(cls: type) -> dict[str, Any]:
    """A self-contained JSON Schema, with the types that it uses under `$defs`."""
    if not isinstance(cls, type):
        raise TypeError(f"json_schema takes a class, not a {type(cls).__name__}")
    return json_schema_of(schema_of(cls))

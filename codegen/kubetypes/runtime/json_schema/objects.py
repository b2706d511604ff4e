"""`json_schema`, for classes."""

from __future__ import annotations

from typing import Any

from ..model.arguments import require_class
from ..server.class_schemas import schema_of
from .export import json_schema_of


def json_schema(cls: type) -> dict[str, Any]:
    """A self-contained JSON Schema, with the types that it uses under `$defs`."""
    require_class("json_schema", cls)
    return json_schema_of(schema_of(cls))

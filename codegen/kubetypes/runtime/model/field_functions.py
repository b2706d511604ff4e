"""Moved to `model`."""

from .model import default, maybe, partial, set_null, unknown_fields

__all__ = ["default", "maybe", "partial", "set_null", "unknown_fields"]

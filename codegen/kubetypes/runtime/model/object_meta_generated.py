"""The type of a resource's metadata."""

from ...meta.v1 import ObjectMeta

__all__ = ["ObjectMeta"]

"""Moved to `fields`."""

from .fields import add_dependent

__all__ = ["add_dependent"]

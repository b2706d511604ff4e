"""Moved to `kinds`."""

from .kinds import Unstructured

__all__ = ["Unstructured"]

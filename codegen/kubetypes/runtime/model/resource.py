"""Moved to `model`."""

from .model import Resource

__all__ = ["Resource"]

"""Moved to `wire`."""

from .wire import CONTENT_TYPE

__all__ = ["CONTENT_TYPE"]

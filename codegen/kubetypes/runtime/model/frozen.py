"""Moved to `copies`."""

from .copies import freeze, thaw

__all__ = ["freeze", "thaw"]

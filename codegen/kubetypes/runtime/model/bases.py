"""What generated modules import to declare their classes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeAlias

from . import model
from .fields import json_field
from .model import Model

__all__ = ["NO_ENTRIES", "NO_ITEMS", "Model", "Resource", "json_field"]

Resource: TypeAlias = model.Resource[Any]
"""Each kind declares its own metadata, which for a list is no ObjectMeta."""


class _NoItems(tuple[Any, ...]):
    """An empty, read-only sequence that compares equal to `[]`."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | tuple) and not other

    def __ne__(self, other: object) -> bool:
        return not self == other


NO_ITEMS: Sequence[Any] = _NoItems()
NO_ENTRIES: Mapping[str, Any] = MappingProxyType({})
"""What `x_or_empty()` gives for an absent list or map."""

"""What generated kinds extend."""

from __future__ import annotations

from typing import Any, TypeAlias

from . import resource

Resource: TypeAlias = resource.Resource[Any]
"""Each kind declares its own metadata, which for a list is no ObjectMeta."""

"""The type of a resource's metadata, in a package that has no class for it."""

from typing import Any, TypeAlias

ObjectMeta: TypeAlias = Any

"""An object of a kind that the package has no class for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..._classes import ObjectMeta
from .resource import Resource


class _OfInstance:
    """A kind's constant, which here each object has for itself."""

    def __init__(self, read: Callable[[Any], str]) -> None:
        self.read = read

    def __get__(self, instance: object, owner: type) -> str:
        return "" if instance is None else self.read(instance)


class Unstructured(Resource[Any]):
    """Its metadata is typed. `unknown_fields` gives the rest, such as `spec`."""

    api_version: str
    kind: str
    metadata: ObjectMeta | None = None

    if not TYPE_CHECKING:
        API_VERSION = _OfInstance(lambda self: self.api_version)
        GROUP = _OfInstance(lambda self: self.api_version.rpartition("/")[0])
        VERSION = _OfInstance(lambda self: self.api_version.rpartition("/")[2])
        KIND = _OfInstance(lambda self: self.kind)

    def get_api_version(self) -> str:
        return self._get("api_version")

    def get_kind(self) -> str:
        return self._get("kind")

    def get_metadata(self) -> ObjectMeta:
        return self._get("metadata")

    def ensure_metadata(self) -> ObjectMeta:
        return self._ensure("metadata")

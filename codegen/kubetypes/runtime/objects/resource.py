"""The base class of kinds: objects that carry an `apiVersion` and a `kind`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from ..values.errors import DecodeError
from .class_fields import layout_of
from .model import Model


class _Kind:
    """Not a dataclass, so that these are no arguments of the kinds that lack them."""

    if TYPE_CHECKING:
        API_VERSION: ClassVar[str]
        GROUP: ClassVar[str]
        VERSION: ClassVar[str]
        KIND: ClassVar[str]
        PLURAL: ClassVar[str]
        """Empty for a kind with no URL of its own, such as Status."""
        NAMESPACED: ClassVar[bool]

        api_version: str
        kind: str
        metadata: Any


class Resource(Model, _Kind):
    """An object that the API server knows by its `apiVersion` and `kind`."""

    _in_every_group = False

    @classmethod
    def url_path(cls, namespace: str | None = None, name: str | None = None) -> str:
        """The path of this kind's collection, or of the object called `name`."""
        from urllib.parse import quote

        if not cls.PLURAL:
            raise ValueError(f"{cls.KIND} has no URL of its own")
        if namespace is not None and not cls.NAMESPACED:
            raise ValueError(f"{cls.KIND} is not namespaced")
        if name is not None and namespace is None and cls.NAMESPACED:
            raise ValueError(f"the path of one {cls.KIND} needs its namespace")
        if {namespace, name} & {"", ".", ".."}:
            raise ValueError("a namespace or name cannot be empty, '.' or '..'")
        steps = ["apis" if cls.GROUP else "api", cls.API_VERSION]
        if namespace is not None:
            steps += ["namespaces", quote(namespace, safe="")]
        steps.append(cls.PLURAL)
        if name is not None:
            steps.append(quote(name, safe=":"))
        return "/" + "/".join(steps)

    @classmethod
    def _check_identity(cls, data: object) -> None:
        if not isinstance(data, Mapping):
            return
        kind, api_version = data.get("kind"), data.get("apiVersion")
        if kind and kind != cls.KIND:
            raise DecodeError(f"expected {cls.KIND!r}, got {kind!r}", "kind")
        if api_version and api_version != cls.API_VERSION and not cls._in_every_group:
            reason = f"expected {cls.API_VERSION!r}, got {api_version!r}"
            raise DecodeError(reason, "apiVersion")
        items = data.get("items")
        if isinstance(items, list) and (item_class := cls._item_class()):
            for index, item in enumerate(items):
                try:
                    item_class._check_identity(item)
                except DecodeError as error:
                    error.steps[:0] = ["items", index]
                    raise

    @classmethod
    def _item_class(cls) -> type[Model] | None:
        """The class of a list kind's items."""
        field = layout_of(cls).by_wire.get("items")
        if field is None or field.shape.form != "list":
            return None
        item_class: type[Model] | None = field.shape.parts[0].cls
        return item_class

    def _identified(self, data: dict[str, Any]) -> dict[str, Any]:
        if "kind" not in layout_of(type(self)).by_wire:
            return data  # A WatchEvent is a kind that never says so.
        api_version = data.pop("apiVersion", None) or self.API_VERSION
        kind = data.pop("kind", None) or self.KIND
        return {"apiVersion": api_version, "kind": kind, **data}

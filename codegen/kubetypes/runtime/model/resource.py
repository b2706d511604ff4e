"""The base class of kinds: objects that carry an `apiVersion` and a `kind`."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from types import MethodType
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from .encode import encode_any
from .errors import DecodeError, UndefinedField
from .model import Model
from .state import fields_of

if TYPE_CHECKING:
    import typing_extensions

    from ..._classes import ObjectMeta

    Meta = typing_extensions.TypeVar("Meta", default=ObjectMeta)

    class _Kind(Generic[Meta]):
        """A kind's members. In a dataclass they would be constructor arguments."""

        API_VERSION: ClassVar[str]
        GROUP: ClassVar[str]
        VERSION: ClassVar[str]
        KIND: ClassVar[str]
        PLURAL: ClassVar[str]
        """Empty for a kind with no URL of its own, such as Status."""
        NAMESPACED: ClassVar[bool]

        api_version: str
        kind: str
        metadata: Meta

        @classmethod
        def url_path(
            cls,
            namespace: str | None = None,
            name: str | None = None,
            *,
            subresource: str | None = None,
        ) -> str:
            """On a class, the path of its collection or of the object called `name`.
            On an object, its own path."""
            ...

else:
    Meta = None

    class _UrlPath:
        def __get__(self, instance, owner):
            return MethodType(url_path, owner if instance is None else instance)

    class _Kind:
        API_VERSION = GROUP = VERSION = KIND = PLURAL = ""
        NAMESPACED = False
        metadata = None
        url_path = _UrlPath()

        def __class_getitem__(cls, metadata):
            return cls


class Resource(Model, _Kind[Meta]):
    """An object that the API server knows by its `apiVersion` and `kind`."""

    _in_every_group = False

    def get_metadata(self) -> Meta:
        if self.metadata is None:
            raise UndefinedField(f"{type(self).__name__}.metadata is not set")
        return self.metadata

    @classmethod
    def _check_identity(cls, data: Any) -> None:
        if data.__class__ is not dict or not cls.KIND:
            return
        kind, api_version = data.get("kind"), data.get("apiVersion")
        if kind and kind != cls.KIND:
            found = _status_text(data) if kind == "Status" else repr(kind)
            raise DecodeError(f"expected {cls.KIND!r}, got {found}", "kind")
        if api_version and api_version != cls.API_VERSION and not cls._in_every_group:
            reason = f"expected {cls.API_VERSION!r}, got {api_version!r}"
            raise DecodeError(reason, "apiVersion")
        items = data.get("items")
        if items.__class__ is list and (item_class := cls._item_class()):
            for index, item in enumerate(items):
                try:
                    item_class._check_identity(item)
                except DecodeError as error:
                    error.steps[:0] = ["items", index]
                    raise

    @classmethod
    def _item_class(cls) -> type[Model] | None:
        """The class of a list kind's items."""
        field = fields_of(cls).by_wire.get("items")
        if field is None or field.shape.form != "list":
            return None
        item_class: type[Model] | None = field.shape.item.cls
        return item_class

    def _identified(self, data: dict[str, Any]) -> dict[str, Any]:
        if data.get("apiVersion") and data.get("kind"):
            return data
        if "kind" not in self._layout.fields.by_wire:
            return data  # A WatchEvent's JSON has no `apiVersion` and `kind`.
        named = {"apiVersion": None, "kind": None, **data}
        named["apiVersion"] = named["apiVersion"] or type(self).API_VERSION
        named["kind"] = named["kind"] or type(self).KIND
        return named


def _status_text(status: dict[str, Any]) -> str:
    """A server answers a failed request with a Status, whatever was asked for."""
    head = " ".join(str(status[key]) for key in ("code", "reason") if status.get(key))
    said = ": ".join(filter(None, (head, str(status.get("message") or ""))))
    return f"the server's Status: {said}" if said else "'Status'"


def url_path(
    subject: Any,
    namespace: str | None = None,
    name: str | None = None,
    *,
    subresource: str | None = None,
) -> str:
    """On an object, the arguments stand in for those in its metadata."""
    from urllib.parse import quote

    kind = subject.KIND or "a Resource of no kind"
    if not subject.PLURAL:
        raise ValueError(f"{kind} has no URL that this package knows")
    is_list = kind.endswith("List") and subject._item_class()
    is_class = issubclass(subject.__class__, type)
    if not is_class and not is_list:
        metadata: dict[str, Any] = encode_any(subject.metadata) or {}
        if namespace is None and subject.NAMESPACED:
            namespace = metadata.get("namespace") or None
        if name is None and not (name := metadata.get("name")):
            raise ValueError(f"this {kind} has no name; its class gives the collection")

    if namespace is not None and not subject.NAMESPACED:
        raise ValueError(f"{kind} is not namespaced")
    if name is not None and namespace is None and subject.NAMESPACED:
        raise ValueError(f"the path of one {kind} needs its namespace")
    if subresource is not None and name is None:
        raise ValueError("a subresource belongs to one object; give its name")
    below = [] if subresource is None else subresource.split("/")
    if {namespace, name, *below} & {"", ".", ".."}:
        raise ValueError(
            "a namespace, name or subresource cannot be empty, '.' or '..'"
        )

    steps = ["apis" if subject.GROUP else "api", subject.API_VERSION]
    if namespace is not None:
        steps += ["namespaces", quote(namespace, safe="")]
    steps.append(subject.PLURAL)
    if name is not None:
        steps += [quote(step, safe=":") for step in (name, *below)]
    return "/" + "/".join(steps)

"""The events of a watch, read as the class that is watched."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, cast

from ..model.errors import DecodeError, wrong_type
from ..model.kinds import OWN_KINDS, Kinds, Unknown, keeps_unknown
from ..model.model import require_class
from ..model.reading import plain_copy
from ..model.resource import Resource
from ..model.text import load_json

R = TypeVar("R", bound=Resource)
R_co = TypeVar("R_co", bound=Resource, covariant=True)

_TYPES = ("ADDED", "MODIFIED", "DELETED", "BOOKMARK", "ERROR")


@dataclass(frozen=True)
class WatchChange(Generic[R_co]):
    """An object was added or modified, or this was its last state."""

    type: Literal["ADDED", "MODIFIED", "DELETED"]
    object: R_co
    resource_version: str
    """Where to resume the watch."""


@dataclass(frozen=True)
class WatchBookmark:
    """Says how far the watch has come. It has no object."""

    type: Literal["BOOKMARK"]
    resource_version: str
    annotations: dict[str, str]
    """Has `k8s.io/initial-events-end` once a streamed list is complete."""


class WatchError(Exception):
    """The server ended the watch. After code 410, list again and watch from there."""

    def __init__(self, status: Mapping[str, Any]) -> None:
        super().__init__(status)
        # Plain JSON, since a package need not have the Status class.
        self.status = dict(status)
        self.code: int = status.get("code") or 0
        self.reason: str = status.get("reason") or ""
        self.message: str = status.get("message") or ""

    def __str__(self) -> str:
        return f"the watch failed with {self.code} {self.reason}: {self.message}"


class Watches:
    """Reads events whose objects are of these kinds."""

    def __init__(self, kinds: Kinds) -> None:
        self._kinds = kinds

    def watch_event(
        self,
        cls: type[R],
        event: str | bytes | Mapping[str, Any],
        *,
        strict: bool = False,
        unknown: Unknown = "error",
    ) -> WatchChange[R] | WatchBookmark:
        """Read one line of a watch, or its parsed JSON. An ERROR raises WatchError.

        With `Resource` as the class, the object's `apiVersion` and `kind` pick one.
        """
        require_class("watch_event", cls)
        keeps_unknown(unknown)
        is_text = isinstance(event, str | bytes)
        if isinstance(event, str | bytes):
            event = load_json(event, strict=strict)
        data = _mapping(event)
        if data.get("kind") == "Status":
            raise WatchError(data)  # The reply to a watch that never began.
        if (type_ := data.get("type")) not in _TYPES:
            raise DecodeError(f"expected one of {', '.join(_TYPES)}", "type")
        try:
            # The official client has its own model in `object`, and the JSON too.
            body = _mapping(data.get("raw_object", data.get("object")))
            if type_ == "ERROR":
                raise WatchError(body)
            version = _of_metadata(body, "resourceVersion", str)
            annotations = _of_metadata(body, "annotations", dict)
            if type_ == "BOOKMARK":
                return WatchBookmark(type_, version, dict(annotations))
            if cls is Resource:
                found: Any = self._kinds.from_dict(body, strict=strict, unknown=unknown)
            else:
                found = cls._read(body if is_text else plain_copy(body), strict)
            return WatchChange(cast("Any", type_), found, version)
        except DecodeError as error:
            error.inside("object")
            raise


watch_event = Watches(OWN_KINDS).watch_event


def _mapping(value: object, *steps: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise DecodeError(wrong_type(value, dict).reason, *steps)
    return cast("Mapping[str, Any]", value)


def _of_metadata(body: Mapping[str, Any], key: str, kind: type) -> Any:
    metadata = body.get("metadata")
    value = None if metadata is None else _mapping(metadata, "metadata").get(key)
    if value is None or isinstance(value, Mapping if kind is dict else kind):
        return value or cast("Any", kind)()
    raise DecodeError(wrong_type(value, kind).reason, "metadata", key)

"""The reference by which an object names its owner."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..model.encode import encode_any
from ..model.kinds import built_in_class
from ..model.resource import Resource

if TYPE_CHECKING:
    from ..._classes import OwnerReference


def owner_reference(
    owner: Resource[Any] | Mapping[str, Any],
    *,
    controller: bool = True,
    block_owner_deletion: bool | None = None,
) -> OwnerReference:
    """For the `owner_references` of an object that is to be deleted with `owner`.

    By default a controller's reference blocks the owner's deletion, and no other does.
    """
    data = _identity(owner)
    if data["kind"] == "PartialObjectMetadata":
        raise ValueError("a PartialObjectMetadata does not say which kind the owner is")
    if missing := [key for key, value in data.items() if not value]:
        hint = "; use the object that the server returned" * ("uid" in missing)
        raise ValueError(f"the owner has no {' or '.join(missing)}{hint}")
    data["controller"] = controller
    if controller or block_owner_deletion is not None:
        data["blockOwnerDeletion"] = block_owner_deletion is not False
    built: OwnerReference = built_in_class("meta.v1.OwnerReference").from_dict(data)
    return built


def _identity(owner: Any) -> dict[str, Any]:
    cls: type = owner.__class__
    if issubclass(cls, Resource):
        # The items of a list may come without these.
        api_version = getattr(owner, "api_version", None) or owner.API_VERSION
        kind, metadata = getattr(owner, "kind", None) or owner.KIND, owner.metadata
    elif issubclass(cls, Mapping):
        api_version, kind, metadata = map(owner.get, ("apiVersion", "kind", "metadata"))
    else:
        found = "a class" if isinstance(owner, type) else cls.__name__
        raise TypeError(f"an owner is an object with a kind, or its dict, not {found}")
    written = encode_any(metadata)
    names: dict[str, Any] = written if written.__class__ is dict else {}
    identity = {"apiVersion": api_version, "kind": kind}
    return identity | {key: names.get(key) for key in ("name", "uid")}

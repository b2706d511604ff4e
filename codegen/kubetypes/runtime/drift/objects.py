"""`drift` and `without_server_fields`, for objects."""

from __future__ import annotations

from typing import Any, overload

from ..model.arguments import M, require_object
from ..model.checking import class_checker
from ..model.model import Model
from ..model.state import mutable_class
from ..server.class_schemas import schema_of
from ..server.operands import Manifest, as_object, as_pair, in_form_of
from . import server_fields
from .differences import Difference, differences

__all__ = ["Difference", "drift", "without_server_fields"]


def drift(
    desired: M | Manifest, live: M | Manifest | None, manager: str | None = None
) -> list[Difference]:
    """What a forced server-side apply of `desired` would change in `live`.

    With the field `manager` that applies it, that includes what it owns and no longer
    wants. A `live` of None is an object that does not exist yet.
    """
    wanted, current = as_pair("drift", desired, desired if live is None else live)
    data = None if live is None else _checked_json(current)
    node = schema_of(mutable_class(wanted))
    return differences(_checked_json(wanted), data, node, manager)


@overload
def without_server_fields(obj: M) -> M: ...
@overload
def without_server_fields(obj: Manifest) -> dict[str, Any]: ...
def without_server_fields(obj: Any) -> Any:
    """A mutable copy of a live object that is fit to apply or commit.

    It lacks the status, and what the server and its controllers record or allocate.
    """
    live = as_object(obj)
    require_object("without_server_fields", live)
    cls = mutable_class(live)
    data = server_fields.without_server_fields(_checked_json(live), schema_of(cls))
    return in_form_of(obj, cls.from_dict(data))


def _checked_json(obj: Model) -> dict[str, Any]:
    """The operations trust the types, which no constructor checks."""
    data = obj.to_dict()
    cls: type = mutable_class(obj)
    class_checker(cls)(data, 0)
    return data

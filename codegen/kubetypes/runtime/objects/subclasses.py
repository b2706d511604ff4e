"""What a user's subclass may declare that a generated class never does."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from types import MemberDescriptorType
from typing import Any

from .class_fields import REQUIRED, Field


def adopt(owner: type, fields: dict[str, Field]) -> dict[str, Callable[[], Any] | None]:
    """Updates the fields that `owner` gives defaults to, and says how to make each."""
    members = vars(owner)
    decorated = members.get("__dataclass_fields__", {})
    makers: dict[str, Callable[[], Any] | None] = {}
    for name in fields.keys() & {*members, *owner.__annotations__}:
        field, member = fields[name], members.get(name, REQUIRED)
        if isinstance(member, MemberDescriptorType):
            raise TypeError(f"{owner.__name__} cannot keep its fields in __slots__")
        declared = decorated.get(name) if name in owner.__annotations__ else None
        makers[name] = None
        if isinstance(member := declared or member, dataclasses.Field):
            field.wire = member.metadata.get("json", field.wire)
            if member.default_factory is not dataclasses.MISSING:
                makers[name], member = member.default_factory, None
            else:
                member = (
                    REQUIRED
                    if member.default is dataclasses.MISSING
                    else member.default
                )
        if member is not REQUIRED and not hasattr(member, "__get__"):
            # Each instance holds its own copy, which is written like any other value.
            makers[name] = makers[name] if member is None else partial(deepcopy, member)
            field.default = None
    return makers

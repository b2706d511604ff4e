"""The fields of a user's subclass, which may declare more than a generated one does.

What an instance reads must be what it writes. So a default is a value that the
constructor sets, and whatever would compute a field is refused.
"""

from __future__ import annotations

import dataclasses
import sys
from copy import deepcopy
from functools import partial
from types import MemberDescriptorType
from typing import Any

from .class_fields import (
    REQUIRED,
    ClassFields,
    Field,
    class_body,
    declared_fields,
    is_field,
    marker_of,
)
from .package import is_own

_IDENTITY = {"api_version": "API_VERSION", "kind": "KIND"}


def subclass_fields(cls: Any) -> ClassFields:
    fields: dict[str, Field] = {}
    declared: dict[str, Field] = {}
    for owner in reversed(cls.__mro__):
        if not is_own(owner):
            _extend(fields, owner)
        elif hasattr(owner, "_blank"):
            declared = declared_fields(owner)
            fields |= declared
    fields = declared | fields  # `apiVersion` stays ahead of a later mixin's fields.
    if getattr(cls, "KIND", ""):
        for name in fields.keys() & _IDENTITY.keys():
            fields[name].when_absent = getattr(cls, _IDENTITY[name])
    init_vars = {
        name: fields.pop(name)
        for name in [*fields]
        if marker_of(fields[name].annotation) == "InitVar"
    }
    return ClassFields(cls, fields, init_vars)


def _extend(fields: dict[str, Field], owner: type) -> None:
    body, annotations = class_body(owner), _annotations(owner)
    # `@dataclass` moves each `field(...)` out of the class body, to here.
    decorated = body.get("__dataclass_fields__")
    if decorated or hasattr(owner, "_blank"):  # A plain mixin declares no fields.
        for name, annotation in annotations.items():
            if is_field(name, annotation):
                field = Field(owner, name, annotation)
                if name in fields:
                    field.inherited, field.wire = fields[name], fields[name].wire
                fields[name] = field
    for name, field in fields.items():
        member = body.get(name, REQUIRED)
        if isinstance(member, MemberDescriptorType):
            raise TypeError(f"{owner.__name__} cannot keep its fields in __slots__")
        if hasattr(member, "__get__"):
            raise TypeError(
                f"{owner.__name__}.{name} hides a field, and would be read but never"
                " written; rename it, or set the field in __post_init__"
            )
        if name in annotations and isinstance(decorated, dict):
            member = body["__dataclass_fields__"].get(name, member)
        if isinstance(member, dataclasses.Field):
            _take_options(field, member)
        elif member is not REQUIRED:
            _take_default(field, member)


def _take_options(field: Field, options: Any) -> None:
    field.wire = options.metadata.get("json", field.wire)
    field.in_repr, field.is_compared = options.repr, options.compare
    if options.default is not dataclasses.MISSING:
        _take_default(field, options.default)
    elif options.default_factory is not dataclasses.MISSING:
        field.default, field.when_absent = REQUIRED, None
        field.make_default = options.default_factory
    else:
        field.default, field.make_default = REQUIRED, None
        field.when_absent = REQUIRED if options.init else None


def _take_default(field: Field, default: object) -> None:
    field.default, field.when_absent = default, None
    field.make_default = None if default is None else partial(deepcopy, default)


def _annotations(owner: type) -> dict[str, Any]:
    if sys.version_info >= (3, 14):
        from annotationlib import Format, get_annotations

        return get_annotations(owner, format=Format.FORWARDREF)
    else:
        return dict(class_body(owner).get("__annotations__", {}))

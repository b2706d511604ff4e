"""What makes the classes dataclasses, and what a user's subclass may declare.

This loads on first use: importing `dataclasses`, and running it on a module's classes,
would take longer than all the rest of the import.

What an object reads must be what it writes. So a default is a value that the
constructor sets, and whatever would compute a field is refused.
"""

# pyright: reportPrivateUsage=false

from __future__ import annotations

import dataclasses
import inspect
import sys
from copy import deepcopy
from functools import cache, partial
from types import MemberDescriptorType
from typing import Any

from .fields import (
    ORIGINAL,
    REQUIRED,
    ClassFields,
    Field,
    declared,
    declared_fields,
    is_own,
)

_IDENTITY = {"api_version": "API_VERSION", "kind": "KIND"}
_Missing = type(dataclasses.MISSING)
"""cloudpickle gives a class's fields a copy of `MISSING`."""


class _Fields(dict[str, Any]):
    """msgspec refuses any but a plain dict. It would write Python's names."""


@cache
def dataclass_attributes(of: ClassFields) -> dict[str, Any]:
    cls, fields, init_vars = of.cls, of.by_name, of.init_vars
    annotations: dict[str, Any] = {ORIGINAL: dataclasses.InitVar}
    annotations |= {name: field.annotation for name, field in fields.items()}
    annotations |= dict.fromkeys(init_vars, dataclasses.InitVar)
    members = {name: _member(field) for name, field in (fields | init_vars).items()}
    members |= {"__annotations__": annotations, "__module__": cls.__module__}
    members[ORIGINAL] = None
    twin: Any = dataclasses.dataclass(kw_only=True)(type(cls.__name__, (), members))
    twin.__dataclass_fields__ = _Fields(twin.__dataclass_fields__)
    signature = inspect.signature(twin)
    public = [item for item in signature.parameters.values() if item.name != ORIGINAL]
    return {**vars(twin), "__signature__": signature.replace(parameters=public)}


def _member(field: Field) -> Any:
    options: dict[str, Any] = {"repr": field.in_repr, "compare": field.is_compared}
    # `dataclasses` takes a mutable default only from a factory.
    if field.make_default and (field.default is REQUIRED or not field.default.__hash__):
        options["default_factory"] = field.make_default
    elif not field.is_required:
        options["default"] = None if field.default is REQUIRED else field.default
    return dataclasses.field(metadata={"json": field.wire}, **options)


def prepare_subclass(cls: Any, model: type) -> None:
    """Keeps `@dataclass` and mixins from replacing the methods of a user's class."""
    # `@dataclass` leaves these alone if the class has them. Its own would lose
    # unknown fields, and print secrets.
    for name in ("__init__", "__eq__", "__repr__"):
        owner = next(base for base in cls.__mro__ if _spells_out(base, name))
        setattr(cls, name, vars(owner)[name])
    # A decorated parent's `__dataclass_fields__` would lack this class's fields.
    holder = next(base for base in cls.__mro__ if "__dataclass_fields__" in vars(base))
    if holder not in (cls, model):
        cls.__dataclass_fields__ = vars(model)["__dataclass_fields__"]


def _spells_out(owner: type, name: str) -> bool:
    """Whether a class has a method, and not just the one that `@dataclass` made."""
    body = vars(owner)
    if name not in body or "__dataclass_fields__" not in body or _is_model(owner):
        return name in body
    code = getattr(inspect.unwrap(body[name]), "__code__", None)
    return code is None or code.co_filename != "<string>"


def _is_model(cls: type) -> bool:
    return hasattr(cls, "_blank")


def subclass_fields(cls: Any) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    generated: dict[str, Field] = {}
    for owner in reversed(cls.__mro__):
        if not is_own(owner):
            _extend(fields, owner)
        elif _is_model(owner):
            generated = declared_fields(owner)
            fields |= generated
    if getattr(cls, "KIND", ""):
        for name in fields.keys() & _IDENTITY.keys():
            fields[name].when_absent = getattr(cls, _IDENTITY[name])
    return generated | fields  # `apiVersion` stays ahead of a later mixin's fields.


def _extend(fields: dict[str, Field], owner: type) -> None:
    annotations = _annotations(owner)
    # `@dataclass` moves each `field(...)` out of the class body, to here.
    decorated: Any = vars(owner).get("__dataclass_fields__")
    if decorated or _is_model(owner):  # A plain mixin declares no fields.
        for name, field in declared_fields(owner, annotations).items():
            if name in fields:
                field.inherited, field.wire = fields[name], fields[name].wire
            fields[name] = field
    for name, field in fields.items():
        member = declared(owner, name)
        if isinstance(member, MemberDescriptorType):
            raise TypeError(f"{owner.__name__} cannot keep its fields in __slots__")
        if hasattr(member, "__get__"):
            raise TypeError(
                f"{owner.__name__}.{name} hides a field, and would be read but never"
                " written; rename it, or set the field in __post_init__"
            )
        if name in annotations and decorated.__class__ is dict:
            member = decorated.get(name, member)
        if isinstance(member, dataclasses.Field):
            _take_options(field, member)
        elif member is not REQUIRED:
            _take_default(field, member)


def _take_options(field: Field, options: Any) -> None:
    field.wire = options.metadata.get("json", field.wire)
    field.in_repr, field.is_compared = options.repr, options.compare
    if not isinstance(options.default, _Missing):
        _take_default(field, options.default)
    elif not isinstance(options.default_factory, _Missing):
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
        return dict(vars(owner).get("__annotations__", {}))

"""The attributes that make a class a dataclass, built when something asks for them.

Importing `dataclasses` and running it on a module's classes would take longer than
all the rest of the import.
"""

from __future__ import annotations

import dataclasses
import inspect
from functools import cache
from typing import Any

from .class_fields import REQUIRED, Field
from .construction import ORIGINAL
from .state import fields_of


@cache
def dataclass_attributes(cls: type) -> dict[str, Any]:
    fields, init_vars = fields_of(cls).by_name, fields_of(cls).init_vars
    annotations: dict[str, Any] = {ORIGINAL: dataclasses.InitVar}
    annotations |= {name: field.annotation for name, field in fields.items()}
    annotations |= dict.fromkeys(init_vars, dataclasses.InitVar)
    members = {name: _member(field) for name, field in (fields | init_vars).items()}
    members |= {"__annotations__": annotations, "__module__": cls.__module__}
    members[ORIGINAL] = None
    twin: type = dataclasses.dataclass(kw_only=True)(type(cls.__name__, (), members))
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

"""The attributes that make a class a dataclass, built when something asks for them.

Importing `dataclasses` and running it on a module's classes would take longer than
all the rest of the import.
"""

from __future__ import annotations

import dataclasses
import inspect
from functools import cache
from typing import Any

from .class_fields import REQUIRED, layout_of
from .construction import ORIGINAL


@cache
def dataclass_attributes(cls: type) -> dict[str, Any]:
    fields = layout_of(cls).fields.values()
    annotations = {field.name: field.annotation for field in fields}
    members: dict[str, Any] = {
        field.name: dataclasses.field(
            default=dataclasses.MISSING if field.default is REQUIRED else field.default,
            metadata={"json": field.wire},
        )
        for field in fields
    }
    members["__annotations__"] = annotations | {ORIGINAL: dataclasses.InitVar}
    members[ORIGINAL] = None
    members["__module__"] = cls.__module__
    twin: type = dataclasses.dataclass(kw_only=True)(type(cls.__name__, (), members))
    signature = inspect.signature(twin)
    public = [item for item in signature.parameters.values() if item.name != ORIGINAL]
    return {**vars(twin), "__signature__": signature.replace(parameters=public)}

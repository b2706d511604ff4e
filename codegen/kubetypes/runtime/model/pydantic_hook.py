"""Makes pydantic and FastAPI use the wire form. Both are loaded when they ask."""

from __future__ import annotations

import sys
from typing import Any

from .errors import DecodeError
from .fields import Shape
from .state import fields_of

Schema = dict[str, Any]
_ANY = {"type": "any"}


def core_schema(cls: Any) -> Schema:
    def read(value: Any) -> Any:
        try:
            return value if isinstance(value, cls) else cls.from_dict(value)
        except DecodeError as error:
            core: Any = sys.modules["pydantic_core"]
            problem = core.PydanticCustomError("decode", "{why}", {"why": str(error)})
            # The input stays out of the error, as it may be a Secret.
            details = {"type": problem, "loc": (*error.steps,), "input": None}
            raise core.ValidationError.from_exception_data("", [details]) from None

    def write(value: Any, select: Any) -> Any:
        """In a union, pydantic also passes values that are not ours."""
        return select(value.to_dict() if hasattr(value, "_blank") else value)

    return {
        "type": "function-plain",
        "function": {"type": "no-info", "function": read},
        "serialization": {"type": "function-wrap", "function": write, "schema": _ANY},
    }


def serializer(cls: type) -> Any:
    """What pydantic uses for an object that it finds where any value may stand."""
    if "pydantic_core" not in sys.modules:
        raise AttributeError("__pydantic_serializer__")
    return sys.modules["pydantic_core"].SchemaSerializer(core_schema(cls))


def described(cls: type) -> Schema:
    """The core schema from which pydantic writes a class's JSON Schema."""
    definitions: dict[str, Schema] = {}

    def of(shape: Shape) -> Schema:
        if shape.form == "model":
            return reference(shape.cls)
        if shape.form == "list":
            return {"type": "list", "items_schema": of(shape.item)}
        if shape.form == "map":
            return {"type": "dict", "values_schema": of(shape.item)}
        choices = [{"type": kind.__name__} for kind in shape.json_types]
        return {"type": "union", "choices": choices} if choices else _ANY

    def reference(cls: type) -> Schema:
        ref = f"{cls.__module__}.{cls.__qualname__}"
        if ref not in definitions:
            definitions[ref] = {"type": "typed-dict", "ref": ref}
            definitions[ref]["fields"] = {
                wire: {
                    "type": "typed-dict-field",
                    "schema": of(field.shape),
                    "required": field.is_required,
                }
                for wire, field in fields_of(cls).by_wire.items()
            }
        return {"type": "definition-ref", "schema_ref": ref}

    top = reference(cls)
    return {
        "type": "definitions",
        "schema": top,
        "definitions": [*definitions.values()],
    }


def avoid_asdict_in_fastapi(cls: Any, caller: Any) -> None:
    """FastAPI writes what a handler with no return type gives through `asdict`, with
    Python's names, and has no hook before that. So to that one caller, the class is no
    dataclass but a type with an encoder. `caller` is the frame of `is_dataclass`."""
    scope: Any = caller.f_back.f_globals if caller.f_back else Schema()
    if scope.get("__name__") == "fastapi.encoders":
        scope["ENCODERS_BY_TYPE"][cls] = cls.to_dict
        raise AttributeError("__dataclass_fields__")

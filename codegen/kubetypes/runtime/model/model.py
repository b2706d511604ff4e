"""The base class of every generated class."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, Self, TypeVar, dataclass_transform

from .checking import class_checker
from .class_fields import json_field
from .construction import construct
from .encode import encode_any
from .errors import DecodeError, UndefinedField
from .json_values import plain_copy, with_sorted_keys
from .package import is_own, register
from .state import (
    Stateful,
    are_equal,
    fields_of,
    mutable_class,
    pickled_values,
    set_values,
    shallow_values,
)
from .text import dump_json, dump_yaml_documents, load_yaml_documents

T = TypeVar("T")


@cache
def json_reader() -> Callable[..., Any]:
    from .json_reader import read_json  # It may import a JSON library.

    return read_json


class _DataclassAttribute:
    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, instance: object, owner: type) -> Any:
        from .as_dataclass import dataclass_attributes

        if "fastapi.encoders" in sys.modules:
            from .pydantic_hook import avoid_asdict_in_fastapi

            avoid_asdict_in_fastapi(owner, sys._getframe(1))
        return dataclass_attributes(owner)[self.name]


class _PydanticSerializer:
    def __get__(self, instance: object, owner: type) -> Any:
        from .pydantic_hook import serializer

        return serializer(owner)


@dataclass_transform(kw_only_default=True, field_specifiers=(json_field,))
class Model(Stateful):
    """A keyword-only dataclass that reads and writes Kubernetes' JSON without loss."""

    if not TYPE_CHECKING:
        # Type checkers derive these from the fields.
        __dataclass_fields__ = _DataclassAttribute("__dataclass_fields__")
        __dataclass_params__ = _DataclassAttribute("__dataclass_params__")
        __signature__ = _DataclassAttribute("__signature__")
        __match_args__ = ()
        __pydantic_serializer__ = _PydanticSerializer()

        @classmethod
        def __get_pydantic_core_schema__(cls, source, handler):
            from .pydantic_hook import core_schema

            return core_schema(cls)

        @classmethod
        def __get_pydantic_json_schema__(cls, schema, handler):
            from .pydantic_hook import described

            return handler(described(cls))

        def __init__(self, /, **values):
            fields = fields_of(type(self))
            if fields.is_plain and fields.required <= values.keys() <= fields.names:
                set_values(self, values)
            else:
                construct(self, values)

        def __init_subclass__(cls, **options):
            super().__init_subclass__(**options)
            register(cls)
            if not is_own(cls):
                from .subclass_methods import prepare_subclass

                prepare_subclass(cls, Model)

        def __replace__(self, /, **changes):
            """For `copy.replace`."""
            from dataclasses import replace

            return replace(self, **changes)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, strict: bool = False) -> Self:
        """Read parsed JSON. `strict` also rejects unknown and missing fields."""
        return cls._read(plain_copy(data), strict)

    @classmethod
    def from_json(cls, text: str | bytes, *, strict: bool = False) -> Self:
        """Read JSON text. `strict` rejects unknown, missing and repeated fields."""
        instance: Self = json_reader()(text, strict, cls._mutable_class or cls)
        return instance

    @classmethod
    def from_yaml(cls, text: str | bytes, *, strict: bool = False) -> Self:
        """Read one YAML document, as kubectl would."""
        documents = load_yaml_documents(text, strict=strict)
        if len(documents) != 1:
            hint = "; load_yaml reads several" if documents else ""
            raise DecodeError(f"expected one YAML document, got {len(documents)}{hint}")
        return cls._read(documents[0], strict)

    def to_dict(self, *, sort_keys: bool = False) -> dict[str, Any]:
        """Plain JSON values under their wire names, shared with nothing."""
        data: dict[str, Any] = encode_any(self)
        return with_sorted_keys(data) if sort_keys else data

    def to_json(self, *, indent: int | None = None, sort_keys: bool = False) -> str:
        """JSON text, compact unless `indent` is given."""
        data = encode_any(self, for_text=not sort_keys)
        return dump_json(with_sorted_keys(data) if sort_keys else data, indent)

    def to_yaml(self, *, sort_keys: bool = False) -> str:
        """One YAML document, which kubectl reads as the same values."""
        data = encode_any(self)
        return dump_yaml_documents([with_sorted_keys(data) if sort_keys else data])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Model) and mutable_class(other) is mutable_class(self):
            return are_equal(self, other)
        return NotImplemented

    def __repr__(self) -> str:
        from .display import stand_in

        return repr(stand_in(self))

    def __rich_repr__(self) -> list[tuple[str, Any]] | None:
        from .display import has_own_repr, stand_in

        return None if has_own_repr(self) else stand_in(self).arguments

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        """For IPython."""
        from .display import stand_in

        printer.pretty(stand_in(self))

    def __copy__(self) -> Self:
        copy = self._blank()
        set_values(copy, shallow_values(self))
        return copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        from .copying import deep_copy

        copy: Self = deep_copy(self, memo)
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        # Unpickling may be the first use of the class, which `_blank` prepares.
        return self._blank, (), pickled_values(self)

    def __setstate__(self, values: dict[str, Any]) -> None:
        set_values(self, values.copy())

    @classmethod
    def _read(cls, data: Any, strict: bool) -> Self:
        """Checks plain JSON, and keeps it without a copy. The caller gives it up."""
        mutable: Any = cls._mutable_class or cls
        cls._check_identity(data)
        class_checker(mutable)(data, 0)
        if strict:
            from .strict import check_fields

            check_fields(mutable, data)
        instance: Self = mutable._unbuilt(data)
        return instance

    @classmethod
    def _check_identity(cls, data: Any) -> None:
        """Refuse an outermost object that says it is of another kind."""

    # `get_x()` and `ensure_x()` call these. T is inferred from their return types.

    def _get(self, name: str) -> T:  # type: ignore[type-var]
        value: T | None = getattr(self, name)
        if value is None:
            raise UndefinedField(f"{type(self).__name__}.{name} is not set")
        return value

    def _ensure(self, name: str) -> T:  # type: ignore[type-var]
        if getattr(self, name) is None:
            setattr(self, name, fields_of(type(self)).by_name[name].shape.empty())
        value: T = getattr(self, name)
        return value

    @property
    def _original(self) -> Self:
        """What `dataclasses.replace` passes for `construction.ORIGINAL`."""
        return self

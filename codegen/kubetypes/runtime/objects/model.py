"""The base class of every generated class."""

from __future__ import annotations

from collections.abc import Mapping
from reprlib import recursive_repr
from typing import TYPE_CHECKING, Any, Self, TypeVar, dataclass_transform

from ..values.errors import DecodeError, EncodeError, UndefinedField
from ..values.limits import TOO_DEEP
from ..values.text import dump_json, dump_yaml_documents, load_json, load_yaml_documents
from .class_fields import (
    HIDDEN,
    NOT_COMPARED,
    UNKNOWN,
    ZEROS,
    json_field,
    layout_of,
)
from .collector import without_collector
from .construction import construct, hidden_state, refuse_unknown
from .copying import deep_copy, significant
from .decode import model_decoder
from .encode import encode_object
from .package import is_own

T = TypeVar("T")


class _DataclassAttribute:
    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, instance: object, owner: type) -> Any:
        from .as_dataclass import dataclass_attributes

        return dataclass_attributes(owner)[self.name]


@dataclass_transform(kw_only_default=True, field_specifiers=(json_field,))
class Model:
    """A keyword-only dataclass that reads and writes Kubernetes' JSON without loss."""

    _open = False
    """Whether the schema allows fields that it does not declare."""

    if not TYPE_CHECKING:
        # Type checkers derive these from the fields.
        __dataclass_fields__ = _DataclassAttribute()
        __dataclass_params__ = _DataclassAttribute()
        __signature__ = _DataclassAttribute()
        __match_args__ = ()

        def __init__(self, /, **values):
            layout = layout_of(type(self))
            if layout.is_plain and layout.names.issuperset(values):
                for name in layout.required:
                    if not values.get(name):
                        break
                else:
                    self.__dict__ = values
                    return
            construct(self, values)

        def __init_subclass__(cls, **options):
            super().__init_subclass__(**options)
            if not is_own(cls):
                # `@dataclass` leaves these alone if the class has them. Its own
                # would lose unknown fields.
                for name in {"__init__", "__eq__", "__repr__"} - vars(cls).keys():
                    setattr(cls, name, getattr(cls, name))

        def __replace__(self, /, **changes):
            """For `copy.replace`."""
            copy = self.__copy__()
            refuse_unknown(type(self), changes)
            vars(copy).update(changes)
            return copy

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, strict: bool = False) -> Self:
        """Read parsed JSON. `strict` also rejects unknown and missing fields."""
        return without_collector(cls._read, data, strict, False)

    @classmethod
    def from_json(cls, text: str | bytes, *, strict: bool = False) -> Self:
        """Read JSON text."""
        return without_collector(lambda: cls._read(load_json(text), strict, True))

    @classmethod
    def from_yaml(cls, text: str | bytes, *, strict: bool = False) -> Self:
        """Read one YAML document, as kubectl would."""
        documents = without_collector(load_yaml_documents, text)
        if len(documents) != 1:
            hint = "; load_yaml reads several" if documents else ""
            raise DecodeError(f"expected one YAML document, got {len(documents)}{hint}")
        return cls.from_dict(documents[0], strict=strict)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values under their wire names, shared with nothing."""
        return without_collector(self._encoded, False)

    def to_json(self, *, indent: int | None = None) -> str:
        """JSON text, compact unless `indent` is given."""
        return without_collector(lambda: dump_json(self._encoded(True), indent))

    def to_yaml(self) -> str:
        """One YAML document, which kubectl reads as the same values."""
        return without_collector(lambda: dump_yaml_documents([self._encoded(True)]))

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        mine, theirs = self.__dict__, other.__dict__
        if mine.keys() == theirs.keys() and mine.keys().isdisjoint(NOT_COMPARED):
            return mine == theirs
        return significant(self) == significant(other)

    @recursive_repr()
    def __repr__(self) -> str:
        values = vars(self).get(ZEROS, {}) | vars(self)
        shown = [
            f"{name}={value!r}"
            for name, value in values.items()
            if value is not None
            and name not in HIDDEN
            and (name in vars(self) or value != layout_of(type(self)).zero(name))
        ]
        if values.get(UNKNOWN):
            shown.append(f"<unknown fields: {values[UNKNOWN]!r}>")
        return f"{type(self).__qualname__}({', '.join(shown)})"

    def __copy__(self) -> Self:
        copy = self._blank()
        copy.__dict__ = vars(self) | hidden_state(self)
        return copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        copy: Self = without_collector(deep_copy, self, memo)
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        # Unpickling may be the first use of the class, so it must lay the class out.
        return self._blank, (), vars(self)

    @classmethod
    def _read(cls, data: object, strict: bool, fresh: bool) -> Self:
        cls._check_identity(data)
        instance: Self = model_decoder(cls, fresh)(data, 0)
        if strict:
            from .strict import check_fields

            check_fields(instance)
        return instance

    def _encoded(self, passing: bool) -> dict[str, Any]:
        try:
            return encode_object(self, passing)
        except RecursionError:
            raise EncodeError(f"an object contains itself, or {TOO_DEEP}") from None

    @classmethod
    def _blank(cls) -> Self:
        """An instance with no field set, not even the required ones."""
        blank = object.__new__(cls)
        if layout_of(cls).required_containers:
            vars(blank)[ZEROS] = {}
        return blank

    @classmethod
    def _check_identity(cls, data: object) -> None:
        """Refuse an outermost object that says it is of another kind."""

    def _identified(self, data: dict[str, Any]) -> dict[str, Any]:
        """This object's JSON with what an outermost object must say of itself."""
        return data

    # The two accessor bodies. Each takes its type from the accessor's signature.

    def _get(self, name: str) -> T:  # type: ignore[type-var]
        value: T | None = getattr(self, name)
        if value is None:
            raise UndefinedField(f"{type(self).__name__}.{name} is not set")
        return value

    def _ensure(self, name: str) -> T:  # type: ignore[type-var]
        if getattr(self, name) is None:
            setattr(self, name, layout_of(type(self)).fields[name].shape.empty())
        value: T = getattr(self, name)
        return value

    @property
    def _original(self) -> Self:
        return self

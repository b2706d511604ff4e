"""The base classes and scalar types that make pydantic lose and add nothing."""

# It names deprecated methods only to hide them.
# pyright: reportDeprecated=false

from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NoReturn

from pydantic import (
    BaseModel,
    ConfigDict,
    GetPydanticSchema,
    SerializationInfo,
    SerializerFunctionWrapHandler,
    model_serializer,
)
from pydantic.alias_generators import to_camel
from pydantic_core import core_schema

from ....runtime.model.scalars import (
    read_bytes,
    read_time,
    timestamp_class,
    write_bytes,
    write_time,
)


def _as_text(
    format_: str, read: Callable[[object], Any], write: Callable[[Any], str]
) -> GetPydanticSchema:
    """A value that is text on the wire, and in what `model_dump` gives."""
    text = core_schema.str_schema(metadata={"pydantic_js_updates": {"format": format_}})
    return GetPydanticSchema(
        lambda _type, _handler: core_schema.no_info_plain_validator_function(
            read,
            json_schema_input_schema=text,
            serialization=core_schema.plain_serializer_function_ser_schema(
                write, return_schema=text
            ),
        )
    )


def _time(precision: str) -> GetPydanticSchema:
    def read(value: object) -> datetime:
        if isinstance(value, datetime) and value.utcoffset() is not None:
            return value
        return read_time(value, timestamp_class(precision))

    return _as_text("date-time", read, lambda moment: write_time(moment, precision))


def _bytes(value: object) -> bytes:
    return value if isinstance(value, bytes) else read_bytes(value)


Time = Annotated[datetime, _time("seconds")]
MicroTime = Annotated[datetime, _time("microseconds")]
DateTime = Annotated[datetime, _time("auto")]
Bytes = Annotated[bytes, _as_text("byte", _bytes, write_bytes)]


class _Hidden:
    """Frees the name of an inherited method, so that a field may have it."""

    def __get__(self, instance: object, owner: type) -> NoReturn:
        raise AttributeError


_HIDDEN: Any = _Hidden()


class Model(BaseModel):
    """Read and written by wire names, and built by Python names."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        serialize_by_alias=True,
        extra="allow",
        strict=True,
        defer_build=True,
        protected_namespaces=(),
        ignored_types=(_Hidden,),
    )

    # Pydantic has deprecated these, and schemas use them: a CRD's version has `schema`.
    construct = copy = json = register = schema = validate = _HIDDEN

    if not TYPE_CHECKING:
        # With `validate_by_name`, an unknown key `host_ip` would be read as `hostIP`.
        def __init__(self, /, **values):
            wire = _wire_names(type(self))
            super().__init__(**{wire.get(name, name): v for name, v in values.items()})

        # Otherwise pydantic would also call it for every object that it reads.
        __init__.__pydantic_base_init__ = True

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        # The class has been deferred by now. FastAPI warns if its adapters are too.
        if cls.__module__ != __name__:
            cls.model_config["defer_build"] = False

    # A return annotation would replace the model's JSON Schema.
    @model_serializer(mode="wrap")
    def _omit_absent(  # type: ignore[no-untyped-def]
        self, dump: SerializerFunctionWrapHandler, info: SerializationInfo
    ):
        """Only a null that was read or set is written, whoever dumps the model."""
        data, extra = dump(self), self.__pydantic_extra__
        if info.exclude_unset and not extra:
            return data
        # Pydantic counts the unknown key `host_ip` as setting the field of that name.
        unknown = set(extra or ())
        given = self.__pydantic_fields_set__ - unknown
        if info.by_alias is not False:
            wire = _wire_names(type(self))
            given = {wire.get(name, name) for name in given}
        given |= unknown
        return {key: v for key, v in data.items() if v is not None or key in given}


class Resource(Model):
    """A kind. The constructor fills in `api_version` and `kind`; reading does not."""

    API_VERSION: ClassVar[str]
    GROUP: ClassVar[str]
    VERSION: ClassVar[str]
    KIND: ClassVar[str]
    PLURAL: ClassVar[str]
    NAMESPACED: ClassVar[bool]

    if not TYPE_CHECKING:

        def __init__(self, /, **values):
            identity = {"apiVersion": self.API_VERSION, "kind": self.KIND}
            super().__init__(**identity | values)

        __init__.__pydantic_base_init__ = True


@cache
def _wire_names(cls: type[Model]) -> dict[str, str]:
    cls.model_rebuild()
    return {
        name: name if field.alias is None else field.alias
        for name, field in cls.model_fields.items()
    }

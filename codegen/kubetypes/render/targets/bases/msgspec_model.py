"""The base classes and scalar types that make msgspec change no value."""

from typing import TYPE_CHECKING, ClassVar, TypeAlias

from msgspec import Struct, StructMeta

# As a datetime, a time would lose digits, and the server refuses a MicroTime that has.
Time: TypeAlias = str
"""RFC 3339 text with whole seconds."""
MicroTime: TypeAlias = str
"""RFC 3339 text with exactly six decimals."""
DateTime: TypeAlias = str
"""RFC 3339 text."""
Base64: TypeAlias = str
"""Text, since msgspec's `bytes` refuses the line breaks that the server allows."""
IntOrString: TypeAlias = int | str
Quantity: TypeAlias = str | int | float


class Model(Struct, rename="camel", repr_omit_defaults=True, gc=False):
    """An absent field is `UNSET`, which is false and is not written. Null is `None`.

    API objects are trees, so the garbage collector need not track them.
    """


class _FillsIdentity(StructMeta):
    if not TYPE_CHECKING:

        def __call__(cls, /, **values):
            identity = {"api_version": cls.API_VERSION, "kind": cls.KIND}
            known = {k: v for k, v in identity.items() if k in cls.__struct_fields__}
            return super().__call__(**known | values)


class Resource(Model, metaclass=_FillsIdentity):
    """A kind. The constructor fills in `api_version` and `kind`; decoding does not."""

    API_VERSION: ClassVar[str]
    GROUP: ClassVar[str]
    VERSION: ClassVar[str]
    KIND: ClassVar[str]
    PLURAL: ClassVar[str]
    NAMESPACED: ClassVar[bool]

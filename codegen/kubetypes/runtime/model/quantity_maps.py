"""Annotations for a `dict[str, Quantity]` that may be set from a `dict[str, str]`.

A dict is invariant, so type checkers would refuse that. They take a field's two types
from a descriptor, which exists only for them.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

from .scalars import Quantity

if TYPE_CHECKING:
    Read = TypeVar("Read")
    Given = TypeVar("Given")

    class _Field(Generic[Read, Given]):
        def __get__(self, instance: object, owner: type) -> Read: ...
        def __set__(self, instance: object, value: Given) -> None: ...

    Quantities: TypeAlias = _Field[dict[str, Quantity], Mapping[str, Quantity]]
    OptionalQuantities: TypeAlias = _Field[
        dict[str, Quantity] | None, Mapping[str, Quantity] | None
    ]
else:
    Quantities = dict[str, Quantity]
    OptionalQuantities = Quantities | None

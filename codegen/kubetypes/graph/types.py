"""The types that a field can have."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from .rules import NO_RULES, Rules

Primitive = Literal[
    "string",
    "integer",
    "number",
    "boolean",
    "bytes",
    "date-time",  # a CRD's time, of any precision
    "time",
    "micro-time",
    "quantity",
    "int-or-string",
    "object",  # an object that declares no fields
    "any",
]


@dataclass(frozen=True, slots=True)
class Scalar:
    primitive: Primitive
    rules: Rules = NO_RULES


@dataclass(frozen=True, slots=True)
class ListOf:
    item: Type
    rules: Rules = NO_RULES


@dataclass(frozen=True, slots=True)
class MapOf:
    item: Type
    rules: Rules = NO_RULES


@dataclass(frozen=True, slots=True)
class Ref:
    """A struct, by id. The rules here are those of this one use of it."""

    id: str
    rules: Rules = NO_RULES


@dataclass(frozen=True, slots=True)
class OneOf:
    """Alternatives that a value's JSON type tells apart."""

    options: tuple[Type, ...]
    rules: Rules = NO_RULES


Type = Scalar | ListOf | MapOf | Ref | OneOf

ANY = Scalar("any")


def innermost(type_: Type) -> Type:
    """The type inside any lists and maps."""
    while isinstance(type_, ListOf | MapOf):
        type_ = type_.item
    return type_


def refs_in(type_: Type) -> Iterator[str]:
    """The ids of the structs that a type holds."""
    inner = innermost(type_)
    if isinstance(inner, Ref):
        yield inner.id
    elif isinstance(inner, OneOf):
        for option in inner.options:
            yield from refs_in(option)


def struct_in(type_: Type) -> str:
    """The id of the first struct that a type holds, or an empty string."""
    return "" if isinstance(type_, Scalar) else next(refs_in(type_), "")


def retarget(type_: Type, new_id: Callable[[str], str]) -> Type:
    """The same type, with each reference pointing where `new_id` says."""
    match type_:
        case Scalar():
            return type_
        case Ref():
            return Ref(new_id(type_.id), type_.rules)
        case ListOf() | MapOf():
            return type(type_)(retarget(type_.item, new_id), type_.rules)
        case OneOf():
            options = tuple(retarget(option, new_id) for option in type_.options)
            return OneOf(options, type_.rules)

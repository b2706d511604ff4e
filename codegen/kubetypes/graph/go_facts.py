"""Adds to built-in structs what only Kubernetes' Go types say: enums, and unset zeros.

No lock holds these facts, so an old lock gains them offline.
"""

from dataclasses import replace

from ..runtime.server.schema import release_of
from .go_fields import GoField, go_fields
from .rules import rules_of
from .structs import Field, Graph, Struct
from .types import ListOf, MapOf, Scalar, Type

NEWEST = (1, 36)
"""The last release that the facts cover."""


def has_enums(release: str) -> bool:
    return (1,) < release_of(release) <= NEWEST


def with_go_facts(graph: Graph, release: str) -> Graph:
    """`release` is such as `1.36.0`, or empty. Adding them twice changes nothing."""
    # A newer or unknown release may have added values, so it is held to no enum.
    minor = release_of(release) if has_enums(release) else None
    known = go_fields()
    return {
        id_: _struct(struct, minor) if id_ in known and not struct.home else struct
        for id_, struct in graph.items()
    }


def _struct(struct: Struct, minor: tuple[int, ...] | None) -> Struct:
    facts = go_fields()[struct.id]
    fields = [_field(field, facts.get(field.wire), minor) for field in struct.fields]
    return struct._replace(fields=tuple(fields))


def _field(field: Field, facts: GoField | None, minor: tuple[int, ...] | None) -> Field:
    if facts and facts.zero == "unset":
        field = field._replace(zero_is_unset=True)
    if facts and facts.enum and minor:
        field = field._replace(type=_limited(field.type, _values(facts.enum, minor)))
    return field


def _values(enum: str, minor: tuple[int, ...]) -> list[str]:
    values = []
    for entry in enum.split("|"):
        value, _, span = entry.partition("@")
        first, _, last = span.partition("-")
        if not span or release_of(first) <= minor <= release_of(last):
            values.append("" if value == "<empty>" else value)
    return values


def _limited(type_: Type, values: list[str]) -> Type:
    """A live server's spec has enums of its own, which stay."""
    match type_:
        case ListOf() | MapOf():
            return replace(type_, item=_limited(type_.item, values))
        case Scalar("string"):
            return replace(type_, rules=rules_of({"enum": values, **type_.rules}))
    return type_

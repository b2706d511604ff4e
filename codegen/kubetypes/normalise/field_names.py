"""Gives each field a Python name that collides with nothing in its class."""

from collections.abc import Mapping

from ..graph import Field, Graph, Struct
from ..graph.words import snake_case
from ..runtime.model.fields import camel_case
from .reserved import FIELD_NAMES


def name_fields(graph: Graph, former: Mapping[str, Struct]) -> Graph:
    """`former` has the class whose field names each struct is to keep."""
    return {
        id_: struct if struct.same_as else _named(struct, former.get(id_))
        for id_, struct in graph.items()
    }


def _named(struct: Struct, old: Struct | None) -> Struct:
    former = {field.wire: field.name for field in old.fields} if old else {}
    names = _choose(struct.fields, former)
    if all(field.name == names[field.wire] for field in struct.fields):
        return struct
    fields = tuple(field._replace(name=names[field.wire]) for field in struct.fields)
    return struct._replace(fields=fields)


def _choose(fields: tuple[Field, ...], former: Mapping[str, str]) -> dict[str, str]:
    plain = {field.wire: _plain_name(field.wire) for field in fields}
    if _are_safe(plain) and all(
        former.get(w, name) == name for w, name in plain.items()
    ):
        return plain

    def precedence(wire: str) -> tuple[bool, int, bool, str]:
        # `door` before `getDoor`, and `ventUrl` before `ventURL`.
        name = plain[wire]
        return wire not in former, len(name), camel_case(name) != wire, wire

    names: dict[str, str] = {}
    taken = set(FIELD_NAMES)
    for wire in sorted(plain, key=precedence):
        name = former.get(wire) or plain[wire]
        while not taken.isdisjoint(_members(name)):
            name += "_"
        names[wire] = name
        taken.update(_members(name))
    return names


def _are_safe(plain: Mapping[str, str]) -> bool:
    """A quick test that is true of nearly every class."""
    names = set(plain.values())
    return (
        len(names) == len(plain)
        and FIELD_NAMES.isdisjoint(names)
        and not any(
            n.startswith(("get_", "ensure_")) or n.endswith("_empty") for n in names
        )
    )


def _plain_name(wire: str) -> str:
    name = snake_case(wire)
    return f"field_{name}" if name[0].isdigit() else name


def _members(name: str) -> tuple[str, ...]:
    return name, f"get_{name}", f"ensure_{name}", f"{name}_or_empty"

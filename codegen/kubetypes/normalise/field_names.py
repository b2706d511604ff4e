"""Gives each field a Python name that collides with nothing in its class."""

from functools import cache

from ..graph import Graph, Struct
from ..graph.words import snake_case
from ..runtime.model.fields import camel_case
from .reserved import FIELD_NAMES


def name_fields(graph: Graph, former: Graph) -> Graph:
    """`former` has the class whose field names each struct is to keep."""
    return {
        id_: struct if struct.same_as else _named(struct, former.get(id_))
        for id_, struct in graph.items()
    }


def _named(struct: Struct, old: Struct | None) -> Struct:
    former = {field.wire: field.name for field in old.fields} if old else {}
    if all(f.name and former.get(f.wire, f.name) == f.name for f in struct.fields):
        return struct  # A built-in struct from a lock has its names already.
    wires = sorted((field.wire for field in struct.fields), key=_precedence)
    names: dict[str, str] = {}
    taken = set(FIELD_NAMES)
    for wire in sorted(wires, key=lambda wire: wire not in former):
        name = former.get(wire) or _plain_name(wire)
        while not taken.isdisjoint(members := _members(name)):
            name += "_"
        names[wire] = name
        taken.update(members)
    return struct.with_fields(lambda field: field._replace(name=names[field.wire]))


@cache
def _precedence(wire: str) -> tuple[int, bool, str]:
    """`door` before `getDoor`, and `ventUrl` before `ventURL`."""
    name = _plain_name(wire)
    return len(name), camel_case(name) != wire, wire


def _plain_name(wire: str) -> str:
    name = snake_case(wire)
    return f"field_{name}" if name[0].isdigit() else name


def _members(name: str) -> tuple[str, ...]:
    return name, f"get_{name}", f"ensure_{name}", f"{name}_or_empty"

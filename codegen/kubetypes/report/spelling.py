"""How the parts of a graph are spelt in a report."""

import json
from collections.abc import Sequence
from typing import Any

from ..graph import Container, Field, Graph, Struct, Type, class_of
from ..graph.words import snake_case
from ..render.annotations import Annotator
from ..render.scope import Scope
from ..render.targets import is_any, is_identity, may_be_none
from ..render.targets.for_dataclass import Dataclasses


class _FullNames(Scope):
    def use(self, name: str) -> str:
        return name

    def refer(self, struct: Struct) -> str:
        return struct.id

    def enum(self, name: str, values: Sequence[object]) -> str:
        return f"Literal[{', '.join(map(value_text, values))}]"


def annotation(graph: Graph, type_: Type) -> str:
    """As in the generated code, with classes and enums in full."""
    return Annotator(graph, Dataclasses(), _FullNames((), {})).value(type_, None)


def field_annotation(graph: Graph, owner: Struct, field: Field) -> str:
    if is_identity(owner, field):
        return "str"
    or_none = may_be_none(field) and not is_any(field.type)
    return annotation(graph, field.type) + (" | None" if or_none else "")


def item_marks(type_: Type) -> str:
    """What a path adds to get from a field to its innermost value."""
    return type_.mark + item_marks(type_.item) if isinstance(type_, Container) else ""


def wire_name(struct: Struct) -> str:
    """The path of a class, or the start of the paths within it."""
    return struct.origin if struct.home else struct.name


def by_wire(struct: Struct) -> dict[str, Field]:
    return {field.wire: field for field in struct.fields}


def as_declared(graph: Graph, struct: Struct) -> dict[str, Field]:
    """The fields of a struct's class, and its other fields with Python names."""
    declared = by_wire(class_of(graph, struct.id))
    extra = (field for field in struct.fields if field.wire not in declared)
    return {f.wire: f._replace(name=snake_case(f.wire)) for f in extra} | declared


def value_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def constraint_text(keyword: str, value: Any) -> str:
    if value is True and keyword != "default":
        return keyword
    is_bare = keyword != "default" and isinstance(value, str)
    return f"{keyword} {value if is_bare else value_text(value)}"

"""`--target msgspec`. A Struct drops undeclared keys, so some objects stay dicts."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from ...graph import ANY, OBJECT_META, Field, Graph, Ref, Struct, class_of, classes
from ...graph.rules import OPEN, rules_of
from ...normalise.field_names import name_fields
from ..scope import Scope
from . import Declaration
from .adapter import MODEL_MODULE, LibraryTarget

_UNSPELLABLE = re.compile(r'["\\\x00-\x1f\ud800-\udfff]')


class Msgspec(LibraryTarget):
    title = "msgspec structs"
    library = "msgspec"
    importable: ClassVar[Mapping[str, str]] = {
        **LibraryTarget.importable,
        **dict.fromkeys(("Base64", "IntOrString", "Quantity"), MODEL_MODULE),
    }
    scalars: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **LibraryTarget.scalars,
        "bytes": ("Base64",),
    }
    checks_enums = True
    copied = ("msgspec_model.py",)

    def adapt(self, graph: Graph) -> Graph:
        return {id_: _spellable(struct) for id_, struct in _widened(graph).items()}

    def is_raw(self, graph: Graph, reference: Ref) -> bool:
        shared = class_of(graph, reference.id)
        if shared.kind or shared.id == OBJECT_META:
            return False
        own = graph[reference.id]
        return OPEN in shared.rules or OPEN in own.rules or _outgrows_class(graph, own)

    def class_arguments(self, struct: Struct, scope: Scope) -> list[str]:
        arguments = [*super().class_arguments(struct, scope), "kw_only=True"]
        if OPEN in struct.rules:
            # Undeclared keys are data here, so refusing them beats dropping them.
            arguments.append("forbid_unknown_fields=True")
        return arguments

    def declare(
        self, owner: Struct, field: Field, value: str, scope: Scope
    ) -> Declaration:
        return self.declared(field, value, scope, nullable=True)


def _outgrows_class(graph: Graph, copy: Struct) -> bool:
    """Whether it has a field, at any depth, that its class lacks, as a core's may."""
    if not copy.same_as or graph[copy.same_as].home:
        return False
    known = {field.wire for field in graph[copy.same_as].fields}
    held = (graph[id_] for id_ in copy.held)
    return any(field.wire not in known for field in copy.fields) or any(
        _outgrows_class(graph, struct) for struct in held if struct.inline
    )


def _spellable(struct: Struct) -> Struct:
    """Drops the fields whose keys msgspec refuses, and marks the struct as open."""
    fields = tuple(f for f in struct.fields if not _UNSPELLABLE.search(f.wire))
    if len(fields) == len(struct.fields):
        return struct
    return struct._replace(fields=fields, rules=rules_of({**struct.rules, OPEN: True}))


def _widened(graph: Graph) -> Graph:
    """Gives a class the fields that its objects are known to hold beyond its own.

    A CRD built on another Kubernetes declares more in its copy of a shared class.
    """
    known: dict[str, dict[str, Field]] = {}
    for _, struct in sorted(graph.items()):
        fields = known.setdefault(struct.same_as or struct.id, {})
        for field in _expected_fields(struct):
            fields.setdefault(field.wire, field)
    widened = {}
    for struct in classes(graph):
        own = {field.wire for field in struct.fields}
        if more := [f for w, f in known[struct.id].items() if w not in own]:
            widened[struct.id] = struct._replace(fields=(*struct.fields, *more))
    return {**graph, **name_fields(widened, graph)}


def _expected_fields(struct: Struct) -> Sequence[Field]:
    undeclared = list(struct.rules.get("required", ()))
    if struct.kind and OPEN in struct.rules:
        undeclared += ["spec", "status"]
    return [*struct.fields, *(Field(wire, ANY) for wire in undeclared)]

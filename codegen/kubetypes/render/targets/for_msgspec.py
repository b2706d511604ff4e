"""`--target msgspec`. A Struct has no room for undeclared keys, which shapes it all."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from datamodel_code_generator.model import msgspec
from datamodel_code_generator.model.base import DataModel, DataModelFieldBase

from ...graph import ANY, OBJECT_META, Field, Graph, Ref, Struct, class_of, classes
from ...graph.rules import OPEN, rules_of
from ...normalise.field_names import name_fields
from ..scope import Scope
from .dialect import (
    BASES,
    MODEL_MODULE,
    Dialect,
    alias,
    base_class,
    data_type,
    is_any,
    reference,
)

_UNSPELLABLE = re.compile(r'["\\\x00-\x1f\ud800-\udfff]')
_SCALARS = ("Base64", "DateTime", "IntOrString", "MicroTime", "Quantity", "Time")


class _Name(str):
    """A default that is printed as it stands."""

    def __repr__(self) -> str:
        return str(self)


class Msgspec(Dialect):
    title = "msgspec structs"
    homes: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("UNSET", "UnsetType", "field"), "msgspec"),
        **dict.fromkeys(_SCALARS, MODEL_MODULE),
    }
    scalars: ClassVar[Mapping[str, str]] = {"bytes": "Base64", "date-time": "DateTime"}
    runtime: ClassVar[Mapping[str, Path]] = {"model.py": BASES / "msgspec_model.py"}

    def adapt(self, graph: Graph) -> Graph:
        return {id_: _spellable(struct) for id_, struct in _widened(graph).items()}

    def is_raw(self, graph: Graph, reference: Ref) -> bool:
        shared = class_of(graph, reference.id)
        if shared.kind or shared.id == OBJECT_META:
            return False
        return OPEN in shared.rules or OPEN in graph[reference.id].rules

    def field(self, field: Field, annotation: str, scope: Scope) -> DataModelFieldBase:
        if not is_any(field.type):
            annotation += f" | None | {scope.use('UnsetType')}"
        return msgspec.DataModelField(
            name=field.name,
            alias=alias(field),
            data_type=data_type(annotation),
            # Left to build the union itself, the generator takes twice as long.
            required=True,
            use_default_with_required=True,
            nullable=False,
            default=_Name(scope.use("UNSET")),
            has_default=True,
        )

    def model(
        self, struct: Struct, fields: Sequence[DataModelFieldBase], scope: Scope
    ) -> DataModel:
        model = msgspec.Struct(
            reference=reference(struct),
            fields=list(fields),
            custom_base_class=base_class(struct, scope),
            keyword_only=True,
        )
        if OPEN in struct.rules:
            # Undeclared keys are data here, so refusing them beats dropping them.
            model.add_base_class_kwarg("forbid_unknown_fields", "True")
        return model


def _spellable(struct: Struct) -> Struct:
    """A key that msgspec cannot name is as good as undeclared."""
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
        for field in _expected_fields(struct):
            known.setdefault(struct.same_as or struct.id, {}).setdefault(
                field.wire, field
            )
    widened = {}
    for struct in classes(graph):
        own = {field.wire for field in struct.fields}
        if more := [f for w, f in known.get(struct.id, {}).items() if w not in own]:
            widened[struct.id] = struct._replace(fields=(*struct.fields, *more))
    return {**graph, **name_fields(widened, graph)}


def _expected_fields(struct: Struct) -> Sequence[Field]:
    undeclared = list(struct.rules.get("required", ()))
    if struct.kind and OPEN in struct.rules:
        undeclared += ["spec", "status"]
    return [*struct.fields, *(Field(wire, ANY) for wire in undeclared)]

"""What a target must say, and the answers that most of them share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from datamodel_code_generator.model.base import DataModel, DataModelFieldBase
from datamodel_code_generator.reference import Reference
from datamodel_code_generator.types import DataType

from ...graph import Field, Graph, Ref, Struct, Type
from ...runtime.objects.class_fields import camel_case
from ..scope import Scope

BASES = Path(__file__).parent / "bases"
MODEL_MODULE = ".._runtime.model"
WIRE = "@"
"""Stands for a wire name until we quote it, so no schema's text passes through."""

_PLAIN_WORDS = re.compile(r"[a-z]+(_[a-z]+)*")


class Dialect(ABC):
    title: ClassVar[str]
    homes: ClassVar[Mapping[str, str]]
    """The module of each name that the target imports."""
    scalars: ClassVar[Mapping[str, str]]
    """The annotation of each primitive that has no plain Python type."""
    runtime: ClassVar[Mapping[str, Path]] = {}
    """The files of the package's `_runtime`."""
    has_classes: ClassVar[bool] = True
    """Whether objects are instances, checked as they are read, or plain dicts."""

    def adapt(self, graph: Graph) -> Graph:
        """The graph with whatever the library needs changed."""
        return graph

    def is_raw(self, graph: Graph, reference: Ref) -> bool:
        """Whether an object must stay a dict, because its class would lose data."""
        return False

    @abstractmethod
    def field(self, field: Field, annotation: str, scope: Scope) -> DataModelFieldBase:
        """`annotation` is that of the field's value."""

    @abstractmethod
    def model(
        self, struct: Struct, fields: Sequence[DataModelFieldBase], scope: Scope
    ) -> DataModel: ...


def data_type(annotation: str) -> DataType:
    return DataType(type=annotation, use_union_operator=True)


def reference(struct: Struct) -> Reference:
    return Reference(path=struct.id, name=struct.name, original_name=struct.name)


def base_class(struct: Struct, scope: Scope) -> str:
    return scope.use("Resource" if struct.kind else "Model")


def alias(field: Field) -> str | None:
    """None where the base class derives it. The libraries differ only on odd names."""
    is_derived = _PLAIN_WORDS.fullmatch(field.name) and (
        camel_case(field.name) == field.wire
    )
    return None if is_derived else WIRE


def is_any(type_: Type) -> bool:
    return getattr(type_, "primitive", None) == "any"


def free_name(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "_"
    taken.add(name)
    return name

"""What the templates print. Every string here is ready to stand in Python source."""

from collections.abc import Sequence
from typing import NamedTuple

from ..graph import Field, Graph, Kind, ListOf, MapOf, Ref, Scalar, Struct
from ..graph.rules import OPEN
from ..runtime.objects.class_fields import camel_case
from .annotations import Annotator, EnumView
from .enum_names import enum_name
from .facts import class_facts, field_facts
from .literals import docstring, literal
from .scope import Import, Scope

_LEADING = {"apiVersion": 0, "kind": 1, "metadata": 2}


class FieldView(NamedTuple):
    name: str
    wire: str
    """The JSON key, as a string literal."""
    annotation: str
    default: str
    """What follows `=`. Empty for a required field."""
    value_type: str
    """The annotation without `None`."""
    docstring: str
    read_only_type: str
    """The type of `x_or_empty()`. Empty where the field has no such accessor."""
    empty: str
    """What `x_or_empty()` gives for an absent value."""
    can_ensure: bool


class Constant(NamedTuple):
    name: str
    value: str


class ClassView(NamedTuple):
    name: str
    base: str
    is_kind: bool
    docstring: str
    constants: list[Constant]
    fields: list[FieldView]
    enums: list[EnumView]


class ModuleView(NamedTuple):
    name: str
    docstring: str
    standard_imports: list[Import]
    package_imports: list[Import]
    classes: list[ClassView]


def module_view(
    graph: Graph, structs: Sequence[Struct], line_length: int
) -> ModuleView:
    """`structs` are the classes of one module."""
    module = structs[0].module
    scope = Scope(module, structs)
    views = [
        _class_view(struct, Annotator(graph, scope), line_length) for struct in structs
    ]
    subject = f"`{structs[0].home}`" if structs[0].home else f"Kubernetes' {module}"
    return ModuleView(
        name=module,
        docstring=docstring(f"The types of {subject}.", 0, line_length),
        standard_imports=scope.imports(relative=False),
        package_imports=scope.imports(relative=True),
        classes=views,
    )


def field_order(field: Field) -> tuple[int, bool, str]:
    return _LEADING.get(field.wire, len(_LEADING)), not field.mandatory, field.name


def _class_view(struct: Struct, annotator: Annotator, line_length: int) -> ClassView:
    constants = kind_constants(struct.kind) if struct.kind else {}
    if OPEN in struct.rules:
        constants["_open"] = True
    return ClassView(
        name=struct.name,
        base=annotator.scope.use("Resource" if struct.kind else "Model"),
        is_kind=struct.kind is not None,
        docstring=docstring(struct.description or class_facts(struct), 4, line_length),
        constants=[Constant(name, literal(value)) for name, value in constants.items()],
        fields=[
            _field_view(field, struct, annotator, line_length)
            for field in sorted(struct.fields, key=field_order)
        ],
        enums=annotator.enums,
    )


def kind_constants(kind: Kind) -> dict[str, object]:
    constants: dict[str, object] = {
        "API_VERSION": kind.api_version,
        "GROUP": kind.group,
        "VERSION": kind.version,
        "KIND": kind.name,
        "PLURAL": kind.plural,
        "NAMESPACED": kind.namespaced,
    }
    return constants | {"_in_every_group": True} if kind.in_every_group else constants


def _field_view(
    field: Field, owner: Struct, annotator: Annotator, line_length: int
) -> FieldView:
    type_, scope = field.type, annotator.scope
    is_identity = owner.kind is not None and field.wire in ("apiVersion", "kind")
    if is_identity:
        value_type = annotation = "str"
        default = "KIND" if field.wire == "kind" else "API_VERSION"
    else:
        value_type = annotation = annotator.value(type_, enum_name(owner, field))
        default = "" if field.mandatory else "None"
    may_be_none = not is_identity and (not field.mandatory or "nullable" in type_.rules)
    if may_be_none:
        annotation = annotator.or_none(value_type, type_)

    wire = literal(field.wire)
    if camel_case(field.name) != field.wire:
        arguments = f"{wire}, default={default}" if default else wire
        default = f"{scope.use('json_field')}({arguments})"

    read_only_type = empty = ""
    is_object = isinstance(type_, Scalar) and type_.primitive == "object"
    if may_be_none and isinstance(type_, ListOf):
        read_only_type = scope.use("Sequence") + value_type.removeprefix("list")
        empty = scope.use("NO_ITEMS")
    elif may_be_none and (is_object or isinstance(type_, MapOf)):
        read_only_type = scope.use("Mapping") + value_type.removeprefix("dict")
        empty = scope.use("NO_ENTRIES")
    return FieldView(
        field.name,
        wire,
        annotation,
        default,
        value_type,
        docstring(field.description or field_facts(field), 4, line_length),
        read_only_type,
        empty,
        can_ensure=bool(empty) or (may_be_none and isinstance(type_, Ref)),
    )

"""What the templates print. Every string here is ready to stand in Python source."""

import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..graph import Field, Graph, Struct, class_of, refs_in
from ..graph.cel.listing import cel_rules, cel_rules_of_type
from .accessors import ONLY_GET, accessor_methods, accessors_of
from .annotations import Annotator
from .descriptions import (
    class_description,
    class_facts,
    field_description,
    field_facts,
    with_cel_rules,
)
from .docstrings import docstring
from .imports import Import
from .layout import Layout, subscript
from .literals import literal
from .options import RenderOptions
from .scope import Enum, Scope
from .targets.for_dataclass import as_quantity_map
from .targets.target import Target

_LEADING = {"apiVersion": 0, "kind": 1, "metadata": 2}


def field_order(field: Field) -> tuple[int, bool, str]:
    return _LEADING.get(field.wire, len(_LEADING)), not field.mandatory, field.name


def dependencies_first(graph: Graph, structs: Sequence[Struct]) -> Iterator[Struct]:
    """Pydantic knows a field's type and alias at once if its class is defined above."""
    unseen = {struct.id for struct in structs}
    pending = [(struct, False) for struct in reversed(structs)]
    while pending:
        struct, is_ready = pending.pop()
        if is_ready:
            yield struct
        elif struct.id in unseen:
            unseen.remove(struct.id)
            pending.append((struct, True))
            pending += [
                (class_of(graph, id_), False)
                for field in reversed(struct.fields)
                for id_ in refs_in(field.type)
            ]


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
    """Empty where it would only repeat the declaration."""
    statement: str
    accessors: str
    read_only_type: str
    empty: str
    can_ensure: bool


class Constant(NamedTuple):
    name: str
    value: str
    statement: str


class EnumView(NamedTuple):
    name: str
    definition: str
    """`Literal["a", "b"]`"""
    statement: str


class ClassView(NamedTuple):
    name: str
    base: str
    is_kind: bool
    is_call: bool
    """Whether `statement` is a call of `TypedDict`, which holds the fields."""
    statement: str
    docstring: str
    constants: list[Constant]
    fields: list[FieldView]
    enums: list[EnumView]
    declarations: str
    """The text of all the fields."""
    accessors: str


class ModuleView(NamedTuple):
    name: str
    docstring: str
    standard_imports: list[Import]
    package_imports: list[Import]
    imports: str
    """All the import statements."""
    classes: list[ClassView]


def module_view(
    graph: Graph, structs: Sequence[Struct], target: Target, options: RenderOptions
) -> ModuleView:
    """`structs` are the classes of one module."""
    module, home = structs[0].module, structs[0].home
    scope = Scope(structs, target.importable, options.core)
    layout = Layout(options.line_length)
    annotator = Annotator(graph, target, scope)
    if not target.has_operations:
        structs = list(dependencies_first(graph, structs))
    classes = [_class_view(struct, annotator, layout) for struct in structs]

    imports = scope.imports()
    standard = [i for i in imports if i.module.split(".")[0] in sys.stdlib_module_names]
    others = [statement for statement in imports if statement not in standard]
    sections = list(_import_sections(standard, others, options.core, layout))
    if target.has_instances:
        sections.insert(0, "from __future__ import annotations")
    subject = f"`{home}`" if home else f"Kubernetes' {module}"
    about = docstring(f"The types of {subject}.", 0, layout.width)
    return ModuleView(module, about, standard, others, "\n\n".join(sections), classes)


def _import_sections(
    standard: list[Import], others: list[Import], core: str, layout: Layout
) -> Iterator[str]:
    relative = [i for i in others if i.module.startswith(".")]
    from_core = [i for i in others if core and i.module.startswith(f"{core}.")]
    libraries = [i for i in others if i not in relative + from_core]
    for section in filter(None, (standard, libraries, from_core, relative)):
        if section is from_core and libraries:
            # The core is a library in one repo and the project's own code in another.
            yield "# isort: split"
        yield "\n".join(layout.imports(*statement) for statement in section)


def _class_view(struct: Struct, annotator: Annotator, layout: Layout) -> ClassView:
    target, scope = annotator.target, annotator.scope
    arguments, is_call = target.class_arguments(struct, scope), target.is_call(struct)
    fields = [
        field_view(struct, field, annotator, None if is_call else layout)
        for field in sorted(struct.fields, key=field_order)
    ]
    if is_call:
        entries = [f"{field.wire}: {field.annotation}" for field in fields]
        statement = layout.dict_call(struct.name, arguments[0], entries)
    else:
        statement = layout.class_opening(struct.name, arguments)
    text = class_description(struct) or class_facts(struct)
    text = with_cel_rules(text, cel_rules(struct.rules), struct.origin * struct.inline)
    constants = [(name, literal(v)) for name, v in target.constants(struct).items()]
    return ClassView(
        name=struct.name,
        base=arguments[0],
        is_kind=struct.kind is not None,
        is_call=is_call,
        statement=statement,
        docstring=docstring(text, 0 if is_call else 4, layout.width),
        constants=[Constant(*pair, layout.constant(*pair)) for pair in constants],
        fields=fields,
        declarations=_declarations(fields),
        accessors="\n\n".join([field.accessors for field in fields if field.accessors]),
        enums=[_enum_view(enum, scope, layout) for enum in scope.take_enums()],
    )


def _declarations(fields: Sequence[FieldView]) -> str:
    """A blank line sets apart each field that has a docstring."""
    blocks: list[str] = []
    follows_bare = False
    for field in fields:
        if field.docstring:
            blocks.append(f"{field.statement}\n    {field.docstring}")
        elif follows_bare:
            blocks[-1] += f"\n{field.statement}"
        else:
            blocks.append(field.statement)
        follows_bare = not field.docstring
    return "\n\n".join(blocks)


def _enum_view(enum: Enum, scope: Scope, layout: Layout) -> EnumView:
    generic = scope.use("Literal")
    definition = str(subscript(generic, *enum.members))
    return EnumView(
        enum.name, definition, layout.alias(enum.name, generic, enum.members)
    )


def field_view(
    owner: Struct, field: Field, annotator: Annotator, layout: Layout | None
) -> FieldView:
    """Without a `layout` it has only the parts, and no statement or docstring."""
    target, scope, name = annotator.target, annotator.scope, field.name
    value = annotator.field_value(owner, field)
    annotation, default = target.declare(owner, field, value, scope)
    value_type, accessors = str(value), ONLY_GET
    statement = documentation = methods = ""
    if layout is not None:
        if target.has_operations and (special := as_quantity_map(field, scope)):
            annotation, default = special
        statement = layout.field(name, annotation, default)
        description = field_description(owner, field)
        text = description or field_facts(field)
        if owner.home:
            text = with_cel_rules(text, cel_rules_of_type(annotator.graph, field.type))
        if text:
            documentation = docstring(text, 4, layout.width)
        if target.has_operations:
            accessors = accessors_of(field, value, scope)
            methods = accessor_methods(name, value_type, accessors, description, layout)
    return FieldView(
        name,
        literal(field.wire),
        str(annotation),
        str(default),
        value_type,
        documentation,
        statement,
        methods,
        accessors.read_only_type,
        accessors.empty,
        accessors.can_ensure,
    )

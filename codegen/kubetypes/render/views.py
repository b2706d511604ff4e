"""What the templates print. Every string here is ready to stand in Python source."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..graph import Field, Graph, Struct, class_of
from ..graph.cel.listing import cel_rules, cel_rules_of_type
from .accessors import ONLY_GET, accessor_methods, accessors_of
from .annotations import Annotator
from .descriptions import class_text, field_description, field_facts, with_cel_rules
from .imports import Import, import_block, import_statements
from .layout import declaration, format_statement, statement
from .literals import docstring, literal
from .scope import Scope
from .targets import Target, is_identity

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
    graph: Graph, structs: Sequence[Struct], target: Target, core: str, width: int
) -> ModuleView:
    """`structs` are the classes of one module."""
    module, home = structs[0].module, structs[0].home
    scope = Scope(structs, target.importable, core)
    annotator = Annotator(graph, target, scope)
    if not target.has_operations:
        structs = list(_dependencies_first(graph, structs))
    classes = [_class_view(struct, annotator, width) for struct in structs]

    imports = import_statements(scope.imports())
    standard = [i for i in imports if i.section() == "standard"]
    others = [i for i in imports if i not in standard]
    text = import_block(scope.imports(), "", width, core)
    if target.has_instances:
        text = f"from __future__ import annotations\n\n{text}"
    subject = f"`{home}`" if home else f"Kubernetes' {module}"
    about = docstring(f"The types of {subject}.", 0, width)
    return ModuleView(module, about, standard, others, text, classes)


def _dependencies_first(graph: Graph, structs: Sequence[Struct]) -> Iterator[Struct]:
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
            pending += [(class_of(graph, id_), False) for id_ in reversed(struct.held)]


def _class_view(struct: Struct, annotator: Annotator, width: int) -> ClassView:
    target, scope, name = annotator.target, annotator.scope, struct.name
    arguments, is_call = target.class_arguments(struct, scope), target.is_call(struct)
    fields = [
        _field_view(struct, field, annotator, None if is_call else width)
        for field in sorted(struct.fields, key=_field_order)
    ]
    if is_call:  # This is rare enough to leave to black.
        entries = "".join(f"{field.wire}: {field.annotation}, " for field in fields)
        line = f'{name} = {arguments[0]}("{name}", {{{entries}}})'
        opening = format_statement(line, width)
    else:
        opening = statement("class ", f"{name}({', '.join(arguments)})", ":", width)
    text = class_text(struct)
    if rules := struct.rules:
        text = with_cel_rules(text, cel_rules(rules), struct.origin * struct.inline)
    enums, scope.new_enums = scope.new_enums, {}
    return ClassView(
        name=name,
        base=arguments[0],
        is_kind=struct.kind is not None,
        is_call=is_call,
        statement=opening,
        docstring=docstring(text, 0 if is_call else 4, width),
        constants=[_constant(*c, width) for c in target.constants(struct).items()],
        fields=fields,
        declarations=_declarations(fields),
        accessors="\n\n".join([field.accessors for field in fields if field.accessors]),
        enums=[_enum_view(*enum, scope, width) for enum in enums.items()],
    )


def _field_order(field: Field) -> tuple[int, bool, str]:
    return _LEADING.get(field.wire, len(_LEADING)), not field.mandatory, field.name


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


@cache
def _constant(name: str, value: object, width: int) -> Constant:
    text = literal(value)
    return Constant(name, text, statement(f"    {name} = ", text, "", width))


def _enum_view(name: str, members: list[str], scope: Scope, width: int) -> EnumView:
    value = f"{scope.use('Literal')}[{', '.join(members)}]"
    pieces = [f"{member}," for member in members] if len(members) > 1 else []
    return EnumView(name, value, statement(f"{name} = ", value, "", width, pieces))


def _field_view(
    owner: Struct, field: Field, annotator: Annotator, width: int | None
) -> FieldView:
    """Without a `width` it has only the parts, and no statement or docstring."""
    target, scope, name = annotator.target, annotator.scope, field.name
    is_text = is_identity(owner, field)
    value_type = "str" if is_text else annotator.value(field.type, (owner, field))
    annotation, default = target.declare(owner, field, value_type, scope)
    accessors, text, line, methods = ONLY_GET, "", "", ""
    if width:
        line = declaration(name, annotation, default, width)
        description = field_description(owner, field)
        text = description or field_facts(field)
        if owner.home:
            text = with_cel_rules(text, cel_rules_of_type(annotator.graph, field.type))
        text = text and docstring(text, 4, width)
        if target.has_operations:
            accessors = accessors_of(field, value_type, scope)
            methods = accessor_methods(name, value_type, accessors, description, width)
    return FieldView(
        name,
        literal(field.wire),
        annotation,
        default,
        value_type,
        text,
        line,
        methods,
        accessors.read_only_type,
        accessors.empty,
        accessors.can_ensure,
    )
